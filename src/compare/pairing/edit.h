/* The one edit, if there is one, that turns a function's name into another. */
#ifndef CGD_COMPARE_EDIT_H
#define CGD_COMPARE_EDIT_H

#include "cgdelta.h"

typedef enum {
    CGD_EDIT_SCOPE,   /* a module, namespace or type, wherever it is mentioned */
    CGD_EDIT_NESTING, /* the same, by only adding or removing levels */
    CGD_EDIT_LEAF,    /* the function's own name, in the same scope */
    CGD_EDIT_VERSION,
    CGD_EDIT_ADDRESS
} cgd_edit_kind;

typedef struct {
    cgd_edit_kind kind;
    uint64_t signature; /* equal for functions that moved the same way */
    uint32_t likeness;  /* what the names alone are worth as evidence, in points */
} cgd_edit;

/* This many points make a pair: see docs/renames.md. */
#define CGD_PROOF 4U

bool cgd_find_edit(const cgd_row *was, const cgd_row *now, cgd_edit *edit);

#endif
