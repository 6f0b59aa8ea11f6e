/* Rust's symbols, which some profilers leave mangled. */
#ifndef CGD_NAMES_DEMANGLE_H
#define CGD_NAMES_DEMANGLE_H

#include "base/span.h"
#include "names/spelling.h"

/* False for nearly every other name, and quickly. */
static inline bool cgd_may_be_mangled(cgd_span name)
{
    return cgd_at(name, 0) == '_' && (cgd_at(name, 1) == 'Z' || cgd_at(name, 2) == 'Z');
}

/* If the name starts with one of Rust's legacy symbols, "_ZN...17h<hash>E", spells its path, leaves
 * what follows the symbol in `name`, and returns true. */
bool cgd_demangle(cgd_spelling *out, cgd_span *name);

#endif
