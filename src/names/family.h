/* The parts of a function's name that the compiler, the runtime or the CPU chose. Names that differ
 * only in those are a family. */
#ifndef CGD_NAMES_FAMILY_H
#define CGD_NAMES_FAMILY_H

#include "cgdelta.h"

typedef enum {
    CGD_UNMARKED,
    CGD_NUMBERED, /* main::{lambda()#2}, Stone$$Lambda$41/0x7f00.run, parse:120 */
    CGD_SUFFIXED, /* step.1 */
    CGD_VARIANT,  /* __memcpy_avx_unaligned */
    CGD_ROUTINE   /* memcpy: the C library may give the plain name to one of the variants */
} cgd_name_mark;

static inline bool cgd_has_number(cgd_name_mark mark)
{
    return mark == CGD_NUMBERED || mark == CGD_SUFFIXED;
}

/* Also cuts a suffixed name or a variant down to its stem, such as `step` or `memcpy`. */
cgd_name_mark cgd_find_mark(cgd_span *name);

typedef struct {
    /* A hash of the name without its made-up numbers, return type, parameters, qualifiers, ABI
     * tags, and anonymous or inline namespaces. Its template arguments stay. */
    uint64_t instance;
    uint32_t numbers; /* a hash of those numbers */
    /* `find` in `bool ns::table<int>::find(int)`, or `Grow` in `pkg.Table.Grow`. For a closure, it
     * is that of the function around it. */
    cgd_span own_name;
} cgd_family;

void cgd_find_family(cgd_span name, cgd_family *family);

#endif
