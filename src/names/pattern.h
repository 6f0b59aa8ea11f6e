/* Compiles the user's regular expressions. */
#ifndef CGD_NAMES_PATTERN_H
#define CGD_NAMES_PATTERN_H

#include "base/fault.h"
#include "names/regex/regex.h"

/* Gives a list that ends in NULL, or NULL for an empty one. */
cgd_regex **cgd_compile_list(const cgd_list *expressions, bool are_rules, cgd_arena *arena,
                             cgd_fault *fault);

static inline cgd_regex **cgd_compile_patterns(const cgd_list *expressions, cgd_arena *arena,
                                               cgd_fault *fault)
{
    return cgd_compile_list(expressions, false, arena, fault);
}

bool cgd_any_matches(cgd_regex *const *patterns, cgd_span text);

#endif
