/* Which of a profile's files and functions are the user's own.
 *
 * A diff's "src/lib.rs" may be the end of several of a profile's paths. What comes before it is a
 * possible root of the project, and each side has one true root. */
#ifndef CGD_ANALYSE_EDITS_PROJECT_H
#define CGD_ANALYSE_EDITS_PROJECT_H

#include "analyse/graph.h"
#include "store/lines/table.h"

typedef struct {
    const cgd_view *view;
    cgd_span roots[2]; /* by side; NULL text if no diff shows it */
    bool has_copies;   /* the candidate ran a vendored file of the same name as an edited one */
} cgd_project;

/* `view` must have been set, and have a diff's lines. Clears `wanted` in each of their entries that
 * is of some other project's file. */
void cgd_find_project(cgd_project *project);

/* What follows the root in a path that lies under it; else the whole path. */
cgd_span cgd_path_in_project(const cgd_project *project, cgd_span path);

/* The source file of a function's item, or NULL text. */
cgd_span cgd_file_of(const cgd_view *view, uint32_t function);

/* Whether it has no source, or that is someone else's. */
bool cgd_is_foreign(const cgd_view *view, uint32_t function);

/* For a library's row: the user's function that its change mainly lies under. Else CGD_NONE. */
uint32_t cgd_find_own_caller(const cgd_graph *graph, uint32_t row);

#endif
