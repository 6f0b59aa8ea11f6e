/* Reads what callgrind_annotate and cg_annotate print: the course of a report, and its cut-off. */
#ifndef CGD_READ_REPORT_H
#define CGD_READ_REPORT_H

#include "read/reader.h"

typedef enum {
    CGD_REPORT_HEADER,
    CGD_REPORT_TOTALS,
    CGD_REPORT_HEADING, /* before a table */
    CGD_REPORT_FLAT,
    CGD_REPORT_BY_FILE,
    CGD_REPORT_BY_FUNCTION
} cgd_report_stage;

typedef struct {
    cgd_report_stage stage;
    bool has_threshold;
    bool has_percents;
    bool has_rows;     /* in this table */
    bool has_rule;     /* since the table's heading */
    bool has_negative; /* some row is below 0 */
    bool is_closed;    /* a blank line or a rule follows the last row */
    bool row_is_void;  /* the row being read has "." in every column */
    bool row_is_marked;
    size_t cut_event; /* the kept event that rows are sorted and cut by, or past the last */
    cgd_ratio threshold;
    int64_t cut_total;
    int64_t cut_listed;
    int64_t smallest; /* of the rows listed */
} cgd_report;

void cgd_report_open(cgd *d, cgd_span events);

/* Takes a line that is not a row. True if it ends the report's tables. */
bool cgd_report_line(cgd *d, cgd_key key, cgd_span text);

/* The events' values are the report's totals. */
void cgd_report_totals(cgd *d);

/* The events' values are a row's, and the ledger has its place. `at_end` says that the input stops
 * right after the row's name. */
void cgd_report_row(cgd *d, bool at_end);

void cgd_report_close(cgd *d);

#endif
