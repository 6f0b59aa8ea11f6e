/* Reads what callgrind_annotate and cg_annotate print: the course of a report, and its cut-off. */
#ifndef CGD_READ_VALGRIND_REPORT_H
#define CGD_READ_VALGRIND_REPORT_H

#include "read/valgrind/context.h"

#define CGD_BAD_TOTALS                                                                             \
    "the totals are not one figure like 1,234 for each event; give them as printed"

typedef enum {
    CGD_REPORT_HEADER,
    CGD_REPORT_TOTALS,
    CGD_REPORT_HEADING, /* before a table */
    CGD_REPORT_FLAT,
    CGD_REPORT_BY_FILE,
    CGD_REPORT_BY_FUNCTION
} cgd_report_stage;

typedef struct {
    cgd_context *context;
    cgd_report_stage stage;
    cgd_by by;
    /* callgrind_annotate lists rows until they reach the threshold; cg_annotate, those that reach
     * it. */
    bool is_cumulative;
    bool has_threshold;
    bool has_percents;
    bool has_rows;    /* in this table */
    bool has_rule;    /* since the table's heading */
    bool is_closed;   /* a blank line or a rule follows the last row */
    bool row_is_void; /* the row being read has "." in every column */
    bool row_is_marked;
    bool row_has_object;
    size_t cut_event; /* the kept event that rows are sorted and cut by, or SIZE_MAX */
    cgd_ratio threshold;
    int64_t cut_total;
    int64_t cut_listed;
    int64_t smallest; /* of the rows listed */
} cgd_report;

void cgd_report_open(cgd_report *report, cgd_context *context, cgd_span events);

/* Takes a line that is not a row. True if it ends the report's tables. */
bool cgd_report_line(cgd_report *report, cgd_key key, cgd_span text);

/* The records' figures are the report's totals. */
void cgd_report_totals(cgd_report *report);

/* The records have a row's figures and names. `at_end` says that the input stops
 * right after the row's name. */
void cgd_report_row(cgd_report *report, bool at_end);

void cgd_report_close(cgd_report *report);

#endif
