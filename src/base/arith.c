#include "base/arith.h"

#include "config.h"
#include "lanes.h"

void cgd_multiply(uint64_t left, uint64_t right, cgd_wide *product)
{
    const uint64_t low = (left & UINT32_MAX) * (right & UINT32_MAX);
    const uint64_t first = (left >> 32) * (right & UINT32_MAX) + (low >> 32);
    const uint64_t second = (left & UINT32_MAX) * (right >> 32) + (first & UINT32_MAX);

    product->high = (left >> 32) * (right >> 32) + (first >> 32) + (second >> 32);
    product->low = (second << 32) | (low & UINT32_MAX);
}

int64_t cgd_clamped_sum(int64_t left, int64_t right)
{
    return cgd_add(&left, right) ? left : right > 0 ? INT64_MAX : -INT64_MAX;
}

uint64_t cgd_scale(uint64_t value, uint64_t times, uint64_t over)
{
    cgd_wide rest;

    cgd_multiply(value, times, &rest);
    if (rest.high >= over) {
        return UINT64_MAX;
    }
    if (CGD_FULL && rest.high == 0 && (rest.low | over) <= SIZE_MAX) {
        return (size_t)rest.low / (size_t)over; /* which any CPU can do */
    }
    /* Long division: the quotient's bits enter `low` as the dividend's leave it. */
    for (uint32_t steps = 64; steps > 0; steps--) {
        const bool carry = rest.high >> 63 != 0;

        rest.high = rest.high << 1 | rest.low >> 63;
        rest.low <<= 1;

        /* No branch, as none could be predicted. */
        const uint64_t goes = (uint64_t)carry | (rest.high >= over);

        rest.high -= over & (0U - goes);
        rest.low |= goes;
    }
    return rest.low;
}

int cgd_compare_share(uint64_t part, cgd_ratio share, uint64_t whole)
{
    cgd_wide left;
    cgd_wide right;

    cgd_multiply(part, CGD_WHOLE, &left);
    cgd_multiply(share, whole, &right);

    const bool is_close = left.high == right.high;
    const uint64_t ours = is_close ? left.low : left.high;
    const uint64_t theirs = is_close ? right.low : right.high;

    return ours < theirs ? -1 : ours != theirs;
}

uint32_t cgd_bit_length(uint64_t value)
{
    if (CGD_FULL) {
        return cgd_highest_bit(value | 1U) + (value != 0);
    }
    uint32_t length = value >> 32 != 0 ? 32 : 0;

    for (uint32_t word = (uint32_t)(length > 0 ? value >> 32 : value); word != 0; word >>= 1) {
        length++;
    }
    return length;
}
