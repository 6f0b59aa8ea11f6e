/* What is done with a call: the graph, the sums of --inclusive and --callers, the Calls event. */
#include "base/keys.h"
#include "config.h"
#include "store/graph/levels.h"
#include "store/records/hints.h"

void cgd_records_keep_calls(cgd_records *records, cgd_graph *graph)
{
    const cgd_options *const options = records->needs.options;

    records->graph = graph;
    graph->ledger = records->ledger;
    graph->keeps_own = cgd_rows_overlap(options) || !cgd_rows_are_functions(options);
    records->needs.names[CGD_FUNCTION] = true;
    records->watches_blocks = graph->keeps_own || cgd_is_gated(options) ||
                              options->limits[CGD_SCOPE_CAUSE].count > 0 || options->snapshot;
}

static bool keeps_calls(const cgd_records *records)
{
    return CGD_WITH_CAUSES && records->graph != NULL && !records->graph->is_gone;
}

void cgd_records_review_calls(cgd_records *records)
{
    records->needs.calls =
        records->counts_calls || keeps_calls(records) || cgd_wants_hints(records);
}

static cgd_symbol or_unknown(cgd_symbol symbol, cgd_name_kind kind)
{
    return symbol != CGD_NO_SYMBOL
               ? symbol
               : cgd_hash_seeded(cgd_span_of("???"), (uint32_t)kind) | CGD_UNNAMED;
}

/* The key of the function's bucket, which need not exist. */
static inline uint64_t function_key(const cgd_records *records, const cgd_place *place)
{
    const cgd_symbol function = place->of[CGD_FUNCTION];

    if ((function & CGD_UNNAMED) == 0 && function != CGD_NO_SYMBOL) {
        return cgd_key_of(function);
    }
    return cgd_row_key(or_unknown(function, CGD_FUNCTION),
                       cgd_rows_are_functions(records->needs.options)
                           ? or_unknown(place->of[CGD_OBJECT], CGD_OBJECT)
                           : CGD_NO_SYMBOL);
}

static uint32_t depth_kind(const cgd_place *place, uint32_t kind)
{
    return (place->of[CGD_FUNCTION] & CGD_DEEPER) != 0 ? kind : 0;
}

void cgd_records_watch_block(cgd_records *records)
{
    const cgd_place *const here = &records->places[CGD_OWN];
    const uint64_t key = function_key(records, here);
    const uint64_t keys[] = {key, key};
    cgd_record *const bucket = cgd_table_find(&records->ledger->ladder.table, key);
    const uint32_t kind = depth_kind(here, CGD_FROM_DEEPER);

    records->graph->marks_depth[records->sides.current] |= kind != 0;
    if (bucket != NULL && records->is_new_block) {
        cgd_note_block(bucket, kind != 0, records->documents);
    }
    records->is_new_block = false;
    if (records->graph->keeps_own) {
        cgd_graph_add(records->graph, records->sides.current, keys, kind | CGD_OWN_COST, 0);
        /* The ledger sees only the cost that is charged to a row. */
        for (size_t at = 0; at < records->ledger->events.count; at++) {
            records->ledger->has_negative |= records->ledger->events.kept[at].value < 0;
        }
    }
}

/* A call straight back to the same level is already in the function's own blocks. */
static bool is_direct_recursion(const cgd_place *here, const cgd_place *callee)
{
    return here->of[CGD_FUNCTION] == callee->of[CGD_FUNCTION] &&
           ((here->of[CGD_FUNCTION] & CGD_UNNAMED) == 0 ||
            here->of[CGD_OBJECT] == callee->of[CGD_OBJECT]);
}

/* By file and function, such a call may go to another row: a namesake's, or out of inlined code. */
static bool recurs_across_files(const cgd_records *records)
{
    const cgd_place *const here = &records->places[CGD_OWN];
    const cgd_place *const callee = &records->places[CGD_CALLEE];

    return cgd_row_kind(records->needs.options) == CGD_BY_FILE_FUNCTION &&
           records->needs.options->inclusive && is_direct_recursion(here, callee) &&
           here->of[CGD_FILE] != callee->of[CGD_FILE];
}

/* An uncounted call counts 1, so that it is seen to be there even if it cost nothing. */
static void keep_call(cgd_records *records, uint64_t count)
{
    const cgd_place *const here = &records->places[CGD_OWN];
    const cgd_place *const callee = &records->places[CGD_CALLEE];
    const uint64_t keys[] = {function_key(records, here), function_key(records, callee)};
    const bool is_counted = count != CGD_COUNT_UNKNOWN;
    uint32_t kind = depth_kind(here, CGD_FROM_DEEPER) | depth_kind(callee, CGD_TO_DEEPER);

    records->graph->marks_depth[records->sides.current] |= kind != 0;
    /* It is then charged, and so may count twice as a deeper level's call to a namesake does. */
    kind |= recurs_across_files(records) ? CGD_FROM_DEEPER : 0U;
    kind |= (callee->of[CGD_FUNCTION] & CGD_WANTED) == 0 ? CGD_UNWANTED : 0U;
    cgd_graph_add(records->graph, records->sides.current, keys,
                  is_counted ? kind : kind | CGD_UNCOUNTED, is_counted ? count : 1);
}

/* These sums may count some cost twice, which compare/overlap.h corrects. */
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
    } else if (is_inclusive ? !is_direct_recursion(here, callee) || recurs_across_files(records)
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
    if (records->needs.options->callers.count > 0) {
        charge_caller(records);
    } else {
        cgd_records_charge(records, CGD_CALLEE);
    }
    if (records->graph != NULL && records->graph->keeps_own) {
        const uint64_t key = function_key(records, &records->places[CGD_CALLEE]);
        const uint64_t keys[] = {key, key};

        cgd_graph_add(records->graph, records->sides.current, keys, CGD_OWN_COST, 0);
    }
}

void cgd_records_call(cgd_records *records, uint64_t count)
{
    cgd_place *const callee = &records->places[CGD_CALLEE];

    if (cgd_wants_hints(records)) {
        cgd_hint_at_callee(records);
    }
    for (size_t kind = CGD_FILE; CGD_WITH_CAUSES && kind <= CGD_OBJECT; kind++) {
        if (callee->of[kind] == CGD_NO_SYMBOL) {
            callee->of[kind] = records->places[CGD_OWN].of[kind];
        }
    }
    if (CGD_WITH_CAUSES && records->graph != NULL) {
        /* Rows have needed all the room, so there will be none for calls. */
        if (records->ledger->ladder.full && keeps_calls(records)) {
            cgd_graph_give_up(records->graph);
        }
        keep_call(records, count);
    }
    if (cgd_rows_overlap(records->needs.options)) {
        charge_caller(records);
    }
    if (CGD_WITH_CAUSES && records->needs.call_counts) {
        count_calls(records, count);
    }
    callee->of[CGD_FILE] = callee->of[CGD_OBJECT] = CGD_NO_SYMBOL;
}
