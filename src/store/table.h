/* Items and ids in their regions. Both are only ever appended, and a sweep closes the gaps. Names
 * lie apart, in the order of their items. Nothing here checks for room: see room.h. */
#ifndef CGD_STORE_TABLE_H
#define CGD_STORE_TABLE_H

#include "store/state.h"

/* What each item has besides while there are calls: a word for each side's `first`. */
#define CGD_MERGE_SHARE (2 * sizeof(uint32_t))

static inline void cgd_put_length_before(char *text, size_t length)
{
    text[-2] = (char)(uint8_t)length;
    text[-1] = (char)(uint8_t)(length >> 8);
}

static inline size_t cgd_name_size(size_t length)
{
    return length > 0 ? CGD_LENGTH_SIZE + length : 0;
}

static inline cgd_call *cgd_call_in(const cgd_store *store, size_t side, uint32_t call)
{
    return (cgd_call *)(void *)(store->view.calls[side].list + call * store->view.call_size);
}

/* By callee: the place of its latest call. It lies in the spare region, so a merge spoils it. */
static inline uint32_t *cgd_latest_calls(const cgd_store *store)
{
    return (uint32_t *)(void *)store->regions.starts[CGD_SPARE];
}

/* Once the events are settled. */
void cgd_table_open(cgd_store *store, cgd_arena arena);

/* Updates the pointers into the regions, after they have moved. */
void cgd_table_follow(cgd_store *store);

static inline void cgd_table_resize(cgd_store *store, cgd_region region, size_t size)
{
    cgd_regions *const regions = &store->regions;

    if (size > (size_t)(regions->starts[region + 1] - regions->starts[region])) {
        cgd_regions_widen(regions, region, size);
        cgd_table_follow(store);
    }
    regions->used += size - regions->sizes[region];
    regions->sizes[region] = size;
}

/* While there are calls: sizes the spare region for the items, and for merging either side. */
void cgd_table_fit_spare(cgd_store *store);

/* The bytes that an item with a name of this length takes, besides its share of the index. */
size_t cgd_table_item_size(const cgd_store *store, size_t length);

/* The key must be new. An empty name is none. Both give the new number. */
uint32_t cgd_table_add_item(cgd_store *store, uint64_t key, cgd_span name);
uint32_t cgd_table_add_id(cgd_store *store, uint64_t key);

/* The item of this key, or CGD_NONE. */
static inline uint32_t cgd_table_find(const cgd_store *store, uint64_t key, uint32_t guess)
{
    const cgd_map *const items = &store->view.items;

    return CGD_FULL && guess < items->count && cgd_item_in(store, guess)->key == key
               ? guess
               : cgd_map_find(items, key);
}

/* Cuts a name to its short form. The bytes are free after the next sweep. */
void cgd_table_shorten(cgd_store *store, cgd_item *item);

/* Takes back the latest item. */
void cgd_table_drop_last(cgd_store *store);

/* Removes the dead ids; or those, and the dead items, which renumbers the others. Sites must
 * have gone by then. */
void cgd_table_sweep_ids(cgd_store *store);
void cgd_table_sweep(cgd_store *store);

#endif
