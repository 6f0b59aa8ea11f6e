/* Compiles the user's regular expressions. Each gives NULL for NULL, or after a failure. */
#ifndef CGD_OPTIONS_PATTERN_H
#define CGD_OPTIONS_PATTERN_H

#include "base/fault.h"
#include "regex/regex.h"

cgd_regex *cgd_compile_pattern(const char *pattern, cgd_arena *arena, cgd_fault *fault);

/* A list that ends in NULL, or NULL for no rules. */
cgd_rule **cgd_compile_rules(const cgd_list *expressions, cgd_arena *arena, cgd_fault *fault);

#endif
