/* Unpacks one deflate stream (RFC 1951) into a ring, which is also the history that it copies from.
 */
#ifndef CGD_INPUT_GZIP_INFLATE_H
#define CGD_INPUT_GZIP_INFLATE_H

#include "input/gzip/huffman.h"

/* Matches are copied in whole chunks, so they spoil less than a chunk past their end. The ring is
 * that much longer than the furthest distance. */
#define CGD_INFLATE_CHUNK 16U
#define CGD_INFLATE_RING (32768U + CGD_INFLATE_CHUNK)
#define CGD_INFLATE_DISTANCE_SYMBOLS 32U

/* What comes next. */
typedef enum {
    CGD_INFLATE_BLOCK,
    CGD_INFLATE_STORED,
    CGD_INFLATE_LENGTH_CODE,
    CGD_INFLATE_LENGTHS,
    CGD_INFLATE_SYMBOLS,
    CGD_INFLATE_MATCH,
    CGD_INFLATE_ENDED,
    CGD_INFLATE_DAMAGED
} cgd_inflate_step;

typedef struct {
    cgd_inflate_step step;
    bool is_last_block;
    bool has_wrapped;
    bool has_fixed_codes;
    uint32_t at;       /* in the ring */
    uint32_t to_copy;  /* of a stored block or a match */
    uint32_t distance; /* of a match */

    /* A block's code lengths come in a code of their own, which is built in `distances`. */
    uint32_t length_code_count;
    uint32_t literal_count;
    uint32_t distance_count;
    uint32_t lengths_read;
    uint8_t lengths[CGD_HUFFMAN_SYMBOLS + CGD_INFLATE_DISTANCE_SYMBOLS];

    cgd_huffman literals; /* also the lengths of matches, and the block's end */
    cgd_huffman distances;
    char ring[CGD_INFLATE_RING];
} cgd_inflater;

void cgd_inflate_begin(cgd_inflater *z);

/* Gives the next run of output. It stops at the end of the ring, of the input or of the stream, or
 * at damage; `step` tells the last two. `bits` may be left with bytes from past the stream's end.
 */
cgd_span cgd_inflate(cgd_inflater *z, cgd_bits *bits, cgd_span *input);

#endif
