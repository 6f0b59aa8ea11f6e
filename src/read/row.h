/* Takes one row of a report apart: its figures, then its file, function and object. */
#ifndef CGD_READ_ROW_H
#define CGD_READ_ROW_H

#include "read/reader.h"

/* Whether a row starts here, judging by its first figure. For flattened text. */
bool cgd_starts_row(const cgd *d, cgd_span text);

/* If the window starts with a row's figures, or the totals, consumes them, says in the reader's
 * `rest` what follows, and returns true. */
bool cgd_row_begin(cgd *d, cgd_piece *window);

/* Reads on in the row's names, and gives how much of the piece is left. `ends_window` says that
 * nothing follows the piece on its physical line. */
size_t cgd_row_continue(cgd *d, cgd_piece piece, bool ends_window);

#endif
