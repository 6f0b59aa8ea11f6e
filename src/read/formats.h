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

bool cgd_perf_probe(const cgd_piece *line, cgd_reader *reader);

/* Valgrind's reads what no other claims, and makes no record until a list of events or a report's
 * totals come. There it claims the section. */
void cgd_valgrind_reader(cgd_reader *reader);

/* Other profilers' files are not read, but are named. Which of them a line betrays, or 0. */
uint8_t cgd_foreign_line(cgd_span line);

/* Rewords a failure, if `foreign` or the input's first four bytes tell what it is. */
void cgd_foreign_explain(cgd_fault *fault, uint8_t foreign, const uint8_t *first);

#endif
