/* Quicker ways to give what records.h takes, for a reader that gives millions of lines. */
#ifndef CGD_STORE_RECORDS_SHORTCUTS_H
#define CGD_STORE_RECORDS_SHORTCUTS_H

#include "store/calls.h"
#include "store/records/state.h"

/* cgd_records_line, which may be the first that the own function has in its own file. The needs
 * must have `lines` or `first_lines`. */
static inline void cgd_records_move(cgd_records *records, uint32_t line, bool is_first)
{
    records->details->line = line;
    if (is_first) {
        records->details->site.line = line;
    }
}

/* cgd_records_name, for a callee's bare id. False, with nothing done, unless that is quick. */
static inline bool cgd_records_low_callee(cgd_records *records, cgd_name_kind kind, uint32_t id)
{
    const cgd_low_ids *const low = records->store.ids->low;

    if (low == NULL || id >= low[kind].count) {
        return !records->needs.names[kind];
    }
    records->places[CGD_CALLEE].of[kind] = low[kind].names[id].symbol;
    if (kind == CGD_FUNCTION) {
        records->places[CGD_CALLEE].item = low[kind].names[id].item;
    }
    return true;
}

/* Calls of the own function that need only be kept. Between the run's begin and its end, give the
 * records nothing but what is in this file. */
typedef struct {
    uint8_t *list;
    uint32_t *latest;
    uint32_t count;
    uint32_t most; /* 0 if none can be added */
    uint32_t caller;
    uint32_t kind;
    uint32_t added;
} cgd_call_run;

/* `is_lone` says that the needs have a lone column, and that no lines are wanted now. */
static inline void cgd_call_run_begin(cgd_call_run *run, const cgd_records *records, bool is_lone)
{
    const cgd_location *const own = &records->places[CGD_OWN];
    const cgd_store *const store = &records->store;

    *run = (cgd_call_run){.most = 0};
    /* No item has had a new number while there are sites, so the guesses at them are right. */
    if (is_lone && records->has_plain_calls && cgd_keeps_sites(store)) {
        run->list = store->view.calls[records->needs.side].list;
        run->latest = cgd_latest_calls(store);
        run->count = store->view.calls[records->needs.side].count;
        run->most = store->calls->most[records->needs.side];
        run->caller = own->item;
        run->kind =
            CGD_UNWANTED | ((own->of[CGD_FUNCTION] & CGD_DEEPER) != 0 ? CGD_FROM_DEEPER : 0U);
    }
}

/* The figure and cgd_records_call. False, with nothing done, if this call needs more. */
static inline bool cgd_call_run_add(cgd_call_run *run, cgd_records *records, uint64_t count,
                                    uint32_t cost)
{
    cgd_location *const callee = &records->places[CGD_CALLEE];
    const uint32_t traits = (uint32_t)callee->of[CGD_FUNCTION];

    if (run->count == run->most || callee->item == CGD_NONE ||
        (traits & (CGD_UNNAMED | CGD_WANTED)) != 0) {
        return false;
    }
    const cgd_call head = {run->caller,
                           callee->item << CGD_CALL_KIND_BITS | run->kind |
                               ((traits & CGD_DEEPER) != 0 ? CGD_TO_DEEPER : 0U),
                           count};
    const int64_t costs[] = {cost};

    run->count = cgd_append_call(run->list, run->count, run->latest, &head, costs, 1);
    run->added++;
    callee->of[CGD_FILE] = callee->of[CGD_OBJECT] = CGD_NO_SYMBOL;
    return true;
}

static inline void cgd_call_run_end(const cgd_call_run *run, cgd_records *records)
{
    if (run->added > 0) {
        records->store.calls->sides[records->needs.side].count = run->count;
        records->store.calls->given[true] += run->added;
    }
}

#endif
