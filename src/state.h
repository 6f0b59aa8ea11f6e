/* All that a comparison keeps, at the start of the caller's block, in the order of the data flow:
 * input -> read -> names -> table -> compare -> write. Each part belongs to its own module. */
#ifndef CGD_STATE_H
#define CGD_STATE_H

#include "base/arena.h"
#include "cgdelta.h"
#include "compare/rows.h"
#include "config.h"
#include "input/decode.h"
#include "input/lines.h"
#include "input/margin.h"
#include "names/name.h"
#include "read/profile.h"
#include "read/reader.h"
#include "read/report.h"
#include "read/sides.h"
#include "table/events.h"
#include "table/ids.h"
#include "table/ladder.h"
#include "table/ledger.h"
#include "table/table.h"

typedef enum { CGD_BETWEEN_INPUTS, CGD_IN_INPUT, CGD_FINISHED } cgd_phase;

/* What a report must mention. Notes that come in twos are for the base, then the candidate. */
typedef enum {
    CGD_NOTE_CUT_OFF,
    CGD_NOTE_DIFF_CUT_OFF,
    CGD_NOTE_STOPS_EARLY,
    CGD_NOTE_STATED_TOTAL = CGD_NOTE_STOPS_EARLY + 2,
    CGD_NOTE_NOT_TERMINATED = CGD_NOTE_STATED_TOTAL + 2,
    CGD_NOTE_UNNAMED_ID = CGD_NOTE_NOT_TERMINATED + 2,
    CGD_NOTE_TOOLS = CGD_NOTE_UNNAMED_ID + 2,
    CGD_NOTE_CACHES,
    CGD_NOTE_EVENTS,
    CGD_NOTE_CYCLES,
    CGD_NOTE_NO_LIMIT,
    CGD_NOTE_MEMORY
} cgd_note;

struct cgd {
    const cgd_options *options;
    cgd_phase phase;
    bool has_wide_lanes;
    uint32_t notes; /* a bit for each cgd_note */
    cgd_error error;
    cgd_arena arena; /* what is left of the block; the table takes it all */
    cgd_events events;
    cgd_reader reader;
    cgd_report report;
    cgd_profile profile;
    cgd_ledger ledger;
    cgd_table table;
    cgd_ids ids;
    cgd_ladder ladder;
    cgd_lines lines;
    cgd_margin margin;
    cgd_decoder decoder;
    cgd_sides sides;
    cgd_namer namer;
    cgd_rows rows;
    cgd_summary summary;
};

static inline bool cgd_ok(const cgd *d)
{
    return d->error.status == CGD_OK;
}

static inline void cgd_add_note(cgd *d, uint32_t note)
{
    d->notes |= 1U << note;
}

/* Such a block seldom fills, so it trades some room for speed. */
static inline bool cgd_is_roomy(const cgd *d)
{
    return d->summary.memory_cap >= 8U << 20;
}

/* Whether rows hold the costs of calls, which overlap, so that they do not sum to the total. */
static inline bool cgd_rows_overlap(const cgd *d)
{
    return CGD_WITH_QUERIES && (d->options->inclusive || d->options->callers != NULL);
}

#endif
