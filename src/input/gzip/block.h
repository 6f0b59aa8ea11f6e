/* The header of a deflate block: its kind, and its size or its codes. */
#ifndef CGD_INPUT_GZIP_BLOCK_H
#define CGD_INPUT_GZIP_BLOCK_H

#include "input/gzip/inflate.h"

/* Reads the next field, in the steps BLOCK, LENGTH_CODE and LENGTHS. If `bits` is too short for it,
 * takes nothing and gives false. */
bool cgd_read_block_header(cgd_inflater *z, cgd_bits *bits);

#endif
