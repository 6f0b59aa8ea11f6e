/* Finds where lines ended in a report that has been flattened to one line. */
#ifndef CGD_READ_REFLOW_H
#define CGD_READ_REFLOW_H

#include "read/reader.h"

/* The length of the rule of dashes that starts the text, or 0. */
size_t cgd_rule_length(cgd_span text);

/* The front of the window that belongs to the current line. */
cgd_piece cgd_reflow(cgd *d, cgd_piece window);

#endif
