#include "table/ids.h"

#include "base/arith.h"
#include "base/mem.h"
#include "failure.h"
#include "state.h"

#define BLOCK_PER_LOW_ID 256U

static bool is_low(const cgd_ids *ids, cgd_name_kind kind, uint64_t id)
{
    return CGD_WITH_FAST_PATH && kind == CGD_FUNCTION && id < ids->capacity;
}

static uint64_t id_key(cgd_name_kind kind, uint64_t id)
{
    return cgd_key_of(cgd_hash_pair(id, kind)) | CGD_KEY_ID;
}

void cgd_ids_init(cgd *d)
{
    if (CGD_WITH_FAST_PATH && cgd_is_roomy(d)) {
        d->ids.capacity = cgd_arena_left(&d->arena) / BLOCK_PER_LOW_ID;
        d->ids.low = cgd_take(d, d->ids.capacity * sizeof(cgd_symbol));
    }
}

void cgd_ids_define(cgd *d, cgd_name_kind kind, uint64_t id, cgd_symbol symbol, bool is_own_block)
{
    cgd_ids *const ids = &d->ids;

    d->ladder.has_ids = true;
    if (is_low(ids, kind, id)) {
        if (id >= ids->count) {
            memset(ids->low + ids->count, 0, ((size_t)id - ids->count) * sizeof(cgd_symbol));
            ids->count = (size_t)id + 1;
            ids->peak = cgd_larger(ids->peak, ids->count);
        }
        ids->low[id] = symbol;
        return;
    }
    const uint64_t key = id_key(kind, id);
    cgd_record *record = cgd_table_find(&d->table, key);

    if (record == NULL) {
        cgd_ladder_make_room(d, CGD_ID_SIZE);
        record = cgd_table_append(&d->table, key, CGD_ID_SIZE);
        d->ladder.demand += CGD_ID_SIZE + CGD_INDEX_SHARE;
    }
    record->key = key | (is_own_block ? CGD_KEY_MARK : 0U);
    *cgd_id_symbol(record) = symbol;
}

cgd_symbol cgd_ids_find(cgd *d, cgd_name_kind kind, uint64_t id, bool is_own_block)
{
    if (is_low(&d->ids, kind, id)) {
        return id < d->ids.count ? d->ids.low[id] : CGD_NO_SYMBOL;
    }
    cgd_record *const record = cgd_table_find(&d->table, id_key(kind, id));

    if (record == NULL || *cgd_id_symbol(record) == CGD_NO_SYMBOL) {
        return d->ladder.forgetting ? CGD_LOST_SYMBOL : CGD_NO_SYMBOL;
    }
    record->key |= is_own_block ? CGD_KEY_MARK : 0U;
    return *cgd_id_symbol(record);
}

/* The records stay, to be defined anew, so that a long stream of profiles takes no more memory. */
void cgd_ids_clear(cgd *d)
{
    for (cgd_record *record = NULL;
         d->ladder.has_ids && (record = cgd_table_next(&d->table, record)) != NULL;) {
        if (cgd_is_id(record)) {
            *cgd_id_symbol(record) = CGD_NO_SYMBOL;
        } else if (!d->ledger.counts_pieces) {
            cgd_set_tally(record, 0);
        }
    }
    d->ids.count = 0;
    d->ladder.forgetting = false;
}
