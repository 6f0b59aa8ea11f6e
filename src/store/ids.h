/* Ids: numbers that an input defines to stand for names, as callgrind's "(7) name".
 *
 * An id is an entry of a hash table, which a full block may forget. A roomy block has arrays for
 * the low ids instead, which lead straight to the item. */
#ifndef CGD_STORE_IDS_H
#define CGD_STORE_IDS_H

#include "store/state.h"

/* Takes those arrays from the arena's end. */
void cgd_ids_take_arrays(cgd_ids *ids, cgd_arena *arena);

/* `notes` may have CGD_ID_SPENT, CGD_ID_SPARE and CGD_ID_PINNED. */
void cgd_ids_define(cgd_store *store, cgd_name_kind kind, uint64_t id, cgd_reference name,
                    uint32_t notes);

/* An unknown id gives CGD_NO_SYMBOL, or CGD_LOST_SYMBOL if it may have been forgotten. */
cgd_reference cgd_ids_find(cgd_store *store, cgd_name_kind kind, uint64_t id, uint32_t notes);

/* Raises the hint of the latest function id, if it stands for `symbol`. A function that is called
 * cheaply at first has often lost its item by the time of a costly call. */
void cgd_ids_hint(cgd_ids *ids, cgd_symbol symbol, uint32_t hint);

/* A new profile begins, whose ids are its own. */
void cgd_ids_clear(cgd_store *store);

#endif
