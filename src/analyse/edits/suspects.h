/* Edits that may have changed the cost somewhere else than at their own lines. */
#ifndef CGD_ANALYSE_EDITS_SUSPECTS_H
#define CGD_ANALYSE_EDITS_SUSPECTS_H

#include "analyse/edits/parts.h"

/* Why an edit is suspected, weakest first. */
enum {
    CGD_UNSUSPECTED,
    CGD_SUSPECT_RAN,      /* it lies in code that ran, and may have handed on other data */
    CGD_SUSPECT_ADDS,     /* it adds to a header, the definitions or the build's settings */
    CGD_SUSPECT_BESIDE,   /* it never ran, and shares a file with the largest unexplained cause */
    CGD_SUSPECT_REPLACES, /* it replaces some of a header or a setting */
    CGD_SUSPECT_INSIDE,   /* it is in the largest unexplained cause, or calls it */
    CGD_SUSPECT_REDEFINES /* it replaces a macro or a constant */
};

/* Sets each edit's suspicion from the diff and from what ran. True if some edit replaces what other
 * code is made from: it is then a rival to any edit for which the evidence is weak. */
bool cgd_suspect_hunks(const cgd_parts *parts);

/* Raises it for the edits in and around a function whose change is unexplained. `path` is its
 * file's, from the project's root. */
void cgd_suspect_around(const cgd_parts *parts, uint32_t row, cgd_span path);

#endif
