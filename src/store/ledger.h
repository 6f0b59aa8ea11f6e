/* The books: what each row and each call has cost on each side. It knows symbols and figures, and
 * nothing of where they came from. The figures are always the events' `values`. */
#ifndef CGD_STORE_LEDGER_H
#define CGD_STORE_LEDGER_H

#include "names/name.h"
#include "store/state.h"

/* Settles the events, from `events.recorded`, and takes all of the arena. A roomy block seldom
 * fills, so it trades some room for speed. The fault's buffer also serves for joining names. */
void cgd_ledger_open(cgd_store *store, cgd_arena *arena, bool is_roomy);

static inline bool cgd_ledger_is_open(const cgd_store *store)
{
    return store->regions.first != NULL;
}

/* A row is one name, with CGD_NO_SYMBOL for `second`, or two joined. */
static inline uint64_t cgd_row_key(cgd_symbol first, cgd_symbol second)
{
    return cgd_key_of(
        second == CGD_NO_SYMBOL ? first : cgd_hash_pair(cgd_key_of(first), cgd_key_of(second)));
}

/* Both give an item, which they make if need be. The second gives CGD_NONE if either name is
 * CGD_LOST_SYMBOL. */
uint32_t cgd_ledger_keep_name(cgd_store *store, const cgd_name *name);
uint32_t cgd_ledger_item(cgd_store *store, cgd_symbol first, cgd_symbol second, uint32_t guess);

/* Raises a name's hint, unless it has had its cost on this side. */
void cgd_ledger_hint(cgd_store *store, cgd_side side, cgd_symbol symbol, uint32_t hint);

/* Adds the figures to the side's totals. */
void cgd_ledger_count(cgd_store *store, cgd_side side);

/* Adds them to a row; or for CGD_NONE, to the cost that could be any row's. `is_deeper` says that
 * the function's first level may be still to come. */
void cgd_ledger_charge(cgd_store *store, cgd_side side, uint32_t number, bool is_deeper);

/* Adds them to a call between two items, if calls are still kept. It is lost if its caller is
 * CGD_NONE. */
void cgd_ledger_call(cgd_store *store, cgd_side side, const cgd_call *call);

#endif
