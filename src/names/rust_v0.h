/* Rust's v0 symbols, "_RNvCs1a_4mill5grind", spelt as Valgrind spells them, without crate hashes.
 * Constants that Valgrind does not know, such as strings, are spelt as rustc spells them. */
#ifndef CGD_NAMES_RUST_V0_H
#define CGD_NAMES_RUST_V0_H

#include "cgdelta.h"

/* A symbol that passes a limit stays mangled. A level of nesting takes one or two entries of the
 * stack, and two more through a back reference. An identifier that is not ASCII takes one for each
 * character. Work is bytes read plus bytes written, so it also bounds the output. */
#define CGD_RUST_V0_STACK 256U
#define CGD_RUST_V0_WORK UINT32_C(262144)

#define CGD_RUST_V0_PARTS 32U /* of the grammar, at most */

/* Scratch: it needs no setting up, and holds nothing between calls. */
typedef struct {
    cgd_span symbol;      /* after "_R" */
    const cgd_sink *sink; /* NULL while the symbol is checked */
    size_t at;
    size_t height;
    uint32_t work;
    uint32_t lifetimes; /* bound by the enclosing for<...> */
    uint32_t muted;     /* enclosing paths that are read but not shown */
    bool is_open;       /* the dyn trait just written still lacks its '>' */
    bool has_failed;
    uint16_t first_rules[CGD_RUST_V0_PARTS];
    uint32_t stack[CGD_RUST_V0_STACK];
} cgd_rust_v0;

/* If the name starts with a valid symbol, writes its path and leaves what follows the symbol in
 * `name`. Otherwise writes nothing, and gives false. */
bool cgd_rust_v0_demangle(cgd_rust_v0 *scratch, cgd_span *name, const cgd_sink *sink);

#endif
