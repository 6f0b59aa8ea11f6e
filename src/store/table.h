/* Items and ids in their regions. Both are only ever appended, and a sweep closes the gaps. Names
 * lie apart, in the order of their items. Nothing here checks for room: see room.h. */
#ifndef CGD_STORE_TABLE_H
#define CGD_STORE_TABLE_H

#include "store/state.h"

/* What each item has besides while there are calls: its site, and a word for each side's `first`.
 */
#define CGD_MERGE_SHARE (2 * sizeof(uint32_t))
#define CGD_CALLS_SHARE (sizeof(cgd_site) + CGD_MERGE_SHARE)

/* By callee: the place of its latest call. It lies in the spare region, so a merge spoils it. */
static inline uint32_t *cgd_latest_calls(const cgd_store *store)
{
    return (uint32_t *)(void *)store->regions.starts[CGD_SPARE];
}

/* Once the events are settled. */
void cgd_table_open(cgd_store *store, cgd_arena arena);

/* Updates the pointers into the regions, after they have moved. */
void cgd_table_follow(cgd_store *store);

/* As cgd_regions_resize. */
static inline void cgd_table_resize(cgd_store *store, cgd_region region, size_t size)
{
    if (cgd_regions_resize(&store->regions, region, size)) {
        cgd_table_follow(store);
    }
}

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

/* Cuts a name to its short form, or drops it. The bytes are free after the next sweep. */
void cgd_table_shorten(cgd_store *store, cgd_item *item);
void cgd_table_drop_name(cgd_item *item);

/* Take back the latest item's name; and after that, the item. */
void cgd_table_strip_last(cgd_store *store);
void cgd_table_drop_last(cgd_store *store);

/* Removes the dead ids; or those, and the dead items, which renumbers the others. */
void cgd_table_sweep_ids(cgd_store *store);
void cgd_table_sweep(cgd_store *store);

#endif
