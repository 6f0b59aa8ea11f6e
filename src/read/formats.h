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

/* The format whose probe claims the line, and its reader. `lead_in` is as in cgd_feed. */
cgd_input_kind cgd_find_reader(const cgd_piece *line, cgd_span lead_in, cgd_reader *reader);

/* A probe is given a line's first window. If no other text has such a line, it fills in the reader,
 * and gives true. */
bool cgd_qemu_probe(const cgd_piece *line, cgd_reader *reader);
bool cgd_recorder_probe(const cgd_piece *line, cgd_reader *reader);
bool cgd_perf_probe(const cgd_piece *line, cgd_span lead_in, cgd_reader *reader);

/* Folded stacks have no probe, as no one line tells them; see lead_in.h. */
void cgd_folded_reader(cgd_reader *reader);

/* Whether the line ends in a blank and a count. */
bool cgd_ends_in_count(cgd_span line);

/* Whether it is blank or a comment. "#3_worker;main 5" is a stack under a thread's name. */
bool cgd_is_comment(cgd_span line);

/* Fails, for a line that is neither. */
void cgd_folded_refuse(cgd_fault *fault, cgd_status status);

/* Valgrind's reads what no other claims, and makes no record until a list of events or a report's
 * totals come. There it claims the section. */
void cgd_valgrind_reader(cgd_reader *reader);

/* Other profilers' files are not read, but are named. Which of them a line betrays, or 0. */
uint8_t cgd_foreign_line(cgd_span line);

/* Rewords a failure, if `foreign` or the input's first four bytes tell what it is. */
void cgd_foreign_explain(cgd_fault *fault, uint8_t foreign, const uint8_t *first);

#endif
