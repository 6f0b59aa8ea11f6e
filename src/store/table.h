/* One hash table of records, packed into the block:
 *
 *     | records ->          untouched          <- index |
 *
 * A record is a bucket (key, name, then a base and a candidate cost for each event) or a
 * compression id (key, symbol). Records are only ever appended; a sweep closes the gaps. The index
 * is open-addressed, and is rebuilt from the records whenever it grows or they move. */
#ifndef CGD_STORE_TABLE_H
#define CGD_STORE_TABLE_H

#include "base/map.h"
#include "cgdelta.h"
#include "config.h"
#include "lanes.h"

#define CGD_ID_SIZE 16U

/* What a joined name takes besides its two parts. */
#define CGD_JOIN_SIZE 3U

/* The low bits of a key. */
enum {
    CGD_KEY_ID = 1,
    CGD_KEY_DEAD = 2,
    CGD_KEY_SPENT = 4, /* of an id: its function's own costs have been read */
    CGD_KEY_BITS = 7,
    CGD_KEY_HINT = 8, /* of an id: the unit of its hint, which has six bits; see cgd_ids_hint */
    CGD_KEY_NOTES = CGD_KEY_SPENT | (CGD_WITH_TEXT ? 63 * CGD_KEY_HINT : 0) /* not compared */
};

/* A bucket's flags. Those for a side are shifted left by it. */
enum {
    CGD_SEEN = 1,        /* has had a cost on this side */
    CGD_SEEN_ANY = 3,    /* without either, the record only holds a name */
    CGD_LATE = 4,        /* some of its cost on this side may have been folded away */
    CGD_LATE_ANY = 12,   /* on either side */
    CGD_JOINED = 16,     /* the name is two names around a ':', then the first one's length */
    CGD_SHORTENED = 32,  /* the name is not whole */
    CGD_LOSES_NAME = 64, /* in the next sweep */
    CGD_RENAMED_ROW = 128,
    CGD_SHOWN_ROW = 256
};

typedef struct {
    uint64_t key;
    uint16_t length; /* 0 when the name was dropped */
    uint16_t flags;
    union {
        int16_t pieces; /* if the first input is a report: see cgd_add_pieces */
        uint8_t hint;   /* otherwise: see cgd_ladder_hint */
    } tally;
    char name[];
} cgd_record;

/* Room between the records and the index that another module uses until the table needs it. */
typedef struct {
    cgd_arena held;
    /* The tenant must move into `gap`, giving up what does not fit, and update `held`. */
    void (*make_way)(void *tenant, cgd_arena gap);
    void *tenant;
} cgd_lease;

typedef struct {
    uint8_t *start;
    size_t capacity;
    size_t used;
    size_t cost_size; /* of each bucket */
    uint32_t count;
    uint32_t slots;
    uint32_t handle_mask; /* a slot's other bits repeat the key's, to spare most comparisons */
    size_t peak;
    cgd_record *recent; /* likely to be wanted next, or NULL */
    cgd_lease *lease;   /* or NULL */
} cgd_table;

/* A handle names a record in 32 bits, and is never 0. */
static inline cgd_record *cgd_table_at(const cgd_table *table, uint32_t handle)
{
    return (cgd_record *)(void *)(table->start + (size_t)(handle - 1U) * CGD_ALIGNMENT);
}

static inline uint32_t cgd_table_handle(const cgd_table *table, const cgd_record *record)
{
    return (uint32_t)((size_t)((const uint8_t *)record - table->start) / CGD_ALIGNMENT) + 1U;
}

static inline size_t cgd_head_size(size_t name_length)
{
    return cgd_align(offsetof(cgd_record, name) + name_length);
}

static inline bool cgd_is_id(const cgd_record *record)
{
    return CGD_WITH_VALGRIND && (record->key & CGD_KEY_ID) != 0;
}

static inline size_t cgd_record_size(const cgd_table *table, const cgd_record *record)
{
    return cgd_is_id(record) ? CGD_ID_SIZE : cgd_head_size(record->length) + table->cost_size;
}

/* A bucket's costs are indexed by 2 * event + side. */
static inline int64_t *cgd_costs(cgd_record *bucket)
{
    return (int64_t *)(void *)((uint8_t *)bucket + cgd_head_size(bucket->length));
}

static inline uint64_t *cgd_id_symbol(cgd_record *id)
{
    return (uint64_t *)(void *)id + 1;
}

static inline uint32_t cgd_id_hint(const cgd_record *id)
{
    return ((uint32_t)id->key & (uint32_t)CGD_KEY_NOTES) / CGD_KEY_HINT;
}

/* Walks the records, dead ones too: NULL gives the first, and the last gives NULL. */
cgd_record *cgd_table_next(const cgd_table *table, const cgd_record *record);

/* Takes all that is left of the arena. */
void cgd_table_init(cgd_table *table, cgd_arena *arena, size_t event_count);

/* The room between the records and the index, were there `more` bytes of records. */
cgd_arena cgd_table_gap(const cgd_table *table, size_t more);

cgd_record *cgd_table_find(const cgd_table *table, uint64_t key);

/* Has the key's record cached, if there is one, for a cgd_table_find that is soon to come. */
void cgd_table_expect(const cgd_table *table, uint64_t key);

static inline cgd_record *cgd_table_find_again(const cgd_table *table, uint64_t key)
{
    return table->recent != NULL && table->recent->key == key ? table->recent
                                                              : cgd_table_find(table, key);
}

/* Whether a record of this size can be appended, growing the index if need be. */
bool cgd_table_reserve(cgd_table *table, size_t size);

/* After cgd_table_reserve. Sets the key alone. */
cgd_record *cgd_table_append(cgd_table *table, uint64_t key, size_t size);

/* After cgd_table_reserve of that size: gives up the end of the table for good. */
void *cgd_table_cede(cgd_table *table, size_t size);

/* Undo the latest append: all of it, or its name. */
void cgd_table_drop_last(cgd_table *table, const cgd_record *last);
void cgd_table_strip_last(cgd_table *table, cgd_record *last);

/* Removes dead records, and the names that are to go. Records move, and the index is void until the
 * next cgd_table_reserve. */
void cgd_table_sweep(cgd_table *table);

/* The same, but the names that are to go stay, in a short form. */
void cgd_table_shorten(cgd_table *table);

#endif
