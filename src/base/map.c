/* Open addressing. A slot holds 0, or an item's number plus one under a tag from its key. */
#include "base/map.h"

#include "base/mem.h"

#define MOST_ITEMS (SIZE_MAX / 8 < 0x20000000U ? SIZE_MAX / 8 : 0x20000000U)

static uint64_t key_of_item(const cgd_map *map, uint32_t number)
{
    return *(const uint64_t *)cgd_map_at(map, number);
}

/* The slot that leads to the key's item, or the free one where it would go. */
static inline uint32_t *slot_for(const cgd_map *map, uint64_t key)
{
    uint32_t at = cgd_first_slot(map, key);

    for (; map->slots[at] != 0; at = at + 1 < map->slot_count ? at + 1 : 0) {
        const uint32_t slot = map->slots[at];

        if ((slot ^ (uint32_t)key) <= map->number_mask &&
            (key_of_item(map, (slot & map->number_mask) - 1) ^ key) <= map->note_mask) {
            break;
        }
    }
    return &map->slots[at];
}

static uint32_t slot_content(const cgd_map *map, uint64_t key, uint32_t number)
{
    return ((uint32_t)key & ~map->number_mask) | (number + 1);
}

size_t cgd_index_size(size_t most)
{
    return cgd_align((most + most / 4 + 1) * sizeof(uint32_t));
}

void cgd_map_index(cgd_map *map, void *slots, size_t most)
{
    const size_t size = cgd_index_size(most);

    map->most = (uint32_t)most;
    map->slots = memset(slots, 0, size);
    map->slot_count = (uint32_t)(size / sizeof(uint32_t));
    map->number_mask = map->note_mask;
    while (map->number_mask < most) {
        map->number_mask = map->number_mask * 2 + 1;
    }
    for (uint32_t number = 0; number < map->count; number++) {
        const uint64_t key = key_of_item(map, number);

        *slot_for(map, key) = slot_content(map, key, number);
    }
}

size_t cgd_map_capacity(size_t bytes, size_t item_size)
{
    const size_t rounding = 2 * (size_t)CGD_ALIGNMENT;
    const size_t most = bytes > rounding ? (bytes - rounding) / (item_size + CGD_INDEX_SHARE) : 0;

    return most < MOST_ITEMS ? most : (size_t)MOST_ITEMS;
}

bool cgd_map_take(cgd_map *map, cgd_arena *arena, size_t item_size, size_t most)
{
    if (cgd_arena_left(arena) == 0 || most > cgd_map_capacity(cgd_arena_left(arena), item_size)) {
        return false;
    }
    map->item_size = item_size;
    map->count = map->note_mask = 0;
    cgd_map_index(map, cgd_arena_take(arena, cgd_index_size(most)), most);
    map->items = cgd_arena_take(arena, most * item_size);
    return true;
}

uint32_t cgd_map_find(const cgd_map *map, uint64_t key)
{
    return (*slot_for(map, key) & map->number_mask) - 1;
}

uint32_t cgd_map_put(cgd_map *map, uint64_t key)
{
    uint32_t *const slot = slot_for(map, key);

    if (*slot == 0 && map->count < map->most) {
        uint64_t *const item = memset(cgd_map_at(map, map->count), 0, map->item_size);

        *item = key;
        *slot = slot_content(map, key, map->count++);
    }
    return (*slot & map->number_mask) - 1;
}

void cgd_map_drop_last(cgd_map *map)
{
    /* No other item's probe runs through the slot that was filled last. */
    *slot_for(map, key_of_item(map, --map->count)) = 0;
}
