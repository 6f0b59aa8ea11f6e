/* Quicker ways to give what records.h takes, for a reader that gives millions of lines. */
#ifndef CGD_STORE_RECORDS_SHORTCUTS_H
#define CGD_STORE_RECORDS_SHORTCUTS_H

#include "store/calls.h"
#include "store/ids.h"
#include "store/records/rows.h"

/* cgd_records_line, which may be the first that the own function has in its own file. The needs
 * must have `lines` or `first_lines`. */
static inline void cgd_records_move(cgd_records *records, uint32_t line, bool is_first)
{
    records->details->line = line;
    if (is_first) {
        records->details->site.line = line;
    } else if (records->needs.seeks_site) {
        cgd_offer_site(records);
    }
}

/* cgd_records_name, for the own function's whole name or bare id, whatever the label's kind and
 * role say. False, with nothing done, unless the name is plain, and only a plain row depends on it.
 */
bool cgd_records_function(cgd_records *records, const cgd_label *label, const cgd_piece *piece);

/* Calls of the own function that need only be kept, in a profile that has a lone column and of
 * which no lines are wanted now. Between the run's begin and its end, give the records nothing
 * else. */
typedef struct {
    cgd_records *records;
    bool is_wanted; /* if not, pass over calls and their callees */
    const cgd_low_ids *ids;
    uint32_t callee_id; /* the latest that was given, or CGD_NONE */
    uint32_t callee;    /* see cgd_item_with_traits */
    uint8_t *list;
    uint32_t *latest;
    uint32_t first;
    uint32_t count;
    uint32_t most; /* `count` if none can be added */
    uint32_t caller;
    uint32_t kind;
    uint32_t added;
} cgd_call_run;

static inline void cgd_call_run_begin(cgd_call_run *run, cgd_records *records)
{
    static const cgd_low_ids none[CGD_NAME_KINDS] = {{NULL, NULL, 0, 0}};
    const cgd_location *const own = &records->places[CGD_OWN];
    const cgd_location *const callee = &records->places[CGD_CALLEE];
    const cgd_store *const store = &records->store;

    *run = (cgd_call_run){.records = records,
                          .is_wanted = records->needs.calls,
                          .ids = store->ids->low != NULL ? store->ids->low : none,
                          .callee_id = CGD_NONE};
    /* No item has had a new number while there are sites, so the guesses at them are right. */
    if (records->has_plain_calls && cgd_keeps_sites(store)) {
        run->callee = cgd_item_with_traits((cgd_reference){callee->of[CGD_FUNCTION], callee->item});
        run->list = store->view.calls[records->needs.side].list;
        run->latest = cgd_latest_calls(store);
        run->first = records->details->first_call;
        run->count = store->view.calls[records->needs.side].count;
        run->most = store->calls->most[records->needs.side];
        run->caller = own->item;
        run->kind = CGD_UNWANTED | (cgd_is_deeper(own) ? CGD_FROM_DEEPER : 0U);
    }
}

/* cgd_records_name, for the bare id of a callee or its object. False, with nothing done, unless
 * that is quick. */
static inline bool cgd_call_run_name(cgd_call_run *run, cgd_name_kind kind, uint32_t id)
{
    if (id >= run->ids[kind].count) {
        return !run->records->needs.names[kind];
    }
    if (kind == CGD_FUNCTION) {
        run->callee_id = id;
        run->callee = run->ids[kind].items[id];
    } else {
        run->records->places[CGD_CALLEE].of[kind] = run->ids[kind].symbols[id];
    }
    return true;
}

/* The figure and cgd_records_call. False, with nothing done, if this call needs more. */
static inline bool cgd_call_run_add(cgd_call_run *run, uint32_t count, uint32_t cost)
{
    if (run->count == run->most || (run->callee & (CGD_UNNAMED | CGD_WANTED)) != 0) {
        return false;
    }
    cgd_symbol *const place = run->records->places[CGD_CALLEE].of;
    const uint32_t callee = run->callee / (CGD_TRAITS + 1U);
    const int64_t costs[] = {cost};
    const cgd_call head = {run->caller,
                           callee << CGD_CALL_KIND_BITS | run->kind |
                               ((run->callee & CGD_DEEPER) != 0 ? CGD_TO_DEEPER : 0U),
                           count};

    run->count =
        cgd_append_call(run->list, run->first, run->count, &run->latest[callee], &head, costs, 1);
    run->added++;
    place[CGD_FILE] = place[CGD_OBJECT] = CGD_NO_SYMBOL;
    return true;
}

static inline void cgd_call_run_end(const cgd_call_run *run)
{
    cgd_records *const records = run->records;

    if (run->callee_id != CGD_NONE) {
        const cgd_reference callee = cgd_low_id(&run->ids[CGD_FUNCTION], run->callee_id);

        records->places[CGD_CALLEE].of[CGD_FUNCTION] = callee.symbol;
        records->places[CGD_CALLEE].item = callee.item;
    }
    if (run->added > 0) {
        records->store.calls->sides[records->needs.side].count = run->count;
        records->store.calls->given[true] += run->added;
    }
}

#endif
