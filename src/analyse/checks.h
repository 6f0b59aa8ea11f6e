/* Whether the books of two sides can be compared, and how exactly. */
#ifndef CGD_ANALYSE_CHECKS_H
#define CGD_ANALYSE_CHECKS_H

#include "store/view.h"

/* Sets the summary's `is_alone`, `exact` and `gave_up_figures`. */
void cgd_check_view(const cgd_view *view, cgd_summary *summary, cgd_fault *fault);

#endif
