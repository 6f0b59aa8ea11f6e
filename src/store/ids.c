#include "store/ids.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "config.h"

#define BLOCK_PER_LOW_ID 256U

#define ID_BYTES (CGD_ID_SIZE + CGD_INDEX_SHARE)

static uint64_t id_key(const cgd_ids *ids, cgd_name_kind kind, uint64_t id)
{
    const uint64_t hash = cgd_hash_pair(id, (uint64_t)ids->era << 32 | kind);

    return (hash & ~(uint64_t)(CGD_KEY_NOTES | CGD_KEY_BITS)) | CGD_KEY_ID;
}

static void note_use(cgd_ids *ids, cgd_name_kind kind, uint64_t key)
{
    if (CGD_WITH_TEXT && kind == CGD_FUNCTION) {
        ids->latest = key;
    }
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
    if (cgd_id_is_low(ids, kind, id)) {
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
        if (ladder->id_bytes == ids->most_bytes) {
            ids->most_bytes += ID_BYTES;
            ladder->demand += ID_BYTES;
        }
        ladder->id_bytes += ID_BYTES;
    }
    record->key = key | (is_own_block ? CGD_KEY_SPENT : 0U);
    *cgd_id_symbol(record) = symbol;
    note_use(ids, kind, key);
}

cgd_symbol cgd_ids_find_record(cgd_ids *ids, cgd_name_kind kind, uint64_t id, bool is_own_block)
{
    const uint64_t key = id_key(ids, kind, id);
    cgd_record *const record = cgd_table_find(&ids->ladder->table, key);

    note_use(ids, kind, key);
    if (record == NULL) {
        return ids->ladder->forgetting ? CGD_LOST_SYMBOL : CGD_NO_SYMBOL;
    }
    record->key |= is_own_block ? CGD_KEY_SPENT : 0U;
    return *cgd_id_symbol(record);
}

void cgd_ids_hint(cgd_ids *ids, cgd_symbol symbol, uint32_t hint)
{
    cgd_record *const id = cgd_table_find(&ids->ladder->table, ids->latest | CGD_KEY_ID);

    if (id != NULL && *cgd_id_symbol(id) == symbol && hint > cgd_id_hint(id)) {
        id->key += (uint64_t)(hint - cgd_id_hint(id)) * CGD_KEY_HINT;
    }
}

static void remove_ids(cgd_ladder *ladder)
{
    for (cgd_record *record = NULL; (record = cgd_table_next(&ladder->table, record)) != NULL;) {
        if (cgd_is_id(record)) {
            record->key |= CGD_KEY_DEAD;
        } else if (cgd_ladder_has_hints(ladder)) {
            record->tally.hint = 0;
        }
    }
    ladder->id_bytes = 0;
    cgd_table_sweep(&ladder->table);
    cgd_ladder_make_room(ladder, 0);
}

void cgd_ids_clear(cgd_ids *ids)
{
    cgd_ladder *const ladder = ids->ladder;

    ids->era++;
    ids->count = 0;
    ladder->forgetting = false;
    /* Void ids stay until they take a byte for each record, which pays for the walk. */
    if (ladder->id_bytes > ladder->table.count) {
        remove_ids(ladder);
    }
}
