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

#define CGD_PATH_SIZE 4096U

typedef struct {
    char text[CGD_PATH_SIZE];
} cgd_path;

/* Formats a path as cgd_print does, and gives its text. One that is too long is left empty, and so
 * names no file. */
const char *cgd_make_path(cgd_path *path, const char *format, ...);

#endif
