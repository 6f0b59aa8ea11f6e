/* Input as deflate sees it: bits, the lowest of each byte first. */
#ifndef CGD_INPUT_GZIP_BITS_H
#define CGD_INPUT_GZIP_BITS_H

#include "base/hash.h"
#include "base/span.h"

/* Above its `count` bits, `word` has zeros, or the start of the input's next byte. */
typedef struct {
    uint64_t word;
    uint32_t count;
} cgd_bits;

/* Moves input into `bits`, until there are 56 or more, or the input is used up. */
static inline void cgd_bits_fill(cgd_bits *bits, cgd_span *input)
{
    for (; bits->count < 56 && input->length > 0; bits->count += 8) {
        bits->word |= (uint64_t)(uint8_t)input->text[0] << bits->count;
        *input = cgd_after(*input, 1);
    }
}

/* The same in one load, for input of 8 bytes or more. 13 bits take 6 bytes, to make 61: 13 | 56. */
static inline void cgd_bits_fill_quickly(cgd_bits *bits, cgd_span *input)
{
    bits->word |= cgd_load_word(input->text) << bits->count;
    *input = cgd_after(*input, (63 - bits->count) / 8);
    bits->count |= 56;
}

/* Takes up to 16 bits. It may take more than there are, so that a step can be tried on a copy of
 * the bits, and thrown away if the copy is then overdrawn. */
static inline uint32_t cgd_bits_take(cgd_bits *bits, uint32_t count)
{
    const uint32_t value = (uint32_t)bits->word & ((UINT32_C(1) << count) - 1);

    bits->word >>= count;
    bits->count -= count;
    return value;
}

static inline bool cgd_bits_are_overdrawn(cgd_bits bits)
{
    return bits.count >= 64;
}

#endif
