/* What is given up when the table is full, least valuable first, and why the answer stays true.
 *
 * 1. Names: first all but their short forms, then those too. No figure changes.
 * 2. Figures, which are buckets and compression ids, ranked together.
 *    - A bucket's costs are added to the spill counters that its hash picks. A bucket made
 *      afterwards is flagged late on each side whose counters are then above 0, and a late bucket's
 *      slack is its counter's final value.
 *    - Cost under a forgotten id is summed as lost, and added to every slack.
 *
 * Each unit of a function's cost is thus in its bucket, in its own spill counter, or lost. Costs
 * are never negative here (that is refused), so the figure is a lower bound and counters only grow,
 * which makes figure + counter + lost an upper bound. A bucket that is not late has never been
 * folded, since folding always leaves a counter above 0. Totals are kept apart, and stay exact.
 *
 * Each squeeze frees a fixed share of the table in a few passes, so time is linear. */
#ifndef CGD_STORE_LADDER_H
#define CGD_STORE_LADDER_H

#include "names/symbol.h"
#include "store/events.h"
#include "store/table.h"

/* A rank is the bit length of a cost, or half that in the smallest build, whose block cannot spare
 * a long tally. The top one is for names that are in use. */
#define CGD_BITS_PER_RANK (CGD_WITH_TEXT || CGD_WITH_VALGRIND ? 1U : 2U)
#define CGD_TOP_RANK (63U / CGD_BITS_PER_RANK)

typedef enum { CGD_WHOLE_NAMES, CGD_NAMES, CGD_FIGURES } cgd_rung;

typedef struct {
    cgd_symbol of[CGD_NAME_KINDS];
} cgd_place;

typedef struct {
    cgd_table table;
    cgd_events *events;
    const cgd_place *in_use; /* two places, a function's and its callee's, whose names must stay */
    int64_t *spill;  /* each slot is laid out like a bucket's costs; untouched until `folding` */
    uint64_t demand; /* no less than the bytes that a table with no losses would take */
    size_t least_capacity;
    uint32_t id_bytes; /* what ids would take, had none gone since they were last all removed */
    uint32_t reprieve; /* names to turn away before name_floor lapses */
    uint8_t spill_bits;
    uint8_t name_floor;     /* names of a lower rank were given up in the last squeeze */
    uint8_t figure_floor;   /* and so were such buckets */
    uint8_t folded_rank[2]; /* of the largest lead cost that was folded, by side */
    bool full;              /* something has been given up */
    bool folding;
    bool forgetting; /* ids of the current profile have been given up */
    bool has_ids;
    bool charges_calls; /* rows hold the costs of calls, so any id may be wanted again */
    bool counts_pieces; /* which tally the buckets have */
    uint32_t
        bytes_by_rank[CGD_TOP_RANK + 1]; /* a squeeze's tally, too large for the stack budget */
} cgd_ladder;

/* Takes the spill counters from the arena, and the rest for the table. False if that is too little.
 * `events` and `in_use` must have been set. */
bool cgd_ladder_lay_out(cgd_ladder *ladder, cgd_arena *arena, size_t longest_name);

/* Takes memory from the table for good; NULL if it cannot spare that much. */
void *cgd_ladder_cede(cgd_ladder *ladder, size_t size);

static inline bool cgd_ladder_has_hints(const cgd_ladder *ladder)
{
    return CGD_WITH_VALGRIND && !(CGD_WITH_TEXT && ladder->counts_pieces);
}

/* A hint is the bit length of the cost that a name may yet turn out to have on this side. */
void cgd_ladder_hint(cgd_ladder *ladder, cgd_symbol symbol, cgd_side side, uint32_t hint);

/* Makes room for a record. Any record may move, lose its name or go. */
void cgd_ladder_make_room(cgd_ladder *ladder, size_t size);

/* Called when a bucket has been given a cost and the table has been full. Gives it up if it is half
 * a row, or if it is the latest record and the next squeeze would, which costs far less. */
void cgd_ladder_review(cgd_ladder *ladder, cgd_record *bucket);

/* The spill counters for a key, once `folding` has begun. */
int64_t *cgd_ladder_spill(const cgd_ladder *ladder, uint64_t key);

/* The bytes that it took and never needed. */
size_t cgd_ladder_idle(const cgd_ladder *ladder);

/* ---- In rank.c ---- */

/* The record's rank on this rung, where giving it up frees `size` bytes; below CGD_TOP_RANK. */
uint32_t cgd_rank_on(const cgd_ladder *ladder, cgd_record *record, cgd_rung rung, size_t size);

/* The rank of all that the costlier side has been charged so far. */
uint32_t cgd_rank_of_profile(const cgd_ladder *ladder);

/* Whether the bucket has a cost on one side only, which may well equal what was folded on the
 * other. Its row would show all of that cost as a change, and stand above true ones. */
bool cgd_is_half_a_row(const cgd_ladder *ladder, cgd_record *bucket);

#endif
