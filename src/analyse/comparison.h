/* Turns the sealed store into a result. */
#ifndef CGD_ANALYSE_COMPARISON_H
#define CGD_ANALYSE_COMPARISON_H

#include "analyse/edits/edits.h"
#include "analyse/flame.h"
#include "analyse/line_rows.h"
#include "analyse/verdicts.h"

/* What only a build with calls has. */
typedef struct {
    cgd_rows functions; /* with their own costs, whatever the rows are */
    cgd_graph *graph;   /* NULL if no calls were kept */
    cgd_causes causes;
} cgd_findings;

typedef struct {
    cgd_summary summary;
    cgd_notes notes;
    cgd_fault *fault;
    cgd_arena room;    /* what is still free */
    uint32_t *numbers; /* one for each item: scratch, until the listing takes them */
    cgd_rows rows;
    cgd_listing listing;
    cgd_judge judge;
    cgd_findings *findings; /* the owner gives this, all zero, before cgd_compare */
    cgd_focus *focus;       /* these are NULL unless they were asked for */
    cgd_flame *flame;
    cgd_line_rows *lines;
    cgd_edits *edits;
} cgd_comparison;

/* The struct must be all zero. Any patterns take their memory from the arena. */
void cgd_comparison_init(cgd_comparison *comparison, const cgd_options *options, size_t block_size,
                         cgd_arena *arena, cgd_fault *fault);

/* `needs` must be all zero. The view need not be sealed yet. */
void cgd_comparison_needs(const cgd_comparison *comparison, const cgd_view *view,
                          cgd_room_needs *needs);

/* Checks that the sides can be compared, and finds all that the options ask for. */
void cgd_compare(cgd_comparison *comparison, const cgd_view *view, cgd_arena room);

/* As cgd_note_at. */
bool cgd_comparison_note(const cgd_comparison *comparison, size_t index, cgd_note *note);

#endif
