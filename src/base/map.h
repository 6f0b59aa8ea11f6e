/* The hash table: a dense array of items, numbered from 0 in the order in which they came, and an
 * index that leads from an item's key to its number.
 *
 * An item is any struct that starts with its uint64_t key. Keys must be hashes (base/hash.h):
 * nothing here mixes them. Items are never removed one by one. To drop some, close the gaps in the
 * array, set `count`, and index it anew. */
#ifndef CGD_BASE_MAP_H
#define CGD_BASE_MAP_H

#include "base/arena.h"

#include <stdbool.h>

/* No item's number. */
#define CGD_NONE UINT32_MAX

/* What a full index takes for each item: five slots for every four. */
#define CGD_INDEX_SHARE 5U

typedef struct {
    uint8_t *items;
    size_t item_size; /* a multiple of 8 */
    uint32_t count;
    uint32_t most; /* that the index has room for */
    uint32_t *slots;
    uint32_t slot_count;
    uint32_t number_mask; /* a slot's other bits repeat the key's, to spare most comparisons */
    uint32_t note_mask;   /* low bits of an item's key that are the owner's, and not compared */
} cgd_map;

/* Takes room for `most` items and their index from the arena. The index is cleared, so ask for no
 * more than is likely to be used. False, with nothing taken, if that does not fit. */
bool cgd_map_take(cgd_map *map, cgd_arena *arena, size_t item_size, size_t most);

/* The most items for which cgd_map_take would succeed in this many bytes. */
size_t cgd_map_capacity(size_t bytes, size_t item_size);

/* For an owner that places the two arrays itself: the bytes of an index for `most` items; and makes
 * such an index at `slots`, of the items that there are. */
size_t cgd_index_size(size_t most);
void cgd_map_index(cgd_map *map, void *slots, size_t most);

static inline void *cgd_map_at(const cgd_map *map, uint32_t number)
{
    return map->items + (size_t)number * map->item_size;
}

/* Where the search for a key starts. */
static inline uint32_t cgd_first_slot(const cgd_map *map, uint64_t key)
{
    return (uint32_t)((key >> 32) * map->slot_count >> 32);
}

/* The number of the item with this key, or CGD_NONE. */
uint32_t cgd_map_find(const cgd_map *map, uint64_t key);

/* The same, but a new key gets a new item, all zero but for the key. CGD_NONE if the map is full.
 */
uint32_t cgd_map_put(cgd_map *map, uint64_t key);

/* Takes back the item that was added last. */
void cgd_map_drop_last(cgd_map *map);

#endif
