/* Decimal numbers, read a word at a time. In the examples, a word's lowest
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

/* Gives the end of the number, which is `text` if there is none, and a digit if it is too long. */
static inline const char *cgd_read_number(const char *text, uint64_t *value)
{
    const uint64_t word = cgd_load_word(text);
    size_t count = cgd_count_digits(word);

    *value = cgd_join_digits(cgd_align_digits(word, (uint32_t)count));
    for (; count >= 7 && count < CGD_MOST_DIGITS && cgd_is_digit(text[count]); count++) {
        *value = *value * 10 + (uint64_t)(text[count] - '0');
    }
    return text + count;
}

/* Many numbers, added place by place with no carries, in 16 bits for each place. */
typedef struct {
    uint64_t even_places;
    uint64_t odd_places;
} cgd_digit_sums;

/* `digits` is the sum of up to 28 aligned numbers, so that each place still fits its byte. */
static inline void cgd_add_digits(cgd_digit_sums *sums, uint64_t digits)
{
    sums->even_places += digits & CGD_EVEN_BYTES;
    sums->odd_places += digits >> 8 & CGD_EVEN_BYTES;
}

static inline uint64_t cgd_sum_of_digits(const cgd_digit_sums *sums)
{
    const uint64_t fours = (sums->even_places & CGD_EVEN_PAIRS) * 1000U +
                           (sums->odd_places & CGD_EVEN_PAIRS) * 100U +
                           (sums->even_places >> 16 & CGD_EVEN_PAIRS) * 10U +
                           (sums->odd_places >> 16 & CGD_EVEN_PAIRS);

    return (fours & UINT32_MAX) * 10000U + (fours >> 32);
}

#endif
