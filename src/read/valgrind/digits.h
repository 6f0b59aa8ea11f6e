/* Decimal numbers of up to eight digits, read a word at a time. In the examples, a word's lowest
 * byte is on the left, as in the text. */
#ifndef CGD_READ_VALGRIND_DIGITS_H
#define CGD_READ_VALGRIND_DIGITS_H

#include "base/hash.h"
#include "base/span.h"
#include "lanes.h"

#define CGD_EACH_BYTE UINT64_C(0x0101010101010101)
#define CGD_EVEN_BYTES UINT64_C(0x00FF00FF00FF00FF)
#define CGD_EVEN_PAIRS UINT64_C(0x0000FFFF0000FFFF)

/* The values of the first `count` digits, with the units last: "384 ...." gives 0 0 0 0 0 3 8 4. */
static inline uint64_t cgd_align_digits(uint64_t word, uint32_t count)
{
    const uint32_t spare_bits = (0U - 8U * count) % 64U;

    return word << spare_bits & CGD_EACH_BYTE * 0x0FU;
}

/* Each product joins neighbours: 0 0 0 0 0 3 8 4, then 0 0 3 84, then 0 384, then 384. */
static inline uint32_t cgd_join_digits(uint64_t digits)
{
    const uint64_t twos = digits * (10U << 8 | 1U) >> 8 & CGD_EVEN_BYTES;
    const uint64_t fours = twos * (100U << 16 | 1U) >> 16 & CGD_EVEN_PAIRS;

    return (uint32_t)(fours * (UINT64_C(10000) << 32 | 1U) >> 32);
}

static inline uint32_t cgd_read_digits(const char *text, uint32_t count)
{
    return cgd_join_digits(cgd_align_digits(cgd_load_word(text), count));
}

/* How many digits the word starts with, counting no more than seven. */
static inline uint32_t cgd_count_digits(uint64_t word)
{
    const uint64_t values = word ^ CGD_EACH_BYTE * '0';
    /* Adding 118 sets the top bit of a value above 9. Any carry spoils only later bytes. */
    const uint64_t others = ((values + CGD_EACH_BYTE * 118U) | values) & CGD_EACH_BYTE * 0x80U;

    return cgd_lowest_bit(others | UINT64_C(1) << 63) / 8U;
}

/* A number here has no more digits than this, so that no sum of a few million overflows. */
#define CGD_MOST_DIGITS 12U

/* The text starts with such a number. */
static inline uint64_t cgd_read_number(const char *text)
{
    uint32_t count = cgd_count_digits(cgd_load_word(text));
    uint64_t value = cgd_read_digits(text, count);

    for (; cgd_is_digit(text[count]); count++) {
        value = value * 10 + (uint64_t)(text[count] - '0');
    }
    return value;
}

/* As cgd_join_digits, for the sum of up to 28 aligned numbers, whose places may be over 9. */
static inline uint64_t cgd_join_sums(uint64_t sums)
{
    const uint64_t twos = (sums & CGD_EVEN_BYTES) * 10U + (sums >> 8 & CGD_EVEN_BYTES);
    const uint64_t fours = (twos & CGD_EVEN_PAIRS) * 100U + (twos >> 16 & CGD_EVEN_PAIRS);

    return (fours & UINT32_MAX) * 10000U + (fours >> 32);
}

#endif
