/* Takes one row of a report apart: its figures, then its file, function and object. */
#ifndef CGD_READ_VALGRIND_ROW_H
#define CGD_READ_VALGRIND_ROW_H

#include "read/valgrind/report.h"

/* Whether a row starts here, judging by its first figure. For flattened text. */
bool cgd_starts_row(const cgd_report *report, cgd_span text);

/* If the window starts with a row's figures, or the totals, consumes them, says in the context's
 * `rest` what follows, and returns true. */
bool cgd_row_begin(cgd_report *report, cgd_piece *window);

/* Reads on in the row's names, and gives how much of the piece is left. `ends_window` says that
 * nothing follows the piece on its physical line. */
size_t cgd_row_continue(cgd_report *report, const cgd_piece *piece, bool ends_window);

#endif
