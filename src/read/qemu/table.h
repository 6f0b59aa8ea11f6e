/* A map whose index grows with its items, so that a short log touches little of a large block. */
#ifndef CGD_READ_QEMU_TABLE_H
#define CGD_READ_QEMU_TABLE_H

#include "base/arith.h"
#include "base/map.h"

typedef struct {
    cgd_map map;
    uint32_t capacity;
} cgd_growing_map;

/* An empty map of at most `most` items, in `size` bytes of the arena, which has them. */
static inline void cgd_growing_take(cgd_growing_map *table, cgd_arena *arena, size_t size,
                                    size_t item_size, size_t most)
{
    const size_t capacity = cgd_smaller(cgd_map_capacity(size, item_size), most);

    table->capacity = (uint32_t)capacity;
    table->map.items = cgd_arena_take(arena, capacity * item_size);
    table->map.item_size = item_size;
    table->map.count = 0;
    cgd_map_index(&table->map, cgd_arena_take(arena, cgd_index_size(capacity)), 0);
}

/* As cgd_map_put. */
static inline uint32_t cgd_growing_put(cgd_growing_map *table, uint64_t key)
{
    cgd_map *const map = &table->map;

    if (map->count == map->most && map->most < table->capacity) {
        cgd_map_index(map, map->slots, cgd_smaller(4 * (size_t)map->most + 64, table->capacity));
    }
    return cgd_map_put(map, key);
}

/* Keeps the first `count` items. */
static inline void cgd_growing_keep(cgd_growing_map *table, uint32_t count)
{
    table->map.count = count;
    cgd_map_index(&table->map, table->map.slots, table->map.most);
}

#endif
