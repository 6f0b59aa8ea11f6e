#ifndef CGD_BASE_GLOB_H
#define CGD_BASE_GLOB_H

#include "cgdelta.h"

/* Matches the whole text as a shell's `case` does: `*` (slashes too), `?`, `[a-z]`, `[!a-z]`. */
bool cgd_glob_matches(cgd_span pattern, cgd_span text);

#endif
