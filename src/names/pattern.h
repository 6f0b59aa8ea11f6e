/* Compiles the user's regular expressions. */
#ifndef CGD_NAMES_PATTERN_H
#define CGD_NAMES_PATTERN_H

#include "base/fault.h"
#include "names/regex/regex.h"

/* Each gives a list that ends in NULL, or NULL for an empty one. */
cgd_regex **cgd_compile_patterns(const cgd_list *expressions, cgd_arena *arena, cgd_fault *fault);
cgd_rule **cgd_compile_rules(const cgd_list *expressions, cgd_arena *arena, cgd_fault *fault);

bool cgd_any_matches(cgd_regex *const *patterns, cgd_span text);

#endif
