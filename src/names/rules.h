/* The user's regular expressions: --mod-funcname, --mod-filename, --match and --callers. */
#ifndef CGD_NAMES_RULES_H
#define CGD_NAMES_RULES_H

#include "cgdelta.h"

void cgd_rules_compile(cgd *d);

/* Runs the rules for the current kind of name, which must have some. A rule needs the whole name,
 * so this fails unless the piece is the last. */
cgd_span cgd_rules_apply(cgd *d, cgd_span name, bool last);

#endif
