/* Ids: numbers that an input defines to stand for names, as callgrind's "(7) name".
 *
 * An id is an entry of a hash table, which a full block may forget. A roomy block has arrays for
 * the low ids instead, which lead straight to the item. */
#ifndef CGD_STORE_IDS_H
#define CGD_STORE_IDS_H

#include "store/state.h"

/* Takes those arrays from the arena's end. */
void cgd_ids_take_arrays(cgd_ids *ids, cgd_arena *arena);

/* The two functions below, for an id of the hash table. */
void cgd_ids_define_other(cgd_store *store, cgd_name_kind kind, uint64_t id, cgd_symbol symbol,
                          uint32_t notes);
cgd_symbol cgd_ids_find_other(cgd_ids *ids, cgd_name_kind kind, uint64_t id, uint32_t notes);

/* The item's number above the symbol's traits; CGD_NONE if there is no item. */
static inline uint32_t cgd_item_with_traits(cgd_reference name)
{
    return name.item != CGD_NONE
               ? name.item * (CGD_TRAITS + 1U) | ((uint32_t)name.symbol & CGD_TRAITS)
               : CGD_NONE;
}

/* `id` is below the count. */
static inline cgd_reference cgd_low_id(const cgd_low_ids *low, size_t id)
{
    const cgd_reference name = {low->symbols[id], low->items[id] != CGD_NONE
                                                      ? low->items[id] / (CGD_TRAITS + 1U)
                                                      : CGD_NONE};

    return name;
}

static inline bool cgd_is_low_id(const cgd_ids *ids, cgd_name_kind kind, uint64_t id)
{
    return CGD_FULL && ids->low != NULL && id < ids->low[kind].capacity;
}

/* `notes` may have CGD_ID_SPENT, CGD_ID_SPARE and CGD_ID_PINNED. */
static inline void cgd_ids_define(cgd_store *store, cgd_name_kind kind, uint64_t id,
                                  cgd_reference name, uint32_t notes)
{
    store->ids->defined++;
    if (cgd_is_low_id(store->ids, kind, id)) {
        cgd_low_ids *const low = &store->ids->low[kind];

        for (; low->count < id; low->count++) {
            low->symbols[low->count] = CGD_NO_SYMBOL;
            low->items[low->count] = CGD_NONE;
        }
        low->count += low->count == id;
        low->symbols[id] = name.symbol;
        low->items[id] = cgd_item_with_traits(name);
    } else {
        cgd_ids_define_other(store, kind, id, name.symbol, notes);
    }
}

/* An unknown id gives CGD_NO_SYMBOL, or CGD_LOST_SYMBOL if it may have been forgotten. */
static inline cgd_reference cgd_ids_find(cgd_store *store, cgd_name_kind kind, uint64_t id,
                                         uint32_t notes)
{
    cgd_reference name = {CGD_NO_SYMBOL, CGD_NONE};

    if (!cgd_is_low_id(store->ids, kind, id)) {
        name.symbol = cgd_ids_find_other(store->ids, kind, id, notes);
    } else if (id < store->ids->low[kind].count) {
        name = cgd_low_id(&store->ids->low[kind], (size_t)id);
    }
    return name;
}

/* Raises the hint of the latest function id, if it stands for `symbol`. A function that is called
 * cheaply at first has often lost its item by the time of a costly call. */
void cgd_ids_hint(cgd_ids *ids, cgd_symbol symbol, uint32_t hint);

/* A new profile begins, whose ids are its own. */
void cgd_ids_clear(cgd_store *store);

#endif
