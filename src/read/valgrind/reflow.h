/* Finds where lines ended in a report that has been flattened to one line. */
#ifndef CGD_READ_VALGRIND_REFLOW_H
#define CGD_READ_VALGRIND_REFLOW_H

#include "read/valgrind/report.h"

/* Cuts the window down to the front that belongs to the current line. `report` is the one that is
 * being read, or NULL. */
void cgd_reflow(cgd_context *context, const cgd_report *report, bool is_in_source,
                cgd_piece *window);

#endif
