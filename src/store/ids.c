#include "store/ids.h"

#include "base/hash.h"
#include "store/room.h"
#include "store/table.h"

#define BLOCK_PER_LOW_ID 256U

static uint64_t id_key(cgd_ids *ids, cgd_name_kind kind, uint64_t id)
{
    const uint64_t key = cgd_hash_pair(id, kind) & ~(uint64_t)CGD_ID_NOTES;

    if (CGD_WITH_TEXT && kind == CGD_FUNCTION) {
        ids->latest = key;
    }
    return key;
}

static cgd_id *find_id(const cgd_ids *ids, uint64_t key)
{
    const uint32_t number = cgd_map_find(&ids->others, key);

    return number != CGD_NONE ? cgd_map_at(&ids->others, number) : NULL;
}

/* There are fewer files than functions, and fewer objects still. */
void cgd_ids_take_arrays(cgd_ids *ids, cgd_arena *arena)
{
    size_t capacity = cgd_arena_left(arena) / BLOCK_PER_LOW_ID;

    ids->low = cgd_arena_take(arena, CGD_NAME_KINDS * sizeof *ids->low);
    for (size_t kind = 0; kind < CGD_NAME_KINDS; kind++, capacity /= 16) {
        cgd_low_ids *const low = &ids->low[kind];

        *low = (cgd_low_ids){.capacity = (uint32_t)capacity};
        low->symbols = (void *)(arena->end -= capacity * sizeof *low->symbols);
        low->items = (void *)(arena->end -= cgd_align(capacity * sizeof *low->items));
    }
}

void cgd_ids_define_other(cgd_store *store, cgd_name_kind kind, uint64_t id, cgd_symbol symbol,
                          uint32_t notes)
{
    cgd_ids *const ids = store->ids;
    const uint64_t key = id_key(ids, kind, id);
    cgd_id *entry = find_id(ids, key);

    if (entry == NULL) {
        cgd_make_room(store, sizeof *entry);
        entry = cgd_map_at(&ids->others, cgd_table_add_id(store, key));
    }
    entry->key = key | notes;
    entry->symbol = symbol;
}

cgd_symbol cgd_ids_find_other(cgd_ids *ids, cgd_name_kind kind, uint64_t id, uint32_t notes)
{
    cgd_id *const entry = find_id(ids, id_key(ids, kind, id));

    if (entry == NULL) {
        return ids->is_forgetting ? CGD_LOST_SYMBOL : CGD_NO_SYMBOL;
    }
    entry->key |= notes;
    return entry->symbol;
}

void cgd_ids_hint(cgd_ids *ids, cgd_symbol symbol, uint32_t hint)
{
    cgd_id *const entry = find_id(ids, ids->latest);

    if (entry != NULL && entry->symbol == symbol) {
        const uint32_t earlier = ((uint32_t)entry->key & CGD_ID_NOTES) / CGD_ID_HINT;

        entry->key += hint > earlier ? (hint - earlier) * CGD_ID_HINT : 0U;
    }
}

void cgd_ids_clear(cgd_store *store)
{
    cgd_ids *const ids = store->ids;

    ids->most_defined = ids->defined > ids->most_defined ? ids->defined : ids->most_defined;
    ids->defined = 0;
    for (size_t kind = 0; CGD_FULL && ids->low != NULL && kind < CGD_NAME_KINDS; kind++) {
        ids->low[kind].count = 0;
    }
    ids->is_forgetting = false;
    if (ids->others.count > 0) {
        ids->others.count = 0;
        cgd_table_sweep_ids(store);
    }
}
