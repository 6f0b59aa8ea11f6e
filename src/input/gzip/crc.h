/* gzip's CRC-32. */
#ifndef CGD_INPUT_GZIP_CRC_H
#define CGD_INPUT_GZIP_CRC_H

#include "base/span.h"

/* What each value of each byte of a word has become, one stride later. */
typedef struct {
    uint32_t of_byte[4][256];
} cgd_crc_tables;

void cgd_crc_prepare(cgd_crc_tables *tables);

/* The CRC of some bytes whose CRC is `crc`, followed by `bytes`. That of no bytes is 0. */
uint32_t cgd_crc_add(const cgd_crc_tables *tables, uint32_t crc, cgd_span bytes);

#endif
