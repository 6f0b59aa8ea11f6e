/* The table of formats. */
#ifndef CGD_READ_FORMATS_H
#define CGD_READ_FORMATS_H

#include "read/reader.h"

typedef enum {
    CGD_INPUT_UNKNOWN,
    CGD_INPUT_VALGRIND,
    CGD_INPUT_FOLDED,
    CGD_INPUT_PERF,
    CGD_INPUT_QEMU,
    CGD_INPUT_RECORDER,
    CGD_INPUT_KINDS
} cgd_input_kind;

/* The format whose probe claims the line, and its reader. Two formats have no line of their own,
 * and so no probe: stream.c says how they are found. */
cgd_input_kind cgd_find_reader(const cgd_piece *line, cgd_reader *reader);

#endif
