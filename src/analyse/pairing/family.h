/* The parts of a function's name that the compiler, the runtime or the CPU chose. Names that differ
 * only in those are a family. */
#ifndef CGD_ANALYSE_PAIRING_FAMILY_H
#define CGD_ANALYSE_PAIRING_FAMILY_H

#include "cgdelta.h"

typedef enum {
    CGD_UNMARKED,
    CGD_NUMBERED, /* main::{lambda()#2}, Stone$$Lambda$41/0x7f00.run, parse:120 */
    CGD_SUFFIXED, /* step.1 */
    CGD_VARIANT   /* __memcpy_avx_unaligned */
} cgd_name_mark;

static inline bool cgd_has_number(cgd_name_mark mark)
{
    return mark == CGD_NUMBERED || mark == CGD_SUFFIXED;
}

static inline bool cgd_has_stem(cgd_name_mark mark)
{
    return mark == CGD_SUFFIXED || mark == CGD_VARIANT;
}

/* How much of a name is compared. Each level includes those before it. */
typedef enum {
    CGD_OWN_NAME,       /* the last segment; its hash is 0 if unrelated types have it in common */
    CGD_NAME_AND_SCOPE, /* all but template arguments and signature */
    CGD_NAME_AND_ARGUMENTS,
    CGD_NUMBERS, /* no level: the made-up numbers alone */
    CGD_NAME_HASHES
} cgd_name_level;

/* Also cuts a suffixed name or a variant down to its stem, such as `step` or `memcpy`. */
cgd_name_mark cgd_find_mark(cgd_span *name);

/* Whether the C library may give this plain name to one of its variants. */
bool cgd_is_routine(cgd_span name);

/* Hashes the name at each level, without its marks. `scratch` must be as long as the name. */
cgd_name_mark cgd_hash_family(cgd_span name, char *scratch, uint32_t *hashes);

#endif
