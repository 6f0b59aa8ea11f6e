/* Turns a file's bytes into UTF-8 text, through gzip. Its first four bytes tell how. */
#ifndef CGD_INPUT_SOURCE_H
#define CGD_INPUT_SOURCE_H

#include "base/fault.h"
#include "input/gzip.h"

typedef enum { CGD_UNSNIFFED, CGD_BYTES, CGD_UTF16_LE, CGD_UTF16_BE } cgd_encoding;

/* All zero at the start of a file, but for `fault` and perhaps the next three. */
typedef struct {
    cgd_fault *fault;
    cgd_gzip *gzip; /* room to unpack in; if NULL, `take` is asked for it once it is needed */
    void *(*take)(void *context, size_t size); /* may be NULL, and may give NULL */
    void *context;
    bool is_packed;
    bool is_closed; /* no bytes will follow those that are here */
    cgd_span bytes; /* as given */
    cgd_span plain; /* unpacked, and not yet decoded */
    cgd_encoding encoding;
    uint8_t held; /* of the first bytes */
    uint8_t first[4];
    uint32_t unit;      /* a UTF-16 unit's first byte, plus 0x100 */
    uint32_t surrogate; /* waiting for its other half */
    char text[16];
} cgd_text_source;

/* The next run of text, which lasts until the next call. Empty once the bytes are used up, or after
 * a failure. */
cgd_span cgd_source_next(cgd_text_source *source);

#endif
