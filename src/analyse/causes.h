/* The functions in order of the change that they caused, and how each came by it. A cgd_cause's
 * `item` is its row's number. */
#ifndef CGD_ANALYSE_CAUSES_H
#define CGD_ANALYSE_CAUSES_H

#include "analyse/blame.h"
#include "analyse/doubt.h"
#include "analyse/listing.h"
#include "analyse/path.h"

/* What has been worked out for the causes that were asked about last. */
typedef struct {
    cgd_path path;
    uint32_t caller; /* of these flows */
    cgd_rank_list flows;
} cgd_latest_cause;

/* Until they are traced, each function is the cause of its own judged change. */
typedef struct {
    const cgd_rows *rows;   /* functions, with their own costs */
    const cgd_focus *focus; /* or NULL */
    cgd_listing *listing;
    const cgd_graph *graph; /* NULL unless they are traced */
    cgd_blame blame;
    cgd_rank_list list;
    uint32_t leader; /* a rise that comes first though a fall is larger; or CGD_NONE */
    cgd_latest_cause *latest;
    bool lacks_room;  /* for some calls, or for their flows */
    bool is_in_doubt; /* all the calls, in ample memory, might give other shares */
    /* If so, by event and side: the largest fall, or rise, that any share could be. */
    int64_t *most_share;
} cgd_causes;

/* The first three fields must have been set, and `most_share`. `graph` is NULL if no calls were
 * kept; else the room must have a cgd_latest_cause, a number for each row, and what blame.h asks
 * for. Sets what the summary says of causes. */
void cgd_trace_causes(cgd_causes *causes, const cgd_graph *graph, cgd_arena *room,
                      cgd_summary *summary);

/* These two are for any row, traced or not. */
int64_t cgd_causes_held(const cgd_causes *causes, uint32_t row, size_t event);
void cgd_causes_describe(const cgd_causes *causes, uint32_t row, cgd_cause *cause);

/* As cgd_cause_at and its kin in cgdelta.h. */
bool cgd_causes_get(cgd_causes *causes, size_t index, cgd_cause *cause);
bool cgd_causes_through(const cgd_causes *causes, const cgd_cause *cause, size_t index,
                        cgd_cause *callee);
bool cgd_causes_path(cgd_causes *causes, const cgd_cause *cause, size_t index, cgd_row *frame);
void cgd_causes_share(const cgd_causes *causes, const cgd_cause *cause, size_t event,
                      cgd_share *share);
size_t cgd_causes_hidden(cgd_causes *causes, size_t shown, size_t event, int64_t *delta);

#endif
