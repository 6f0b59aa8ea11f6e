/* Quicker ways to give what records.h takes, for a reader that gives millions of lines. */
#ifndef CGD_STORE_RECORDS_SHORTCUTS_H
#define CGD_STORE_RECORDS_SHORTCUTS_H

#include "store/calls.h"
#include "store/ids.h"
#include "store/records/state.h"

/* cgd_records_name, for a callee's bare id. The needs must have `calls`, and this kind of name. */
static inline void cgd_records_callee(cgd_records *records, cgd_name_kind kind, uint64_t id)
{
    const cgd_low_ids *const low = records->store.ids.low;
    const cgd_reference name = low != NULL && id < low[kind].count
                                   ? low[kind].names[id]
                                   : cgd_ids_find(&records->store, kind, id, 0);

    records->places[CGD_CALLEE].of[kind] = name.symbol;
    if (kind == CGD_FUNCTION) {
        records->places[CGD_CALLEE].item = name.item;
    }
}

/* cgd_records_clear, cgd_records_figure for the needs' lone column, and cgd_records_call. False,
 * with nothing done, unless the call need only be appended. */
static inline bool cgd_records_plain_call(cgd_records *records, uint64_t count, uint64_t cost)
{
    cgd_location *const callee = &records->places[CGD_CALLEE];
    const cgd_symbol symbol = callee->of[CGD_FUNCTION];
    cgd_call_lists *const lists = records->plain_calls;
    const size_t side = records->needs.side;

    if (lists == NULL || callee->item == CGD_NONE || (symbol & CGD_UNNAMED) != 0 ||
        lists->sides[side].count == lists->most[side]) {
        return false;
    }
    const cgd_location *const own = &records->places[CGD_OWN];
    cgd_call *const call = cgd_call_in(&records->store, side, lists->sides[side].count++);

    call->caller = own->item;
    call->target = callee->item << CGD_CALL_KIND_BITS | cgd_kind_of_call(own, callee);
    call->count = count;
    call->costs[0] = (int64_t)cost;
    lists->given[true]++;
    callee->of[CGD_FILE] = callee->of[CGD_OBJECT] = CGD_NO_SYMBOL;
    return true;
}

#endif
