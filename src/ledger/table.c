#include "ledger/table.h"

#include "base/arith.h"
#include "base/mem.h"
#include "config.h"

#define LARGEST_TABLE (SIZE_MAX < INT32_MAX ? SIZE_MAX - 7U : INT32_MAX - 7U)

static uint32_t *index_of(const cgd_table *table)
{
    return (uint32_t *)(void *)(table->start + table->capacity) - table->slots;
}

static uint32_t home_slot(const cgd_table *table, uint64_t key)
{
    return (uint32_t)((key >> 32) * table->slots >> 32);
}

static uint32_t next_slot(const cgd_table *table, uint32_t slot)
{
    return slot + 1 < table->slots ? slot + 1 : 0;
}

static uint32_t tag_of(const cgd_table *table, uint64_t key)
{
    return (uint32_t)key & ~table->handle_mask;
}

/* The first slot on the record's probe path that holds `content`. */
static uint32_t *slot_holding(const cgd_table *table, const cgd_record *record, uint32_t content)
{
    uint32_t *const index = index_of(table);
    uint32_t slot = home_slot(table, record->key);

    while (index[slot] != content) {
        slot = next_slot(table, slot);
    }
    return &index[slot];
}

static uint32_t entry_for(const cgd_table *table, const cgd_record *record)
{
    return tag_of(table, record->key) | cgd_table_handle(table, record);
}

cgd_arena cgd_table_gap(const cgd_table *table, size_t more)
{
    const size_t end = table->capacity - cgd_align(table->slots * sizeof(uint32_t));
    const cgd_arena gap = {table->start + cgd_smaller(table->used + more, end), table->start + end};

    return gap;
}

static inline void reclaim(const cgd_table *table, size_t more)
{
    cgd_lease *const lease = table->lease;

    if (CGD_WITH_CALLS && lease != NULL &&
        (lease->held.next < table->start + table->used + more ||
         lease->held.end > (uint8_t *)index_of(table))) {
        lease->make_way(lease->tenant, cgd_table_gap(table, more));
    }
}

static void rebuild_index(cgd_table *table, size_t slots)
{
    table->slots = (uint32_t)slots;
    reclaim(table, 0);
    memset(index_of(table), 0, slots * sizeof(uint32_t));
    for (const cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        *slot_holding(table, record, 0) = entry_for(table, record);
    }
}

void cgd_table_init(cgd_table *table, cgd_arena *arena, size_t event_count)
{
    table->capacity = cgd_smaller(cgd_arena_left(arena), LARGEST_TABLE);
    table->start = cgd_arena_take(arena, table->capacity);
    table->cost_size = 2 * event_count * sizeof(int64_t);
    table->handle_mask = ((uint32_t)1 << cgd_bit_length(table->capacity / CGD_ALIGNMENT)) - 1U;
    rebuild_index(table, 2);
}

cgd_record *cgd_table_find(const cgd_table *table, uint64_t key)
{
    const uint32_t *const index = index_of(table);
    const uint32_t tag = tag_of(table, key);

    for (uint32_t slot = home_slot(table, key); index[slot] != 0; slot = next_slot(table, slot)) {
        if ((index[slot] & ~table->handle_mask) == tag) {
            cgd_record *const record = cgd_table_at(table, index[slot] & table->handle_mask);

            cgd_prefetch_record(record, 64); /* its costs, or the next function of a like run */
            if ((record->key & ~(uint64_t)CGD_KEY_SPENT) == key) {
                return record;
            }
        }
    }
    return NULL;
}

void cgd_table_expect(const cgd_table *table, uint64_t key)
{
    const uint32_t *const index = index_of(table);
    uint32_t slot = home_slot(table, key);

    while (index[slot] != 0 && (index[slot] & ~table->handle_mask) != tag_of(table, key)) {
        slot = next_slot(table, slot);
    }
    cgd_prefetch_record(table->start, ((index[slot] & table->handle_mask) - 1U) * CGD_ALIGNMENT);
}

bool cgd_table_reserve(cgd_table *table, size_t size)
{
    const size_t count = (size_t)table->count + 1;
    const size_t used = table->used + size;

    if (count + count / 4 < table->slots &&
        used + table->slots * sizeof(uint32_t) <= table->capacity) {
        reclaim(table, size);
        return true;
    }
    /* Plan for two thirds as many records again, or for as many as will fit if they are of the
     * usual size. Giving up within 1/32 of full keeps the number of rebuilds small. */
    const size_t taken = used + CGD_INDEX_SHARE * count + sizeof(uint32_t);

    if (taken > table->capacity) {
        return false;
    }
    const size_t more =
        cgd_smaller(count / 3 * 2 + 32, (table->capacity - taken) / (taken / count + 1));

    if (more < count / 32) {
        return false;
    }
    rebuild_index(table, count + more + (count + more) / 4 + 1);
    reclaim(table, size);
    return true;
}

cgd_record *cgd_table_append(cgd_table *table, uint64_t key, size_t size)
{
    cgd_record *const record = (cgd_record *)(void *)(table->start + table->used);

    record->key = key;
    *slot_holding(table, record, 0) = entry_for(table, record);
    table->used += size;
    table->count++;
    table->recent = record;
    table->peak = cgd_larger(table->peak, table->used + table->slots * sizeof(uint32_t));
    return record;
}

void *cgd_table_cede(cgd_table *table, size_t size)
{
    table->capacity -= size;
    rebuild_index(table, (size_t)table->slots);
    return table->start + table->capacity;
}

void cgd_table_drop_last(cgd_table *table, const cgd_record *last)
{
    /* No other record's probe path runs through the slot that was filled last. */
    *slot_holding(table, last, entry_for(table, last)) = 0;
    table->used -= cgd_record_size(table, last);
    table->count--;
    table->recent = NULL;
}

/* Copies a bucket downwards, or in place, without its name. */
static void strip_name(const cgd_table *table, cgd_record *to, cgd_record *from)
{
    const int64_t *const costs = cgd_costs(from);

    memmove(to, from, offsetof(cgd_record, name));
    to->flags &= (uint16_t) ~(CGD_JOINED | CGD_SHORTENED | CGD_LOSES_NAME);
    to->length = 0;
    memmove(cgd_costs(to), costs, table->cost_size);
}

void cgd_table_strip_last(cgd_table *table, cgd_record *last)
{
    table->used -= cgd_head_size(last->length) - cgd_head_size(0);
    strip_name(table, last, last);
}

void cgd_table_sweep(cgd_table *table)
{
    size_t kept = 0;

    table->count = 0;
    for (cgd_record *record = cgd_table_next(table, NULL); record != NULL;) {
        cgd_record *const next = cgd_table_next(table, record);
        cgd_record *const to = (cgd_record *)(void *)(table->start + kept);

        if ((record->key & CGD_KEY_DEAD) == 0) {
            if (!cgd_is_id(record) && (record->flags & CGD_LOSES_NAME) != 0) {
                strip_name(table, to, record);
            } else if (to != record) {
                memmove(to, record, cgd_record_size(table, record));
            }
            kept += cgd_record_size(table, to);
            table->count++;
        }
        record = next;
    }
    table->used = kept;
    table->slots = 0;
    table->recent = NULL;
}
