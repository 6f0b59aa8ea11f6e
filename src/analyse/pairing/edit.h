/* The one edit, if there is one, that turns a function's name into another. */
#ifndef CGD_ANALYSE_PAIRING_EDIT_H
#define CGD_ANALYSE_PAIRING_EDIT_H

#include "cgdelta.h"

typedef enum {
    CGD_EDIT_SCOPE,   /* a module, namespace or type, wherever it is mentioned */
    CGD_EDIT_NESTING, /* the same, by only adding or removing levels */
    CGD_EDIT_LEAF,    /* the function's own name, in the same scope */
    CGD_EDIT_VERSION,
    CGD_EDIT_ADDRESS,
    CGD_EDIT_ROOT /* of a file: see paths.h */
} cgd_edit_kind;

typedef struct {
    cgd_edit_kind kind;
    uint64_t signature; /* equal for functions that moved the same way */
    uint32_t likeness;  /* what the names alone are worth as evidence, in points */
    bool is_akin;       /* one name is the other with a word put in: Cursor, RowCursor */
    bool is_bracketed;  /* it starts in a template argument, or in <T as Trait> */
} cgd_edit;

/* This many points make a pair: see docs/renames.md. */
#define CGD_PROOF 4U

/* The function's own name: its last segment outside brackets and before its parameters. */
cgd_span cgd_find_leaf(cgd_span name);

/* Whether unrelated types have it in common, as they do `new`. */
bool cgd_is_common_leaf(cgd_span leaf);

/* `edit` must be all zero. */
bool cgd_find_edit(const cgd_row *was, const cgd_row *now, cgd_edit *edit);

#endif
