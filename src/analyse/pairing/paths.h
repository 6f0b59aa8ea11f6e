/* One file under two roots, such as base-tree/src/a.c and ./src/a.c. */
#ifndef CGD_ANALYSE_PAIRING_PATHS_H
#define CGD_ANALYSE_PAIRING_PATHS_H

#include "analyse/pairing/edit.h"

/* For the rows of files, or of their functions. False unless they differ in folders alone. */
bool cgd_find_root_edit(const cgd_row *was, const cgd_row *now, cgd_edit *edit);

/* What comes before the end that two such rows share, by side. */
void cgd_find_roots(const cgd_row *was, const cgd_row *now, cgd_span *roots);

#endif
