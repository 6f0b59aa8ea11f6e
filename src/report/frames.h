/* What a function's name tells of its place in a program. These are for display only. */
#ifndef CGD_REPORT_FRAMES_H
#define CGD_REPORT_FRAMES_H

#include "report/table.h"

/* Of a language's standard library, or without a name. */
bool cgd_is_library(const cgd_row *frame);

/* A path is given from this far out, at most. */
#define CGD_LONGEST_PATH 64U

/* How many frames of a cause's path, from its caller outward, come before the start-up frames. */
size_t cgd_path_length(cgd *d, const cgd_cause *cause);

/* With --inclusive, every frame from the program's start down to the culprit has the same change,
 * and those of the run-time tell nothing. Gives 0 for a line to be shown as it is; for the first
 * row of a fold, the number of rows that it stands for; and for the others, CGD_FOLDED_ALREADY. */
#define CGD_FOLDED_ALREADY SIZE_MAX
size_t cgd_fold_start_up(const cgd_line *line);

#endif
