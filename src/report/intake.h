/* Takes a benchmark's bytes apart: parts for programs go to their targets, and the rest is kept. */
#ifndef CGD_REPORT_INTAKE_H
#define CGD_REPORT_INTAKE_H

#include "report/model.h"

/* The report's `intake`. Here and below, the context is the report. */
void cgd_take_bytes(void *context, const char *bytes, size_t size);

/* Writes what must stand before the next part of a format for programs. */
void cgd_begin_part(cgd_report *report, size_t target);

/* A sink's function that adds to a text in the pool; and ends the text, giving its place. A text
 * that does not fit is empty. */
void cgd_keep_text(void *context, const char *text, size_t length);
uint32_t cgd_close_text(cgd_report *report, size_t most_used);

#endif
