/* With --inclusive, every frame from the program's start down to the culprit has the same delta.
 * The text report folds those of the run-time, which tell nothing. */
#ifndef CGD_REPORT_CHAIN_H
#define CGD_REPORT_CHAIN_H

#include "report/phrases.h"

#define CGD_FOLDED_ALREADY SIZE_MAX

/* 0 for a line to be shown as it is. For the first row of a fold, the number of rows that it stands
 * for; for the others, CGD_FOLDED_ALREADY. */
size_t cgd_fold_outer_frames(const cgd_line *line);

void cgd_put_outer_frames(const cgd_sink *sink, size_t count);

#endif
