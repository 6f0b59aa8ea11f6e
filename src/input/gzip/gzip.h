/* Unpacks gzip (RFC 1952) as it arrives: any number of members, then any number of zero bytes.
 * How the input is cut changes neither the bytes nor the fault.
 *
 *     cgd_gzip_begin(z);
 *     for each piece of input:
 *         while ((run = cgd_gzip_next(z, &piece)).length > 0) use(run);
 *         if (z->fault != CGD_GZIP_OK) stop;
 *     fault = cgd_gzip_end(z);
 */
#ifndef CGD_INPUT_GZIP_GZIP_H
#define CGD_INPUT_GZIP_GZIP_H

#include "input/gzip/crc.h"
#include "input/gzip/inflate.h"

typedef enum {
    CGD_GZIP_OK,
    CGD_GZIP_CUT_SHORT, /* only from cgd_gzip_end */
    CGD_GZIP_DAMAGED
} cgd_gzip_fault;

/* The parts of a member in their order, and what may follow the last member. */
typedef enum {
    CGD_GZIP_AT_HEADER,
    CGD_GZIP_AT_EXTRA_SIZE,
    CGD_GZIP_AT_EXTRA,
    CGD_GZIP_AT_NAME,
    CGD_GZIP_AT_COMMENT,
    CGD_GZIP_AT_HEADER_CRC,
    CGD_GZIP_AT_DATA,
    CGD_GZIP_AT_TRAILER,
    CGD_GZIP_AT_PADDING
} cgd_gzip_part;

/* It needs no clearing, and holds no pointer. Only `fault` is for the caller to read. */
typedef struct {
    cgd_gzip_fault fault; /* the first is kept */
    cgd_gzip_part part;
    bool has_whole_member;
    uint8_t flags;
    uint32_t part_read; /* bytes */
    uint32_t part_size;
    uint64_t latest; /* bytes outside the data, the latest highest */
    uint32_t crc;    /* of the member's output */
    uint32_t length; /* likewise, modulo 2^32 */
    cgd_bits bits;
    cgd_crc_tables crc_tables;
    cgd_inflater inflater;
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
