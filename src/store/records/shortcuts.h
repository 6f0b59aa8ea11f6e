/* Quicker ways to give what records.h takes, for a reader that gives millions of lines. */
#ifndef CGD_STORE_RECORDS_SHORTCUTS_H
#define CGD_STORE_RECORDS_SHORTCUTS_H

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
    const cgd_low_ids *const low = records->store.ids.low;

    if (low == NULL || id >= low[kind].count) {
        return !records->needs.names[kind];
    }
    records->places[CGD_CALLEE].of[kind] = low[kind].names[id].symbol;
    if (kind == CGD_FUNCTION) {
        records->places[CGD_CALLEE].item = low[kind].names[id].item;
    }
    return true;
}

/* Calls of the own function that need only be appended. The needs must have a lone column. Between
 * the run's begin and its end, give the records nothing but what is in this file. */
typedef struct {
    uint8_t *next;
    const uint8_t *end;
    uint32_t caller;
    uint32_t kind;
} cgd_call_run;

#define CGD_LONE_CALL_SIZE (sizeof(cgd_call) + sizeof(int64_t))

static inline void cgd_call_run_begin(cgd_call_run *run, const cgd_records *records)
{
    const cgd_location *const own = &records->places[CGD_OWN];
    const cgd_call_lists *const lists = records->store.calls;
    const size_t side = records->needs.side;

    run->end = run->next = NULL;
    if (records->has_plain_calls && cgd_keeps_calls(&records->store)) {
        run->next = lists->sides[side].list + lists->sides[side].count * CGD_LONE_CALL_SIZE;
        run->end = lists->sides[side].list + lists->most[side] * CGD_LONE_CALL_SIZE;
        run->caller = own->item;
        run->kind =
            CGD_UNWANTED | ((own->of[CGD_FUNCTION] & CGD_DEEPER) != 0 ? CGD_FROM_DEEPER : 0U);
    }
}

/* The figure and cgd_records_call. False, with nothing done, if this call needs more. */
static inline bool cgd_call_run_add(cgd_call_run *run, cgd_records *records, uint64_t count,
                                    uint64_t cost)
{
    cgd_location *const callee = &records->places[CGD_CALLEE];
    const cgd_symbol symbol = callee->of[CGD_FUNCTION];
    cgd_call *const call = (void *)run->next;

    if (run->next == run->end || callee->item == CGD_NONE ||
        (symbol & (CGD_UNNAMED | CGD_WANTED)) != 0) {
        return false;
    }
    call->caller = run->caller;
    call->target = callee->item << CGD_CALL_KIND_BITS | run->kind |
                   ((symbol & CGD_DEEPER) != 0 ? CGD_TO_DEEPER : 0U);
    call->count = count;
    call->costs[0] = (int64_t)cost;
    run->next += CGD_LONE_CALL_SIZE;
    callee->of[CGD_FILE] = callee->of[CGD_OBJECT] = CGD_NO_SYMBOL;
    return true;
}

static inline void cgd_call_run_end(const cgd_call_run *run, cgd_records *records)
{
    if (run->next != NULL) {
        cgd_calls *const calls = &records->store.calls->sides[records->needs.side];
        const uint32_t count = (uint32_t)((size_t)(run->next - calls->list) / CGD_LONE_CALL_SIZE);

        records->store.calls->given[true] += count - calls->count;
        calls->count = count;
    }
}

#endif
