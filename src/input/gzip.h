/* Unpacks gzip (RFC 1952) as it arrives: any number of members, then any number of zero bytes.
 * How the input is cut changes neither the bytes nor the fault.
 *
 *     cgd_gzip_begin(z);
 *     for each piece of input:
 *         while ((run = cgd_gzip_next(z, &piece)).length > 0) use(run);
 *         if (z->fault != CGD_GZIP_OK) stop;
 *     fault = cgd_gzip_end(z);
 */
#ifndef CGD_INPUT_GZIP_H
#define CGD_INPUT_GZIP_H

#include "cgdelta.h"

/* Output goes to a ring, which is also the history that matches copy from. They are copied in whole
 * chunks, so the ring is a chunk longer than the furthest distance. */
#define CGD_INFLATE_CHUNK 16U
#define CGD_INFLATE_RING (32768U + CGD_INFLATE_CHUNK)

#define CGD_LITERAL_SYMBOLS 288U
#define CGD_DISTANCE_SYMBOLS 32U
#define CGD_LONGEST_CODE 15U
#define CGD_QUICK_BITS 9U

typedef enum {
    CGD_GZIP_OK,
    CGD_GZIP_CUT_SHORT, /* only from cgd_gzip_end */
    CGD_GZIP_DAMAGED
} cgd_gzip_fault;

/* Input as deflate sees it: the lowest bit of each byte first. Above its `count` bits, `word` has
 * zeros, or the start of the input's next byte. */
typedef struct {
    uint64_t word;
    uint32_t count;
} cgd_bits;

/* A Huffman code. An entry is 16 times a symbol, plus the length of its code. */
typedef struct {
    uint16_t quick[1U << CGD_QUICK_BITS];  /* the short entries seen so far, by the next bits */
    uint16_t counts[CGD_LONGEST_CODE + 1]; /* of the codes of each length */
    uint16_t entries[CGD_LITERAL_SYMBOLS]; /* in the order of their codes */
} cgd_huffman;

/* It needs no clearing, and holds no pointer. Only `fault` is for the caller to read. */
typedef struct {
    cgd_gzip_fault fault;
    uint8_t step;  /* what comes next */
    uint8_t flags; /* the header's fields that are still to come */
    bool has_whole_member;
    bool is_last_block;
    bool has_fixed_codes;
    bool has_wrapped;
    cgd_bits bits;
    uint32_t at;       /* in the ring */
    uint32_t given;    /* how much of the ring the caller has had */
    uint32_t left;     /* bytes of a field, a stored block or a match */
    uint32_t distance; /* of that match */
    uint32_t crc;      /* of the member's output */
    uint32_t length;   /* likewise, modulo 2^32 */

    /* A block's code lengths come in a code of their own, which is built in `distances`. */
    uint32_t length_code_count;
    uint32_t literal_count;
    uint32_t distance_count;
    uint32_t lengths_read;
    uint8_t lengths[CGD_LITERAL_SYMBOLS + CGD_DISTANCE_SYMBOLS];

    cgd_huffman literals; /* also the lengths of matches, and the block's end */
    cgd_huffman distances;
    uint32_t crc_tables[4][256]; /* what each byte of a word has become, one stride later */
    char ring[CGD_INFLATE_RING];
} cgd_gzip;

void cgd_gzip_begin(cgd_gzip *z);

/* Consumes input from the front of `bytes`, and gives the next run of output: up to
 * CGD_INFLATE_RING bytes inside `z`, which are valid until the next call and must not be changed.
 * More output may be pending when `bytes` is empty, so call until the run is. By then the input is
 * used up, or there is a fault. Output is given before its member's CRC can be checked. */
cgd_span cgd_gzip_next(cgd_gzip *z, cgd_span *bytes);

/* The verdict on the whole input, once cgd_gzip_next has given an empty run for its last piece. */
cgd_gzip_fault cgd_gzip_end(const cgd_gzip *z);

#endif
