/* Rust's v0 symbols, "_RNvCs1a_4mill5grind", spelt as Valgrind spells them, without crate hashes.
 * The grammar nests, so what is still to be done waits on a stack of bytes. */
#ifndef CGD_NAMES_RUST_V0_H
#define CGD_NAMES_RUST_V0_H

#include "cgdelta.h"

/* A symbol that passes a limit stays mangled. A level of nesting takes one or two bytes of the
 * stack, and three more through a back reference. An identifier that is not ASCII must fit in what
 * is left. Work is bytes read plus bytes written, so it also bounds the output. */
#define CGD_RUST_V0_STACK 512U
#define CGD_RUST_V0_LONGEST 65535U
#define CGD_RUST_V0_WORK UINT32_C(262144)

/* Scratch: it needs no setting up, and holds nothing between calls. */
typedef struct {
    cgd_span symbol;      /* after "_R" */
    const cgd_sink *sink; /* NULL while the symbol is checked */
    size_t at;
    size_t height;
    uint32_t work;
    uint16_t lifetimes; /* bound by the enclosing for<...> */
    uint16_t muted;     /* enclosing paths that are read but not shown */
    bool is_open;       /* the dyn trait just written still lacks its '>' */
    bool has_failed;
    uint8_t stack[CGD_RUST_V0_STACK];
} cgd_rust_v0;

/* If the name starts with a valid symbol, writes its path and leaves what follows the symbol in
 * `name`. Otherwise writes nothing, and gives false. Constants other than integers, bool and char
 * are unstable in Rust, and count as invalid. */
bool cgd_rust_v0_demangle(cgd_rust_v0 *scratch, cgd_span *name, const cgd_sink *sink);

#endif
