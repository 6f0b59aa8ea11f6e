/* The user's expressions on names: --mod-funcname, --mod-filename and --callers. */
#ifndef CGD_NAMES_RULES_H
#define CGD_NAMES_RULES_H

#include "base/fault.h"
#include "names/symbol.h"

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
