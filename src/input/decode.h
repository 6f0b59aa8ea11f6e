/* Tells a file's encoding from its first bytes, and gives its text as UTF-8. */
#ifndef CGD_INPUT_DECODE_H
#define CGD_INPUT_DECODE_H

#include "cgdelta.h"

typedef enum { CGD_UNSNIFFED, CGD_BYTES, CGD_UTF16_LE, CGD_UTF16_BE } cgd_encoding;

#define CGD_PACKER_GZIP 1U

/* All zero at the start of a file. */
typedef struct {
    cgd_encoding encoding;
    uint8_t packer; /* for a compressed file, which gives no text: see cgd_packer_name */
    uint8_t held;
    uint8_t first[4];
    uint32_t unit;      /* a UTF-16 unit's first byte, plus 0x100 */
    uint32_t surrogate; /* waiting for its other half */
    char text[16];
} cgd_decoder;

/* Consumes some of `bytes`, which must not be empty, and gives the text that they complete. That
 * may be none, and lasts until the next call. Plain bytes are passed on without a copy. */
cgd_span cgd_decode(cgd_decoder *decoder, cgd_span *bytes);

/* At the end: the text of a file too short to have been sniffed. */
cgd_span cgd_decode_end(const cgd_decoder *decoder);

/* The command that unpacks a file whose `packer` is not 0. */
cgd_span cgd_packer_name(const cgd_decoder *decoder);

#endif
