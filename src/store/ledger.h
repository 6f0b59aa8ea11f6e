/* The books: what each row has cost on each side, and what was given up to keep them in the block.
 * It knows symbols and figures, and nothing of where they came from. */
#ifndef CGD_STORE_LEDGER_H
#define CGD_STORE_LEDGER_H

#include "base/notes.h"
#include "names/name.h"
#include "store/ids.h"

/* The name buffer is this share of the block, within these bounds; but no more than a twentieth. */
#define CGD_BLOCK_PER_NAME_BYTE 64U
#define CGD_SHORTEST_NAME_BUFFER 256U
#define CGD_LONGEST_NAME 32768U

/* A count of pieces that ran out of bits. */
#define CGD_MANY_PIECES 511

/* How a side's rows are listed. Counts of pieces can be compared only within one layout. */
typedef enum {
    CGD_LAYOUT_RAW = 1,
    CGD_LAYOUT_PIECES = 2, /* a report's file-and-function pieces */
    CGD_LAYOUT_SUMS = 4    /* a nested report's sums for a file or a function */
} cgd_layout;

/* What is known of a side as a whole. */
typedef struct {
    uint64_t samples; /* of the lead event, if its costs are their summed periods; else 0 */
    uint8_t layouts;  /* of its documents; 0 for none */
    bool has_costs;
    bool has_calls;
    bool has_origin;
} cgd_source;

typedef struct {
    const cgd_options *options;
    cgd_fault *fault;
    cgd_events events;
    cgd_ids ids;
    cgd_notes notes;
    cgd_source sources[2];
    cgd_origin *origins; /* by side; NULL if no input had one */
    char *scratch;       /* for joining names; it may serve another end between calls */
    size_t name_capacity;
    size_t longest_name; /* of those that had to be shortened */
    bool is_diff;        /* the candidate's costs are the changes, and there is no base */
    bool is_exact;       /* all cost is in rows; known once the input has ended */
    bool has_raw_names;  /* a name was too long to be demangled */
    bool has_negative;   /* some cost was below 0 */
    cgd_ladder ladder;
} cgd_ledger;

/* The struct must be all zero. `in_use` is as for cgd_ladder. The fault's buffer also
 * serves for names. */
void cgd_ledger_init(cgd_ledger *ledger, const cgd_options *options, const cgd_place *in_use,
                     cgd_fault *fault);

/* Settles the events, from `events.recorded`, and takes all of the arena. A roomy block seldom
 * fills, so it trades some room for speed. */
void cgd_ledger_lay_out(cgd_ledger *ledger, cgd_arena *arena, bool is_roomy);

static inline bool cgd_ledger_is_laid_out(const cgd_ledger *ledger)
{
    return ledger->ladder.table.start != NULL;
}

/* A row is one name, with CGD_NO_SYMBOL for `second`, or two joined. */
static inline uint64_t cgd_row_key(cgd_symbol first, cgd_symbol second)
{
    return cgd_key_of(
        second == CGD_NO_SYMBOL ? first : cgd_hash_pair(cgd_key_of(first), cgd_key_of(second)));
}

void cgd_ledger_keep_name(cgd_ledger *ledger, const cgd_name *name);

/* Adds each event's `value` to the side's total. */
void cgd_ledger_count(cgd_ledger *ledger, cgd_side side);

/* Adds each event's `value` to a row. If either name is CGD_LOST_SYMBOL, the cost could be any
 * row's. */
void cgd_ledger_charge(cgd_ledger *ledger, cgd_side side, cgd_symbol first, cgd_symbol second);

/* `pieces` is how many more the candidate's report lists than the base's. */
void cgd_add_pieces(cgd_record *bucket, int32_t more);

/* Takes out the events that "all" asked for and an input lacked. Nothing may be charged after. */
void cgd_ledger_seal(cgd_ledger *ledger);

/* The bytes that it took and never needed. */
size_t cgd_ledger_idle(const cgd_ledger *ledger);

#endif
