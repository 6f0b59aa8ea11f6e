/* The rows of --by line. They stand in for the functions' rows, which limits still judge. A
 * function whose lines are not all known stays one row. */
#ifndef CGD_ANALYSE_LINE_ROWS_H
#define CGD_ANALYSE_LINE_ROWS_H

#include "analyse/directory.h"
#include "analyse/rows.h"
#include "store/lines/sheet.h"

typedef struct {
    cgd_sheet sheet;
    const cgd_rows *rows;
    cgd_directory directory;
    cgd_heap heap; /* as in cgd_rows; an item is a bucket's handle, or a marked line's */
    size_t count;
    size_t changed; /* also those that are not shown */
    uint32_t lead;  /* the book's column */
    bool is_short;  /* files are shown by their last parts */
} cgd_line_rows;

/* After cgd_rows_build. Takes from the rows' room, and sets the summary's count of rows. */
void cgd_line_rows_build(cgd_line_rows *lines, cgd_rows *rows, cgd_summary *summary);

void cgd_line_rows_get(cgd_line_rows *lines, size_t index, cgd_row *row);

/* For a row whose `line_handle` is not 0. */
void cgd_line_rows_figures(const cgd_line_rows *lines, uint32_t item, size_t event,
                           cgd_figures *figures);

/* As cgd_hidden. */
size_t cgd_line_rows_hidden(cgd_line_rows *lines, size_t shown, size_t event, int64_t *delta);

#endif
