/* Whether the comparison that is asked for can be made, and how exactly. */
#ifndef CGD_ANALYSE_CHECKS_H
#define CGD_ANALYSE_CHECKS_H

#include "store/view.h"

/* Refuses options that this build leaves out, that do not go together, or that are misspelt. */
void cgd_check_options(const cgd_options *options, cgd_fault *fault);

/* Sets the summary's `is_alone`, `exact` and `gave_up_figures`. */
void cgd_check_view(const cgd_view *view, cgd_summary *summary, cgd_fault *fault);

#endif
