/* What a function's name tells of its place in a program. These are for display only. */
#ifndef CGD_REPORT_FRAMES_H
#define CGD_REPORT_FRAMES_H

#include "cgdelta.h"

/* A run-time's frame, above the program's own entry point. */
bool cgd_is_start_up(const cgd_row *frame);

/* Of a language's standard library, or without a name. */
bool cgd_is_library(const cgd_row *frame);

/* A path is given from this far out, at most. */
#define CGD_LONGEST_PATH 64U

/* How many frames of a cause's path, from its caller outward, come before the start-up frames. */
size_t cgd_path_length(cgd *d, const cgd_cause *cause);

#endif
