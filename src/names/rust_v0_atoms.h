/* The parts of a v0 symbol that do not nest. Bad input sets `has_failed`, and is safe to read on.
 */
#ifndef CGD_NAMES_RUST_V0_ATOMS_H
#define CGD_NAMES_RUST_V0_ATOMS_H

#include "names/rust_v0.h"

char cgd_v0_next(cgd_rust_v0 *v0);
bool cgd_v0_eat(cgd_rust_v0 *v0, char tag);

/* "_" is 0, "0_" is 1, and so on in base 62. */
uint64_t cgd_v0_number(cgd_rust_v0 *v0);

/* 0 without the tag, or else one more than the number after it. */
uint64_t cgd_v0_tagged_number(cgd_rust_v0 *v0, char tag);

/* A length, and that many bytes. */
cgd_span cgd_v0_bytes(cgd_rust_v0 *v0);

void cgd_v0_put(cgd_rust_v0 *v0, const char *string);
void cgd_v0_put_span(cgd_rust_v0 *v0, cgd_span text);
void cgd_v0_put_char(cgd_rust_v0 *v0, char byte);
void cgd_v0_put_decimal(cgd_rust_v0 *v0, uint64_t value);

/* `index` counts outward from the innermost bound lifetime, which is 1. */
void cgd_v0_put_lifetime(cgd_rust_v0 *v0, uint64_t index);

/* These read one, and write it. An empty identifier is written without its `prefix`. */
void cgd_v0_identifier(cgd_rust_v0 *v0, const char *prefix);
void cgd_v0_constant(cgd_rust_v0 *v0);
void cgd_v0_special_name(cgd_rust_v0 *v0, char space); /* "::{closure#0}" */

#endif
