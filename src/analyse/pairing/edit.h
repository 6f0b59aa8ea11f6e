/* The one edit, if there is one, that turns a name into another. */
#ifndef CGD_ANALYSE_PAIRING_EDIT_H
#define CGD_ANALYSE_PAIRING_EDIT_H

#include "cgdelta.h"

/* Whole words of the base's name, and those that the candidate's has in their place. For
 * `app::old::Pool::get` and `app::io::Pool::get`, they are `old` and `io`. One may be empty. */
typedef struct {
    cgd_span words[2];    /* where they first differ; the edit may recur */
    size_t kept_segments; /* of the same path, after them: 2 above */
    bool has_context;     /* that path has more than the edit */
} cgd_edit;

bool cgd_find_edit(cgd_span was, cgd_span now, cgd_edit *edit);

/* For files: the edit is of what comes before the folders and the name that they end with. */
bool cgd_find_root_edit(cgd_span was, cgd_span now, cgd_edit *edit);

/* Whether the two are alike but for numbers, of which each has `least` in a row, as in `1.2.13`. */
bool cgd_differ_in_version(cgd_span was, cgd_span now, size_t least);

#endif
