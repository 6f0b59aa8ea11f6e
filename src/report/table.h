/* The table of rows that the formats for people share: its lines, and the words in each cell. */
#ifndef CGD_REPORT_TABLE_H
#define CGD_REPORT_TABLE_H

#include "report/page.h"

/* The columns of figures. The lead event has the first four, and each other event a change. */
enum { CGD_COLUMN_CHANGE, CGD_COLUMN_SHARE, CGD_COLUMN_BASE, CGD_COLUMN_CAND, CGD_COLUMN_OTHERS };

typedef enum {
    CGD_LINE_HEADING,
    CGD_LINE_ROW,
    CGD_LINE_HIDDEN,
    CGD_LINE_UNLISTED,
    CGD_LINE_END
} cgd_line_kind;

typedef struct {
    const cgd_page *page;
    size_t top; /* may be lowered to `shown`, to end the rows early */
    cgd_line_kind kind;
    cgd_row row;
    size_t shown;         /* rows so far */
    size_t passed;        /* the place of the next row to try */
    bool is_past_proven;  /* the rows whose bounds span 0 have begun */
    size_t hidden;        /* of CGD_LINE_HIDDEN: its rows, ... */
    int64_t hidden_delta; /* ... and their change in the lead event */
} cgd_line;

/* Starts at the heading. Proven changes come first. Renames at no cost, noise and start-up
 * frames are left out, unless the options ask for all. */
void cgd_first_line(cgd_line *line, const cgd_page *page);
bool cgd_next_line(cgd_line *line);

/* Whether anything worth a table follows the heading. Uses `line` to find out. */
bool cgd_has_table(cgd_line *line, const cgd_page *page);

/* In the lead event, and 0 for a line that is no row. For samples it is the scaled one. */
int64_t cgd_line_change(cgd_line *line);

/* The next column, from `column` on, that has figures; SIZE_MAX after the last. */
size_t cgd_next_column(const cgd_page *page, size_t column);

void cgd_put_cell(const cgd_sink *sink, cgd_line *line, size_t column);

/* What stands in the last column: a row's name, cut to `width`, or what the line is. */
void cgd_put_label(const cgd_sink *sink, cgd_line *line, size_t width);

/* The sentences and notes that follow the table, each with `after` it. Uses `line`. */
void cgd_put_remarks(const cgd_sink *sink, cgd_line *line, const char *after);

#endif
