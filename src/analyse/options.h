#ifndef CGD_ANALYSE_OPTIONS_H
#define CGD_ANALYSE_OPTIONS_H

#include "base/fault.h"

/* Refuses options that this build leaves out, that do not go together, or that are misspelt. */
void cgd_check_options(const cgd_options *options, cgd_fault *fault);

#endif
