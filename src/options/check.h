#ifndef CGD_OPTIONS_CHECK_H
#define CGD_OPTIONS_CHECK_H

#include "base/fault.h"

/* Refuses options that this build leaves out, that do not go together, or that are misspelt. */
void cgd_check_options(const cgd_options *options, cgd_fault *fault);

#endif
