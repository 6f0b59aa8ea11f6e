#include "compare/finish.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "compare/gate.h"
#include "failure.h"
#include "options/limit.h"
#include "state.h"

#define CUT_OFF_NOTES (1U << CGD_NOTE_CUT_OFF | 1U << CGD_NOTE_DIFF_CUT_OFF)

static void check_sides(cgd *d)
{
    const cgd_sides *const sides = &d->sides;
    const bool is_alone = sides->is_diff || (CGD_WITH_CI && d->options->snapshot);

    if (sides->layouts[CGD_CAND] == 0 || (sides->layouts[CGD_BASE] == 0) != is_alone) {
        cgd_fail(d, CGD_MISMATCH,
                 "only one side was found; give a base and a candidate, or a ready-made diff");
    }
    if ((cgd_rows_overlap(d) || d->events.counts_calls) &&
        !(sides->has_calls[CGD_CAND] && (is_alone || sides->has_calls[CGD_BASE]))) {
        cgd_fail(d, CGD_UNSUPPORTED,
                 "a side has no call data, which Calls, --inclusive and --callers need; profile "
                 "with callgrind");
    }
}

/* Takes out the events that "all" asked for and an input lacked. */
static void drop_absent_events(cgd *d)
{
    cgd_events *const events = &d->events;

    for (size_t at = events->count; at-- > 0;) {
        if (!events->kept[at].absent) {
            continue;
        }
        const size_t after = --events->count - at;

        events->asked--;
        events->lead -= events->lead > at;
        memmove(&events->kept[at], &events->kept[at + 1], after * sizeof(cgd_event));
        for (cgd_record *record = NULL; (record = cgd_table_next(&d->table, record)) != NULL;) {
            if (!cgd_is_id(record)) {
                int64_t *const costs = cgd_costs(record) + 2 * at;

                memmove(costs, costs + 2, after * 2 * sizeof *costs);
            }
        }
    }
    if (events->count == 0) {
        cgd_fail(d, CGD_MISMATCH, "no event is in every input; profile them the same way");
    }
}

/* Gives whether all cost is in rows. */
static bool check_books(cgd *d)
{
    bool complete = !d->ladder.folding;

    for (size_t at = 0; at < d->events.count; at++) {
        const cgd_books *const base = &d->events.kept[at].sides[CGD_BASE];
        const cgd_books *const cand = &d->events.kept[at].sides[CGD_CAND];
        int64_t delta = cand->total;
        int64_t omitted = cand->omitted;
        int64_t mass = d->ledger.negative ? cand->mass : 0;

        if (!cgd_add(&delta, -base->total) || !cgd_add(&omitted, -base->omitted) ||
            !cgd_add(&mass, base->mass)) {
            cgd_fail_overflow(d);
        }
        complete = complete && base->lost == 0 && cand->lost == 0;
    }
    d->ladder.gave_up_figures = d->ladder.full && !complete;
    if (d->ledger.negative && d->ladder.gave_up_figures) {
        cgd_fail(d, CGD_TOO_BIG, "negative costs cannot be bounded in this memory; raise --memory");
    }
    return complete;
}

static void compare_origins(cgd *d)
{
    const cgd_origin *const origins = d->sides.origins;

    if (d->sides.layouts[CGD_BASE] == 0) {
        return;
    }
    if (!cgd_is(cgd_span_of(origins[CGD_BASE].creator), origins[CGD_CAND].creator)) {
        cgd_add_note(d, CGD_NOTE_TOOLS);
    }
    if (origins[CGD_BASE].caches != origins[CGD_CAND].caches) {
        cgd_add_note(d, CGD_NOTE_CACHES);
    }
}

static void summarize(cgd *d)
{
    cgd_summary *const summary = &d->summary;
    cgd_limit limit = {0};

    summary->memory_full = d->ladder.full || d->rows.has_untried_pairs;
    summary->memory_used = (size_t)(d->table.start - (uint8_t *)d) + d->table.peak -
                           d->namer.capacity - d->lines.capacity -
                           (d->ids.capacity - d->ids.peak) * sizeof(cgd_symbol) -
                           (d->ladder.folding ? 0 : d->table.cost_size << d->ladder.spill_bits);
    if (summary->memory_full || d->namer.longest > 0) {
        cgd_add_note(d, CGD_NOTE_MEMORY);
    }
    if (CGD_WITH_CI && cgd_has_limits(d->options) && !cgd_next_limit(d->options, &limit)) {
        cgd_add_note(d, CGD_NOTE_NO_LIMIT);
    }
    for (uint32_t notes = d->notes; notes != 0; notes &= notes - 1) {
        summary->note_count++;
    }
    if (CGD_WITH_CI) {
        cgd_judge(d);
    }
}

void cgd_compare(cgd *d)
{
    cgd_summary *const summary = &d->summary;

    check_sides(d);
    if (!cgd_ok(d)) {
        return;
    }
    summary->exact = check_books(d) && (d->notes & CUT_OFF_NOTES) == 0;
    if (d->options->exact && !summary->exact) {
        cgd_fail(d, CGD_INEXACT,
                 (d->notes & CUT_OFF_NOTES) != 0 || !d->ladder.full
                     ? "a report leaves some cost out; give the raw profiles, or drop --exact"
                     : "only bounds fit in this memory; raise --memory, or drop --exact");
    }
    drop_absent_events(d);
    if (!cgd_ok(d)) {
        return;
    }
    summary->event_count = d->events.asked;
    summary->lead_event = d->events.lead;
    summary->is_diff = d->sides.is_diff;
    compare_origins(d);
    cgd_rows_build(d);
    summarize(d);
}

const cgd_summary *cgd_result(const cgd *d)
{
    return &d->summary;
}
