/* Makes one row, and one function in the graph, of each pair of names that are the same function.
 */
#ifndef CGD_ANALYSE_MERGE_H
#define CGD_ANALYSE_MERGE_H

#include "analyse/rows.h"

/* After cgd_rows_collect. The pairs are kept at the start of the rows' room. */
void cgd_merge_renames(cgd_rows *rows);

#endif
