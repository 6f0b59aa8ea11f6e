/* ../portable/lanes.h with NEON, for little-endian ARM of 64 or 32 bits. */
#ifndef CGD_LANES_H
#define CGD_LANES_H

#include <arm_neon.h>

#include "../words.h"
#include "base/arith.h"

#define CGD_LANE_COUNT 16U

#define CGD_ALWAYS_INLINE static inline __attribute__((always_inline))
#define CGD_LIKELY(condition) __builtin_expect(condition, 1)
#define CGD_NEVER_INLINE static __attribute__((noinline))

typedef uint8x16_t cgd_lanes;

static inline uint64_t cgd_word_from(const char *text)
{
    uint64_t word = 0;

    __builtin_memcpy(&word, text, sizeof word);
    return word;
}

static inline cgd_lanes cgd_lanes_load(const char *text)
{
    return vld1q_u8((const uint8_t *)text);
}

static inline cgd_lanes cgd_lanes_equal(cgd_lanes bytes, char byte)
{
    return vceqq_u8(bytes, vdupq_n_u8((uint8_t)byte));
}

static inline cgd_lanes cgd_lanes_between(cgd_lanes bytes, char low, char high)
{
    return vcleq_u8(vsubq_u8(bytes, vdupq_n_u8((uint8_t)low)), vdupq_n_u8((uint8_t)(high - low)));
}

/* The middle eight bits of each pair of lanes. Of an outcome, that is four bits for each lane. */
static inline uint64_t cgd_narrow_lanes(cgd_lanes lanes)
{
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(lanes), 4)), 0);
}

static inline uint32_t cgd_lanes_bits(cgd_lanes outcome)
{
    const cgd_lanes bits =
        outcome & vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
    const uint8x8_t twos = vpadd_u8(vget_low_u8(bits), vget_high_u8(bits));
    const uint8x8_t fours = vpadd_u8(twos, twos);

    return vget_lane_u16(vreinterpret_u16_u8(vpadd_u8(fours, fours)), 0);
}

static inline uint32_t cgd_digit_bits(const char *text)
{
    return cgd_lanes_bits(cgd_lanes_between(cgd_lanes_load(text), '0', '9'));
}

/* vld4q_u8 deals bytes out in turn, so lane n of the four outcomes is for bytes 4n to 4n + 3. Each
 * vsriq_n_u8 keeps the top bits of one, and shifts another in below them: d, dc, dcba, dcbadcba. */
static inline uint64_t cgd_join_outcomes(cgd_lanes a, cgd_lanes b, cgd_lanes c, cgd_lanes d)
{
    const cgd_lanes dcba = vsriq_n_u8(vsriq_n_u8(d, c, 1), vsriq_n_u8(b, a, 1), 2);

    return cgd_narrow_lanes(vsriq_n_u8(dcba, dcba, 4));
}

static inline uint64_t cgd_bytes_between(const char *text, char low, char high)
{
    const uint8x16x4_t dealt = vld4q_u8((const uint8_t *)text);

    return cgd_join_outcomes(
        cgd_lanes_between(dealt.val[0], low, high), cgd_lanes_between(dealt.val[1], low, high),
        cgd_lanes_between(dealt.val[2], low, high), cgd_lanes_between(dealt.val[3], low, high));
}

#ifdef __aarch64__

static inline uint32_t cgd_bit_count(uint64_t bits)
{
    return vaddv_u8(vcnt_u8(vcreate_u8(bits)));
}

static inline uint32_t cgd_lowest_bit(uint64_t bits)
{
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint64_t cgd_fold_product(uint64_t left, uint64_t right)
{
    __extension__ const unsigned __int128 product = (unsigned __int128)left * right;

    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

#else /* where GCC would call its run-time library for those */

static inline uint32_t cgd_bit_count(uint64_t bits)
{
    const uint32x2_t halves = vpaddl_u16(vpaddl_u8(vcnt_u8(vcreate_u8(bits))));

    return vget_lane_u32(vpadd_u32(halves, halves), 0);
}

static inline uint32_t cgd_lowest_bit(uint64_t bits)
{
    return (uint32_t)bits != 0 ? (uint32_t)__builtin_ctz((uint32_t)bits)
                               : 32U + (uint32_t)__builtin_ctz((uint32_t)(bits >> 32));
}

static inline uint64_t cgd_fold_product(uint64_t left, uint64_t right)
{
    cgd_wide product;

    cgd_multiply(left, right, &product);
    return product.high ^ product.low;
}

#endif

static inline uint32_t cgd_highest_bit(uint64_t bits)
{
    return 63U ^ (uint32_t)__builtin_clzll(bits);
}

static inline bool cgd_lanes_any(cgd_lanes outcome)
{
    return cgd_narrow_lanes(outcome) != 0;
}

static inline uint32_t cgd_lanes_first(cgd_lanes outcome)
{
    return cgd_lowest_bit(cgd_narrow_lanes(outcome)) / 4U;
}

static inline void cgd_prefetch(const void *start, uint32_t offset)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie outside the block */
    __builtin_prefetch((const void *)((uintptr_t)start + offset));
}

static inline cgd_lanes cgd_lanes_among(cgd_lanes bytes, const char *six)
{
    return cgd_lanes_equal(bytes, six[0]) | cgd_lanes_equal(bytes, six[1]) |
           cgd_lanes_equal(bytes, six[2]) | cgd_lanes_equal(bytes, six[3]) |
           cgd_lanes_equal(bytes, six[4]) | cgd_lanes_equal(bytes, six[5]);
}

#endif
