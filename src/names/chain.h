/* With --compress-mangled=yes, callgrind writes a function and its callers as a chain of ids:
 * "(12)'(7)'(3)", or "(12)'2'(7)" at the second level of a recursion. */
#ifndef CGD_NAMES_CHAIN_H
#define CGD_NAMES_CHAIN_H

#include "names/name.h"

typedef enum {
    CGD_NO_CHAIN, /* a name that only looks like one */
    CGD_CHAIN_SPELT,
    CGD_CHAIN_LOST /* one of its names was given up */
} cgd_chain;

static inline bool cgd_may_be_chain(cgd_span name)
{
    return cgd_at(name, 0) == '(' && cgd_is_digit(cgd_at(name, 1)) && cgd_past_last(name, '\'') > 0;
}

/* Puts the names in place of the ids. The namer's spelling, which has just been begun, is left so
 * unless this gives CGD_CHAIN_SPELT. */
cgd_chain cgd_spell_chain(cgd_namer *namer, cgd_span text);

#endif
