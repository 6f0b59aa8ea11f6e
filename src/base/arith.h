/* Exact 64-bit arithmetic that needs no division instruction and no run-time library for one. */
#ifndef CGD_BASE_ARITH_H
#define CGD_BASE_ARITH_H

#include "cgdelta.h"

#define CGD_WHOLE (100U * CGD_PERCENT)

static inline uint64_t cgd_magnitude(int64_t value)
{
    return value < 0 ? 0U - (uint64_t)value : (uint64_t)value;
}

static inline size_t cgd_smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

static inline size_t cgd_larger(size_t left, size_t right)
{
    return left > right ? left : right;
}

typedef struct {
    uint64_t high;
    uint64_t low;
} cgd_wide;

void cgd_multiply(uint64_t left, uint64_t right, cgd_wide *product);

/* False, with `sum` unchanged, if the result's magnitude would pass INT64_MAX. */
static inline bool cgd_add(int64_t *sum, int64_t value)
{
    const uint64_t total = (uint64_t)*sum + (uint64_t)value;

    /* It has wrapped if its sign is neither's. */
    if (((total ^ (uint64_t)*sum) & (total ^ (uint64_t)value)) > INT64_MAX ||
        total == (uint64_t)INT64_MAX + 1) {
        return false;
    }
    *sum += value;
    return true;
}

/* The sum, or the nearest to it whose magnitude does not pass INT64_MAX. */
int64_t cgd_clamped_sum(int64_t left, int64_t right);

/* value * times / over, rounded down; UINT64_MAX if that does not fit, or if `over` is 0. */
uint64_t cgd_scale(uint64_t value, uint64_t times, uint64_t over);

/* The sign of part - share * whole. */
int cgd_compare_share(uint64_t part, cgd_ratio share, uint64_t whole);

static inline uint32_t cgd_count_bits(uint64_t bits)
{
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (uint32_t)(bits * UINT64_C(0x0101010101010101) >> 56);
}

/* The number of bits that the value needs. */
uint32_t cgd_bit_length(uint64_t value);

#endif
