/* Reads what callgrind_annotate and cg_annotate print: the course of a report, and its cut-off. */
#ifndef CGD_READ_VALGRIND_REPORT_H
#define CGD_READ_VALGRIND_REPORT_H

#include "read/valgrind/header.h"

typedef enum {
    CGD_REPORT_HEADLESS, /* its totals have come, but nothing that names its events */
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
    cgd_span totals;  /* their line, while it is headless */
    cgd_ratio threshold;
    int64_t cut_total;
    int64_t cut_listed;
    int64_t smallest; /* of the rows listed */
} cgd_report;

void cgd_report_open(cgd_report *report, cgd_context *context, cgd_span events);

/* If the line is the totals of a report that was pasted without its header, they wait for the
 * heading of its table: only that is sure to name its events. */
bool cgd_is_totals(cgd_span line);
void cgd_report_open_headless(cgd_report *report, cgd_context *context, cgd_span totals);

/* Takes a line that is not a row. True if it ends the report's tables. */
bool cgd_report_line(cgd_report *report, cgd_key key, cgd_span text);

/* The records have a row's figures and names. `at_end` says that the input stops
 * right after the row's name. */
void cgd_report_row(cgd_report *report, bool at_end);

void cgd_report_close(cgd_report *report);

/* ---- row.c ---- */

/* If the window starts with a row's figures, or the totals, consumes them, says in the context's
 * `rest` what follows, and returns true. */
bool cgd_row_begin(cgd_report *report, cgd_piece *window);

/* Reads on in the row's names, and gives how much of the piece is left. `ends_window` says that
 * nothing follows the piece on its physical line. */
size_t cgd_row_continue(cgd_report *report, const cgd_piece *piece, bool ends_window);

/* For a report that has been flattened to one line: cuts the window down to the front that belongs
 * to the current line. `report` is the one that is being read, or NULL. */
void cgd_reflow(cgd_context *context, const cgd_report *report, bool is_in_source,
                cgd_piece *window);

#endif
