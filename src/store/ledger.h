/* Finds or makes the item of a symbol. */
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
uint32_t cgd_ledger_keep_name(cgd_store *store, cgd_name_kind kind, const cgd_name *name);
uint32_t cgd_ledger_item(cgd_store *store, cgd_symbol first, cgd_symbol second, uint32_t guess);

#endif
