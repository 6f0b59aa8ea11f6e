/* The parts of a v0 symbol that do not nest. Bad input sets `has_failed`, and can be read on. */
#ifndef CGD_NAMES_RUST_V0_ATOMS_H
#define CGD_NAMES_RUST_V0_ATOMS_H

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

char cgd_v0_next(cgd_rust_v0 *v0);
bool cgd_v0_eat(cgd_rust_v0 *v0, char tag);

/* "_" is 0, "0_" is 1, and so on in base 62. */
uint64_t cgd_v0_number(cgd_rust_v0 *v0);

/* 0 without the tag, or else one more than the number after it. */
uint64_t cgd_v0_tagged_number(cgd_rust_v0 *v0, char tag);

void cgd_v0_put(cgd_rust_v0 *v0, const char *string);
void cgd_v0_put_span(cgd_rust_v0 *v0, cgd_span text);
void cgd_v0_put_char(cgd_rust_v0 *v0, char byte);

/* `index` counts outward from the innermost bound lifetime, which is 1. */
void cgd_v0_put_lifetime(cgd_rust_v0 *v0, uint64_t index);

/* These read one, and write it. An empty identifier is written without its `prefix`. */
void cgd_v0_identifier(cgd_rust_v0 *v0, const char *prefix);
void cgd_v0_segment(cgd_rust_v0 *v0, char space); /* "::grind" or "::{closure#0}" */
void cgd_v0_abi(cgd_rust_v0 *v0);
void cgd_v0_scalar(cgd_rust_v0 *v0); /* an integer, a bool or a char, with its type's tag */
void cgd_v0_string(cgd_rust_v0 *v0);

#endif
