/* A sink that fills an array, and keeps a NUL after what it holds. */
#ifndef CGD_CLI_TEXT_H
#define CGD_CLI_TEXT_H

#include "cgdelta.h"

typedef struct {
    cgd_sink sink;
    char *bytes;
    size_t size;
    size_t length;
    bool is_cut; /* some of it did not fit */
} cgd_text;

/* `size` is not 0. */
const cgd_sink *cgd_text_begin(cgd_text *text, char *bytes, size_t size);

#endif
