/* What is done with a call: it is kept, it hints at its callee, and it may count in a row. */
#include "base/arith.h"
#include "base/keys.h"
#include "store/ids.h"
#include "store/rank.h"
#include "store/records/allocs.h"
#include "store/records/rows.h"

/* A hint is for a function that may be huge: about 1/2048 of the cost so far, and no trifle. */
#define HINTED_SHARE_BITS 11U
#define TRIFLE 63

void cgd_records_expect_calls(cgd_records *records)
{
    cgd_current_source(records)->has_calls = true;
}

void cgd_records_expect_stacks(cgd_records *records)
{
    cgd_current_source(records)->has_stacks = true;
}

void cgd_records_lose_calls(cgd_records *records, bool lacks_room)
{
    cgd_view *const view = &records->store.view;

    if (lacks_room && records->needs.call_counts) {
        cgd_fail(records->fault, CGD_TOO_BIG,
                 "a stack is too deep to follow its calls; raise --memory, or drop that event");
    }
    if (cgd_has_details(records)) {
        view->losses.lacks_calls = records->details->lacks_calls[records->needs.side] = true;
        view->losses.lacks_room |= lacks_room;
    }
    if (view->tree != NULL) {
        view->tree->has_lost = true;
    }
}

/* Tells a full block which names are about to matter. */
static void hint_at_callee(cgd_records *records)
{
    cgd_store *const store = &records->store;
    const int64_t cost = store->view.events.values[store->view.events.lead];
    const uint32_t rank = cost > TRIFLE ? cgd_bit_length((uint64_t)cost) : 0;

    if (rank == 0 || rank + HINTED_SHARE_BITS < cgd_rank_of_profile(store)) {
        return;
    }
    const cgd_symbol callee = records->places[CGD_CALLEE].of[CGD_FUNCTION];
    const uint32_t number = cgd_find_item(&store->view, cgd_key_of(callee));

    if (number != CGD_NONE && cgd_has_hints(store)) {
        cgd_item *const item = cgd_item_in(store, number);

        if ((int32_t)rank > item->tally && !cgd_is_seen(item, records->needs.side)) {
            item->tally = (int16_t)rank;
        }
    }
    if (CGD_WITH_TEXT) {
        cgd_ids_hint(store->ids, callee, rank);
    }
}

/* A call straight back to the same level is already in the function's own blocks. */
static bool is_direct_recursion(const cgd_location *here, const cgd_location *callee)
{
    return here->of[CGD_FUNCTION] == callee->of[CGD_FUNCTION] &&
           ((here->of[CGD_FUNCTION] & CGD_UNNAMED) == 0 ||
            here->of[CGD_OBJECT] == callee->of[CGD_OBJECT]);
}

/* By file and function, such a call may go to another row: a namesake's, or out of inlined code. */
static bool recurs_across_files(const cgd_records *records)
{
    const cgd_location *const here = &records->places[CGD_OWN];
    const cgd_location *const callee = &records->places[CGD_CALLEE];

    return cgd_row_kind(records->needs.options) == CGD_BY_FILE_FUNCTION &&
           records->needs.options->inclusive && is_direct_recursion(here, callee) &&
           here->of[CGD_FILE] != callee->of[CGD_FILE];
}

/* A call across files is charged to its caller, and so may count twice, as a deeper level's call to
 * a namesake does. An uncounted call counts 1, so that it is there even if it cost nothing. */
static void take_call(cgd_records *records, uint64_t count)
{
    const bool is_deeper = cgd_is_deeper(&records->places[CGD_OWN]);
    const cgd_symbol callee = records->places[CGD_CALLEE].of[CGD_FUNCTION];
    const uint32_t kind = (is_deeper || recurs_across_files(records) ? CGD_FROM_DEEPER : 0U) |
                          ((callee & CGD_DEEPER) != 0 ? CGD_TO_DEEPER : 0U) |
                          ((callee & CGD_WANTED) == 0 ? CGD_UNWANTED : 0U) |
                          (count == CGD_COUNT_UNKNOWN ? CGD_UNCOUNTED : 0U);
    const uint64_t kept_count = count == CGD_COUNT_UNKNOWN ? 1 : count;
    const uint32_t target = cgd_keep_call(records, CGD_OWN, CGD_CALLEE, kind, kept_count);

    cgd_current_source(records)->marks_depth |= is_deeper;
    if (records->needs.lines) {
        cgd_charge_line(records, target, kept_count);
    }
}

/* These sums may count some cost twice, which analysis corrects. */
static void charge_caller(cgd_records *records)
{
    const cgd_location *const here = &records->places[CGD_OWN];
    const cgd_location *const callee = &records->places[CGD_CALLEE];
    const bool is_inclusive = records->needs.options->inclusive;

    if (is_inclusive && cgd_is_deeper(here)) {
        return;
    }
    if (callee->of[CGD_FUNCTION] == CGD_LOST_SYMBOL) {
        cgd_charge_item(records, NULL);
    } else if (is_inclusive ? !is_direct_recursion(here, callee) || recurs_across_files(records)
                            : (callee->of[CGD_FUNCTION] & CGD_WANTED) != 0) {
        cgd_charge_place(records, CGD_OWN);
    }
}

/* --callers shows the counts only where there are some. */
static void do_without_count(const cgd_records *records)
{
    const cgd_events *const events = &records->store.view.events;

    for (cgd_event *event = events->kept; event < events->kept + events->count; event++) {
        event->absent = event->absent || event->counts_calls;
        if (event->counts_calls && !event->optional) {
            cgd_fail_with(records->fault, CGD_DAMAGED,
                          "a call has no count, which % needs; check the file, or drop that event",
                          &event->name);
        }
    }
}

/* Makes the count a figure in that column, and charges it as the own cost of one end of the call.
 */
static void charge_count(cgd_records *records, size_t column, uint64_t count, cgd_role role)
{
    cgd_records_clear(records);
    cgd_records_figure(records, column, count, false);
    cgd_charge_totals(records);
    if (records->needs.options->callers.count > 0) {
        charge_caller(records);
    } else {
        cgd_charge_place(records, role);
    }
    if (records->store.view.keeps_own) {
        cgd_charge_own_cost(records, role);
    }
}

static void count_calls(cgd_records *records, uint64_t count)
{
    const uint64_t allocs = records->allocators != NULL ? cgd_allocs_in_calls(records, count) : 0;

    if (cgd_events_use(&records->store.view.events, CGD_CALLS_COLUMN)) {
        charge_count(records, CGD_CALLS_COLUMN, count, CGD_CALLEE);
    }
    if (allocs > 0) {
        charge_count(records, CGD_ALLOCS_COLUMN, allocs, CGD_OWN);
        if (records->needs.lines) {
            cgd_charge_line(records, CGD_NONE, 0);
        }
    }
}

void cgd_settle_allocs(cgd_records *records)
{
    uint32_t cursor = 0;

    for (uint64_t count = 0; records->allocators != NULL && cgd_ok(records->fault) &&
                             (count = cgd_allocs_of_relay(records, &cursor)) > 0;) {
        charge_count(records, CGD_ALLOCS_COLUMN, count, CGD_OWN);
    }
}

void cgd_records_call(cgd_records *records, uint64_t count)
{
    cgd_location *const callee = &records->places[CGD_CALLEE];

    if (cgd_wants_hints(records)) {
        hint_at_callee(records);
    }
    for (size_t kind = CGD_FILE; CGD_WITH_CAUSES && kind <= CGD_OBJECT; kind++) {
        if (callee->of[kind] == CGD_NO_SYMBOL) {
            callee->of[kind] = records->places[CGD_OWN].of[kind];
        }
    }
    if (cgd_has_details(records)) {
        take_call(records, count);
    }
    if (cgd_rows_overlap(records->needs.options)) {
        charge_caller(records);
    }
    if (CGD_WITH_CAUSES && records->needs.call_counts) {
        if (count == CGD_COUNT_UNKNOWN) {
            do_without_count(records);
        } else {
            count_calls(records, count);
        }
    }
    callee->of[CGD_FILE] = callee->of[CGD_OBJECT] = CGD_NO_SYMBOL;
    cgd_records_line(records, 0);
}
