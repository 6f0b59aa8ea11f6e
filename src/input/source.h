/* Turns a file's bytes into UTF-8 text, through gzip and the decoder. */
#ifndef CGD_INPUT_SOURCE_H
#define CGD_INPUT_SOURCE_H

#include "base/fault.h"
#include "input/decode.h"
#include "input/gzip/gzip.h"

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
    cgd_decoder decoder;
} cgd_text_source;

/* The next run of text, which lasts until the next call. Empty once the bytes are used up, or after
 * a failure. */
cgd_span cgd_source_next(cgd_text_source *source);

#endif
