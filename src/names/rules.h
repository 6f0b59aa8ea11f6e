/* The user's expressions on names. */
#ifndef CGD_NAMES_RULES_H
#define CGD_NAMES_RULES_H

#include "base/fault.h"
#include "names/regex/regex.h"
#include "names/symbol.h"

/* Gives a list that ends in NULL, or NULL for an empty one. */
cgd_regex **cgd_compile_patterns(const cgd_list *expressions, cgd_arena *arena, cgd_fault *fault);
bool cgd_any_matches(cgd_regex *const *patterns, cgd_span text);

/* Those that apply as names are read: --mod-funcname, --mod-filename and --callers. */
typedef struct cgd_rules cgd_rules;

/* NULL if the options have none, or after a failure. `name_capacity` is the name buffer's. */
cgd_rules *cgd_rules_compile(const cgd_options *options, size_t name_capacity, cgd_arena *arena,
                             cgd_fault *fault);

/* Runs any rules for this kind of name. A rule needs the whole name, so it fails unless the piece
 * is the last. The result lasts until the next call. */
cgd_span cgd_rules_apply(cgd_rules *rules, cgd_name_kind kind, cgd_span name, bool last);

/* Whether a function matches --callers. */
bool cgd_rules_want(cgd_rules *rules, cgd_span function);

#endif
