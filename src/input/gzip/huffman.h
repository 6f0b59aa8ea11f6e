/* Deflate's Huffman codes (RFC 1951, 3.2.2). */
#ifndef CGD_INPUT_GZIP_HUFFMAN_H
#define CGD_INPUT_GZIP_HUFFMAN_H

#include "input/gzip/bits.h"

#define CGD_HUFFMAN_LONGEST 15U
#define CGD_HUFFMAN_QUICK_BITS 9U
#define CGD_HUFFMAN_SYMBOLS 288U

/* What bits that are no code stand for. It is past the end of every alphabet. */
#define CGD_HUFFMAN_NO_SYMBOL CGD_HUFFMAN_SYMBOLS

/* An entry is 16 times a symbol, plus the length of its code. */
typedef struct {
    uint16_t quick[1U << CGD_HUFFMAN_QUICK_BITS]; /* entries by the next bits; 0 for longer codes */
    uint16_t counts[CGD_HUFFMAN_LONGEST + 1];     /* of the codes of each length */
    uint16_t entries[CGD_HUFFMAN_SYMBOLS];        /* in the order of their codes */
} cgd_huffman;

/* `lengths` has each symbol's code length, or 0. False if no code can have so many short ones. */
bool cgd_huffman_build(cgd_huffman *code, const uint8_t *lengths, uint32_t symbol_count);

/* The entry of the code that starts `bits`, whatever its length. */
uint32_t cgd_huffman_search(const cgd_huffman *code, uint32_t bits);

/* The same, and quick for a short code. */
static inline uint32_t cgd_huffman_find(const cgd_huffman *code, uint32_t bits)
{
    const uint32_t entry = code->quick[bits % (1U << CGD_HUFFMAN_QUICK_BITS)];

    return entry != 0 ? entry : cgd_huffman_search(code, bits);
}

/* Takes the code of the entry that was found, and gives its symbol. */
static inline uint32_t cgd_huffman_take(cgd_bits *bits, uint32_t entry)
{
    bits->word >>= entry % 16;
    bits->count -= entry % 16;
    return entry / 16;
}

#endif
