/* Rust's v0 symbols, "_RNvCs1a_4mill5grind", spelt as Valgrind spells them, without crate hashes.
 * Constants that Valgrind does not know, such as strings, are spelt as rustc spells them. */
#ifndef CGD_NAMES_RUST_V0_H
#define CGD_NAMES_RUST_V0_H

#include "names/rust_v0_atoms.h"

/* If the name starts with a valid symbol, writes its path and leaves what follows the symbol in
 * `name`. Otherwise writes nothing, and gives false. */
bool cgd_rust_v0_demangle(cgd_rust_v0 *scratch, cgd_span *name, const cgd_sink *sink);

#endif
