/* Rust's symbols, which some profilers leave mangled. */
#ifndef CGD_NAMES_DEMANGLE_H
#define CGD_NAMES_DEMANGLE_H

#include "base/span.h"
#include "config.h"

#define CGD_LONGEST_MEANING 4U

/* The letter that starts a mangled name, after one or two underscores: 'Z' for C++ and for Rust's
 * legacy symbols, 'R' for its v0 ones. Something else, and quickly, for nearly every other name. */
static inline char cgd_mangling_of(cgd_span name)
{
    return (char)(cgd_at(name, 0) == '_' ? cgd_at(name, cgd_at(name, 1) == '_' ? 2 : 1) : '\0');
}

/* Eats an escape of a legacy symbol, such as "$LT$" or "..". Gives its meaning's length, or 0. */
size_t cgd_eat_escape(cgd_span *text, char meaning[CGD_LONGEST_MEANING]);

/* If the name starts with one of Rust's legacy symbols, "_ZN...17h<hash>E", writes its path, leaves
 * what follows the symbol in `name`, and returns true. */
bool cgd_demangle(cgd_span *name, const cgd_sink *sink);

#endif
