#ifndef CGD_NAMES_DEMANGLE_H
#define CGD_NAMES_DEMANGLE_H

#include "names/name.h"

/* If the name starts with one of Rust's legacy symbols, "_ZN...17h<hash>E", emits its path and
 * gives what follows the symbol. Any other name is given back whole. */
cgd_span cgd_demangle(cgd_namer *namer, cgd_span name);

#endif
