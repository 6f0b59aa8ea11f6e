/* A report that was pasted without its header. Only the heading of its table is sure to name its
 * events, so its totals, which come first, wait for that. */
#ifndef CGD_READ_VALGRIND_HEADLESS_H
#define CGD_READ_VALGRIND_HEADLESS_H

#include "read/valgrind/report.h"

/* Whether this is a report's line of totals. */
bool cgd_is_totals(cgd_span line);

/* Gives a copy of that line, which lasts. */
cgd_span cgd_headless_keep(const cgd_context *context, cgd_span totals);

/* Takes a line after the totals. True if it is the heading, and the report has been opened. */
bool cgd_headless_line(cgd_report *report, cgd_context *context, cgd_span totals, cgd_span line);

/* No heading came. */
void cgd_headless_refuse(const cgd_context *context);

#endif
