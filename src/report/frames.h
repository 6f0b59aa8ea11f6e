/* What a function's name tells of its place in a program. These are for display only. */
#ifndef CGD_REPORT_FRAMES_H
#define CGD_REPORT_FRAMES_H

#include "cgdelta.h"

/* A run-time's frame, above the program's own entry point. */
bool cgd_is_start_up(const cgd_row *frame);

/* How many frames of a cause's path, from its caller outward, come before the start-up frames and
 * those without a name. */
size_t cgd_path_length(cgd *d, const cgd_cause *cause);

#endif
