/* Tests on many bytes at once, in plain C: a word holds eight lanes. The folders beside this one
 * give the same functions with vector instructions, and the include path picks one. */
#ifndef CGD_LANES_H
#define CGD_LANES_H

#include "../words.h"
#include "base/arith.h"
#include "base/hash.h"

#define CGD_LANE_COUNT 8U
#define CGD_EACH_LANE UINT64_C(0x0101010101010101)

/* For a step of an inner loop that a compiler would find too long to copy. */
#define CGD_ALWAYS_INLINE static inline

/* For a test in such a loop, so that its usual outcome takes no jump. */
#define CGD_LIKELY(condition) (condition)

/* For the slow way round a short cut, whose frame the short cut should not pay for. */
#define CGD_NEVER_INLINE static

/* Bytes, or the outcome of a test on them, which is each lane's top bit. */
typedef uint64_t cgd_lanes;

/* cgd_load_word, in a form that is sure to be one load where the CPU has that. */
static inline uint64_t cgd_word_from(const char *text)
{
    return cgd_load_word(text);
}

static inline cgd_lanes cgd_lanes_load(const char *text)
{
    return cgd_load_word(text);
}

/* `low` and `high` are ASCII, and both count as inside. */
static inline cgd_lanes cgd_lanes_between(cgd_lanes bytes, char low, char high)
{
    const uint64_t seven_bits = bytes & CGD_EACH_LANE * 0x7FU;

    return (seven_bits + CGD_EACH_LANE * (uint8_t)(0x80 - low)) &
           ~(seven_bits + CGD_EACH_LANE * (uint8_t)(0x7F - high)) & ~bytes;
}

static inline cgd_lanes cgd_lanes_equal(cgd_lanes bytes, char byte)
{
    const uint64_t difference = bytes ^ CGD_EACH_LANE * (uint8_t)byte;

    return ~(((difference & CGD_EACH_LANE * 0x7FU) + CGD_EACH_LANE * 0x7FU) | difference);
}

/* Outcomes may be joined with | and &. This packs them: bit n is set if lane n passed. */
static inline uint32_t cgd_lanes_bits(cgd_lanes outcome)
{
    return (uint32_t)((outcome & CGD_EACH_LANE * 0x80U) * UINT64_C(0x0002040810204081) >> 56);
}

/* A bit for each of 16 bytes, set if it is a digit. */
static inline uint32_t cgd_digit_bits(const char *text)
{
    return cgd_lanes_bits(cgd_lanes_between(cgd_lanes_load(text), '0', '9')) |
           cgd_lanes_bits(cgd_lanes_between(cgd_lanes_load(text + 8), '0', '9')) << 8;
}

/* A bit for each of 64 bytes, set if it lies between the two. */
static inline uint64_t cgd_bytes_between(const char *text, char low, char high)
{
    uint64_t bits = 0;

    for (const char *at = text + 64; at > text; at -= CGD_LANE_COUNT) {
        const cgd_lanes bytes = cgd_lanes_load(at - CGD_LANE_COUNT);

        bits = bits << CGD_LANE_COUNT | cgd_lanes_bits(cgd_lanes_between(bytes, low, high));
    }
    return bits;
}

static inline uint32_t cgd_bit_count(uint64_t bits)
{
    return cgd_count_bits(bits);
}

/* The place of the lowest bit that is set, and of the highest; there must be one. */
static inline uint32_t cgd_lowest_bit(uint64_t bits)
{
    return cgd_count_bits(~bits & (bits - 1U));
}

static inline uint32_t cgd_highest_bit(uint64_t bits)
{
    for (uint32_t shift = 1; shift < 64; shift *= 2) {
        bits |= bits >> shift;
    }
    return cgd_count_bits(bits) - 1U;
}

/* Whether any lane passed, and if so, the first. */
static inline bool cgd_lanes_any(cgd_lanes outcome)
{
    return (outcome & CGD_EACH_LANE * 0x80U) != 0;
}

static inline uint32_t cgd_lanes_first(cgd_lanes outcome)
{
    return cgd_lowest_bit(outcome & CGD_EACH_LANE * 0x80U) / 8U;
}

/* Asks for the bytes at `start` plus `offset` to be cached. They need not exist. */
static inline void cgd_prefetch(const void *start, uint32_t offset)
{
    (void)start;
    (void)offset;
}

/* The two halves of the whole product, exclusive-ored. */
static inline uint64_t cgd_fold_product(uint64_t left, uint64_t right)
{
    cgd_wide product;

    cgd_multiply(left, right, &product);
    return product.high ^ product.low;
}

/* Whether each lane is one of six ASCII constants, which must differ in their low four bits. */
static inline cgd_lanes cgd_lanes_among(cgd_lanes bytes, const char *six)
{
    return cgd_lanes_equal(bytes, six[0]) | cgd_lanes_equal(bytes, six[1]) |
           cgd_lanes_equal(bytes, six[2]) | cgd_lanes_equal(bytes, six[3]) |
           cgd_lanes_equal(bytes, six[4]) | cgd_lanes_equal(bytes, six[5]);
}

#endif
