/* What is done with a call: --inclusive, --callers, the Calls event, and the hints that tell the
 * ladder which names are about to matter. */
#include "base/arith.h"
#include "config.h"
#include "options/rows.h"
#include "records/state.h"

/* A hint is for a function that may be huge: 1/2048 of the cost so far, and no trifle. */
#define HINTED_SHARE_BITS 11U
#define TRIFLE 63U

/* A roomy block wants none until it is half full. */
static bool wants_hints(const cgd_records *records)
{
    const cgd_table *const table = &records->ledger->ladder.table;

    return CGD_WITH_READERS && records->ledger->ladder.has_ids &&
           (!records->is_roomy || table->peak > table->capacity / 2);
}

void cgd_records_review_calls(cgd_records *records)
{
    records->needs.calls = records->counts_calls || wants_hints(records);
}

static void hint_at_callee(cgd_records *records)
{
    cgd_ledger *const ledger = records->ledger;
    const cgd_event *const lead = &ledger->events.kept[ledger->events.lead];
    const int64_t mass = lead->sides[lead->sides[CGD_CAND].mass > lead->sides[CGD_BASE].mass].mass;
    const uint64_t cost = cgd_magnitude(lead->value);

    if (cost >= ((uint64_t)mass >> HINTED_SHARE_BITS) + TRIFLE) {
        cgd_ladder_hint(&ledger->ladder, records->places[CGD_CALLEE].of[CGD_FUNCTION],
                        records->sides.current, cgd_bit_length(cost));
    }
}

/* A call straight back to the same level is already in the function's own blocks. */
static bool is_direct_recursion(const cgd_place *here, const cgd_place *callee)
{
    return here->of[CGD_FUNCTION] == callee->of[CGD_FUNCTION] &&
           ((here->of[CGD_FUNCTION] & CGD_UNNAMED) == 0 ||
            here->of[CGD_OBJECT] == callee->of[CGD_OBJECT]);
}

static void charge_caller(cgd_records *records)
{
    const cgd_place *const here = &records->places[CGD_OWN];
    const cgd_place *const callee = &records->places[CGD_CALLEE];
    const bool is_inclusive = records->needs.options->inclusive;

    if (is_inclusive && (here->of[CGD_FUNCTION] & CGD_DEEPER) != 0) {
        return;
    }
    if (callee->of[CGD_FUNCTION] == CGD_LOST_SYMBOL) {
        cgd_ledger_charge(records->ledger, records->sides.current, CGD_LOST_SYMBOL, CGD_NO_SYMBOL);
    } else if (is_inclusive ? !is_direct_recursion(here, callee)
                            : (callee->of[CGD_FUNCTION] & CGD_WANTED) != 0) {
        cgd_records_charge(records, CGD_OWN);
    }
}

/* --callers shows the counts only where there are some. */
static void do_without_count(const cgd_records *records)
{
    const cgd_events *const events = &records->ledger->events;

    for (size_t at = 0; at < events->term_count; at++) {
        cgd_event *const event = &events->kept[events->terms[at].event];

        event->absent = event->absent || events->terms[at].column == CGD_CALLS_COLUMN;
        if (event->absent && !event->optional) {
            cgd_fail(records->fault, CGD_DAMAGED,
                     "a call has no count, which Calls needs; check the file, or drop that event");
        }
    }
}

static void count_calls(cgd_records *records, uint64_t count)
{
    if (count == CGD_COUNT_UNKNOWN) {
        do_without_count(records);
        return;
    }
    cgd_records_clear(records);
    cgd_records_figure(records, CGD_CALLS_COLUMN, count, false);
    cgd_ledger_count(records->ledger, records->sides.current);
    if (records->needs.options->callers != NULL) {
        charge_caller(records);
    } else {
        cgd_records_charge(records, CGD_CALLEE);
    }
}

void cgd_records_call(cgd_records *records, uint64_t count)
{
    cgd_place *const callee = &records->places[CGD_CALLEE];

    if (wants_hints(records)) {
        hint_at_callee(records);
    }
    if (CGD_WITH_QUERIES && records->counts_calls) {
        for (size_t kind = CGD_FILE; kind <= CGD_OBJECT; kind++) {
            if (callee->of[kind] == CGD_NO_SYMBOL) {
                callee->of[kind] = records->places[CGD_OWN].of[kind];
            }
        }
        if (cgd_rows_overlap(records->needs.options)) {
            charge_caller(records);
        }
        if (records->needs.call_counts) {
            count_calls(records, count);
        }
    }
    callee->of[CGD_FILE] = callee->of[CGD_OBJECT] = CGD_NO_SYMBOL;
}
