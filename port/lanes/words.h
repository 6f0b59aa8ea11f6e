/* What the lanes share that have no quicker way to read a number. */
#ifndef CGD_LANES_WORDS_H
#define CGD_LANES_WORDS_H

#include <stdint.h>

/* The value of a word of eight digits, or of zero bytes and then digits. With its lowest byte on
 * the left, as in the text, each product joins neighbours: 0 0 0 0 0 3 8 4, 0 0 3 84, 0 384, then
 * 384. */
static inline uint32_t cgd_join_digits(uint64_t word)
{
    const uint64_t ones = word & UINT64_C(0x0F0F0F0F0F0F0F0F);
    const uint64_t twos = ones * (10U << 8 | 1U) >> 8 & UINT64_C(0x00FF00FF00FF00FF);
    const uint64_t fours = twos * (UINT32_C(100) << 16 | 1U) >> 16 & UINT64_C(0x0000FFFF0000FFFF);

    return (uint32_t)(fours * (UINT64_C(10000) << 32 | 1U) >> 32);
}

#endif
