#include "store/table.h"

#include "base/arith.h"
#include "base/mem.h"
#include "config.h"
#include "names/short/short.h"

#define LARGEST_TABLE (SIZE_MAX < INT32_MAX ? SIZE_MAX - 7U : INT32_MAX - 7U)

/* Up to the first length a name is short enough as it is. At the second, a short form is cut. */
#define SHORT_ENOUGH 34U
#define LONGEST_SHORT_FORM 82U

/* Four cache lines, which is more than most records take. */
static inline void prefetch_record(const void *start, uint32_t offset)
{
    cgd_prefetch(start, offset);
    cgd_prefetch(start, offset + 64);
    cgd_prefetch(start, offset + 128);
    cgd_prefetch(start, offset + 192);
}

static inline cgd_record *record_at(const cgd_table *table, size_t offset)
{
    return (cgd_record *)(void *)(table->start + offset);
}

static inline cgd_record *record_after(const cgd_table *table, const cgd_record *record)
{
    const size_t offset = record == NULL ? 0
                                         : (size_t)((const uint8_t *)record - table->start) +
                                               cgd_record_size(table, record);

    prefetch_record(table->start + offset, 2048);
    return offset < table->used ? record_at(table, offset) : NULL;
}

cgd_record *cgd_table_next(const cgd_table *table, const cgd_record *record)
{
    return record_after(table, record);
}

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
    const size_t end = table->capacity - cgd_align((size_t)table->slots * sizeof(uint32_t));
    const cgd_arena gap = {table->start + cgd_smaller(table->used + more, end), table->start + end};

    return gap;
}

static inline void reclaim(const cgd_table *table, size_t more)
{
    cgd_lease *const lease = table->lease;

    if (CGD_WITH_CAUSES && lease != NULL &&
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
    for (const cgd_record *record = NULL; (record = record_after(table, record)) != NULL;) {
        *slot_holding(table, record, 0) = entry_for(table, record);
    }
}

void cgd_table_init(cgd_table *table, cgd_arena *arena, size_t event_count)
{
    table->capacity = cgd_smaller(cgd_arena_left(arena), LARGEST_TABLE);
    table->start = cgd_arena_take(arena, table->capacity);
    table->cost_size = 2 * event_count * sizeof(int64_t);
    table->handle_mask = CGD_KEY_NOTES | CGD_KEY_BITS; /* which no tag may repeat */
    while (table->handle_mask < table->capacity / CGD_ALIGNMENT) {
        table->handle_mask = table->handle_mask * 2 + 1;
    }
    rebuild_index(table, 2);
}

static inline bool has_key(const cgd_record *record, uint64_t key)
{
    return record->key == key ||
           (cgd_is_id(record) && (record->key & ~(uint64_t)CGD_KEY_NOTES) == key);
}

cgd_record *cgd_table_find(const cgd_table *table, uint64_t key)
{
    const uint32_t *const index = index_of(table);
    const uint32_t tag = tag_of(table, key);

    for (uint32_t slot = home_slot(table, key); index[slot] != 0; slot = next_slot(table, slot)) {
        if ((index[slot] & ~table->handle_mask) == tag) {
            cgd_record *const record = cgd_table_at(table, index[slot] & table->handle_mask);

            prefetch_record(record, 64); /* its costs, or the next function of a like run */
            if (has_key(record, key)) {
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
    prefetch_record(table->start, ((index[slot] & table->handle_mask) - 1U) * CGD_ALIGNMENT);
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
    cgd_record *const record = record_at(table, table->used);

    record->key = key;
    *slot_holding(table, record, 0) = entry_for(table, record);
    table->used += size;
    table->count++;
    table->recent = record;
    table->peak = cgd_larger(table->peak, table->used + (size_t)table->slots * sizeof(uint32_t));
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

/* Keeps the start of a bucket's name. Gives the bytes that this frees. */
static size_t cut_name(const cgd_table *table, cgd_record *bucket, size_t length)
{
    const size_t freed = cgd_head_size(bucket->length) - cgd_head_size(length);

    bucket->length = (uint16_t)length;
    memmove(cgd_costs(bucket), (uint8_t *)cgd_costs(bucket) + freed, table->cost_size);
    return freed;
}

static size_t strip_name(const cgd_table *table, cgd_record *bucket)
{
    bucket->flags &= (uint16_t) ~(CGD_JOINED | CGD_SHORTENED | CGD_LOSES_NAME);
    return cut_name(table, bucket, 0);
}

/* Without a scope, a name may be a path or prose, of which the start says most. */
static size_t shorten_text(char *text, size_t length)
{
    for (size_t at = 1; at < length; at++) {
        if (text[at] == ':' && text[at - 1] == ':') {
            length = cgd_shorten_in_place(text, length);
            break;
        }
    }
    return cgd_smaller(length, LONGEST_SHORT_FORM);
}

/* Of a joined name, only the second part can be a function's with arguments. */
static size_t shorten_name(const cgd_table *table, cgd_record *bucket)
{
    const size_t ending = (bucket->flags & CGD_JOINED) != 0 ? sizeof(uint16_t) : 0;
    uint16_t split = 0;

    memcpy(&split, bucket->name + bucket->length - ending, ending);
    bucket->flags &= (uint16_t)~CGD_LOSES_NAME;

    const size_t start = ending > 0 ? split + 1U : 0;
    const size_t length = bucket->length - ending - start;

    if (length <= SHORT_ENOUGH) {
        return 0;
    }
    const size_t kept = shorten_text(bucket->name + start, length);

    bucket->flags |= kept < length ? CGD_SHORTENED : 0U;
    memcpy(bucket->name + start + kept, &split, ending);
    return cut_name(table, bucket, start + kept + ending);
}

void cgd_table_strip_last(cgd_table *table, cgd_record *last)
{
    table->used -= strip_name(table, last);
}

static void close_gaps(cgd_table *table, bool shortens)
{
    const size_t used = table->used;

    table->used = 0;
    table->count = 0;
    table->slots = 0;
    table->recent = NULL;
    for (size_t at = 0, size = 0; at < used; at += size) {
        cgd_record *const from = record_at(table, at);
        cgd_record *const to = record_at(table, table->used);

        size = cgd_record_size(table, from);
        if ((from->key & CGD_KEY_DEAD) != 0) {
            continue;
        }
        if (to != from) {
            memmove(to, from, size);
        }
        table->used += size;
        table->count++;
        if (!cgd_is_id(to) && (to->flags & CGD_LOSES_NAME) != 0) {
            table->used -=
                CGD_WITH_NAMES && shortens ? shorten_name(table, to) : strip_name(table, to);
        }
    }
}

void cgd_table_sweep(cgd_table *table)
{
    close_gaps(table, false);
}

void cgd_table_shorten(cgd_table *table)
{
    close_gaps(table, true);
}
