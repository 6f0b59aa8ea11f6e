/* Compression ids: numbers that an input defines to stand for names, as callgrind's "(7) name".
 *
 * An id is a record of the table, which the ladder may forget. A roomy block also has an array for
 * the low ids of functions, which is several times quicker. */
#ifndef CGD_STORE_IDS_H
#define CGD_STORE_IDS_H

#include "store/ladder.h"

typedef struct {
    cgd_ladder *ladder;
    cgd_symbol *low; /* by id; untouched from `count` on */
    size_t capacity;
    size_t count;
    size_t peak;
    uint64_t latest;     /* the key of the last function id that was defined or looked up */
    uint32_t era;        /* part of each key, so that a new one voids all records at once */
    uint32_t most_bytes; /* the highest that the ladder's `id_bytes` has been */
} cgd_ids;

/* Takes the array from the arena, for a roomy block. */
void cgd_ids_take_array(cgd_ids *ids, cgd_arena *arena);

/* `is_own_block` says that the id now gets its own costs. */
void cgd_ids_define(cgd_ids *ids, cgd_name_kind kind, uint64_t id, cgd_symbol symbol,
                    bool is_own_block);

static inline bool cgd_id_is_low(const cgd_ids *ids, cgd_name_kind kind, uint64_t id)
{
    return CGD_FULL && kind == CGD_FUNCTION && id < ids->capacity;
}

/* As cgd_ids_find, for an id that is not low. */
cgd_symbol cgd_ids_find_record(cgd_ids *ids, cgd_name_kind kind, uint64_t id, bool is_own_block);

/* An unknown id gives CGD_NO_SYMBOL, or CGD_LOST_SYMBOL if it may have been forgotten. */
static inline cgd_symbol cgd_ids_find(cgd_ids *ids, cgd_name_kind kind, uint64_t id,
                                      bool is_own_block)
{
    if (cgd_id_is_low(ids, kind, id)) {
        return id < ids->count ? ids->low[id] : CGD_NO_SYMBOL;
    }
    return cgd_ids_find_record(ids, kind, id, is_own_block);
}

/* As cgd_ladder_hint, for the latest function id if it stands for `symbol`. A function that is
 * called cheaply at first has often lost its bucket by the time of a costly call. */
void cgd_ids_hint(cgd_ids *ids, cgd_symbol symbol, uint32_t hint);

/* A new profile begins, whose ids and hints are its own. Over many profiles, this takes time in
 * step with the ids that they define, however large the table. */
void cgd_ids_clear(cgd_ids *ids);

/* The bytes that it took and never needed. */
static inline size_t cgd_ids_idle(const cgd_ids *ids)
{
    return (ids->capacity - ids->peak) * sizeof(cgd_symbol);
}

#endif
