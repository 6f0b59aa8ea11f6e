#include "ledger/ids.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "config.h"

#define BLOCK_PER_LOW_ID 256U

/* The table is walked only once this share of its records are ids defined since the last walk. */
#define RECORDS_PER_WALKED_ID 16U

static bool is_low(const cgd_ids *ids, cgd_name_kind kind, uint64_t id)
{
    return CGD_WITH_FAST_PATH && kind == CGD_FUNCTION && id < ids->capacity;
}

static uint64_t id_key(const cgd_ids *ids, cgd_name_kind kind, uint64_t id)
{
    return cgd_key_of(cgd_hash_pair(id, (uint64_t)ids->era * CGD_NAME_KINDS + kind)) | CGD_KEY_ID;
}

void cgd_ids_take_array(cgd_ids *ids, cgd_arena *arena)
{
    ids->capacity = cgd_arena_left(arena) / BLOCK_PER_LOW_ID;
    ids->low = cgd_arena_take(arena, ids->capacity * sizeof(cgd_symbol));
}

void cgd_ids_define(cgd_ids *ids, cgd_name_kind kind, uint64_t id, cgd_symbol symbol,
                    bool is_own_block)
{
    cgd_ladder *const ladder = ids->ladder;

    ladder->has_ids = true;
    ids->defined++;
    if (is_low(ids, kind, id)) {
        if (id >= ids->count) {
            memset(ids->low + ids->count, 0, ((size_t)id - ids->count) * sizeof(cgd_symbol));
            ids->count = (size_t)id + 1;
            ids->peak = cgd_larger(ids->peak, ids->count);
        }
        ids->low[id] = symbol;
        return;
    }
    const uint64_t key = id_key(ids, kind, id);
    cgd_record *record = cgd_table_find(&ladder->table, key);

    if (record == NULL) {
        cgd_ladder_make_room(ladder, CGD_ID_SIZE);
        record = cgd_table_append(&ladder->table, key, CGD_ID_SIZE);
        ladder->demand += CGD_ID_SIZE + CGD_INDEX_SHARE;
    }
    record->key = key | (is_own_block ? CGD_KEY_SPENT : 0U);
    *cgd_id_symbol(record) = symbol;
}

cgd_symbol cgd_ids_find(cgd_ids *ids, cgd_name_kind kind, uint64_t id, bool is_own_block)
{
    if (is_low(ids, kind, id)) {
        return id < ids->count ? ids->low[id] : CGD_NO_SYMBOL;
    }
    cgd_record *const record = cgd_table_find(&ids->ladder->table, id_key(ids, kind, id));

    if (record == NULL || *cgd_id_symbol(record) == CGD_NO_SYMBOL) {
        return ids->ladder->forgetting ? CGD_LOST_SYMBOL : CGD_NO_SYMBOL;
    }
    record->key |= is_own_block ? CGD_KEY_SPENT : 0U;
    return *cgd_id_symbol(record);
}

/* This era's records stay, to be defined anew, so that a long stream takes no more memory. Those
 * of past eras can never be found again, and cannot be told from them, so then all go. */
static void void_ids(cgd_ids *ids)
{
    cgd_table *const table = &ids->ladder->table;

    for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        if (cgd_is_id(record)) {
            *cgd_id_symbol(record) = CGD_NO_SYMBOL;
            record->key |= ids->has_past_eras ? CGD_KEY_DEAD : 0U;
        } else if (!ids->ladder->counts_pieces) {
            record->tally.hint = 0;
        }
    }
    if (ids->has_past_eras) {
        cgd_table_sweep(table);
        cgd_ladder_make_room(ids->ladder, 0);
    }
    ids->defined = 0;
    ids->has_past_eras = false;
}

void cgd_ids_clear(cgd_ids *ids)
{
    if (ids->defined > ids->ladder->table.count / RECORDS_PER_WALKED_ID) {
        void_ids(ids);
    } else if (ids->defined > 0) {
        ids->era++;
        ids->has_past_eras = true;
    }
    ids->count = 0;
    ids->ladder->forgetting = false;
}
