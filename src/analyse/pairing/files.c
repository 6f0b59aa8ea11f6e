#include "analyse/pairing/files.h"

#include "base/sort.h"

static uint64_t old_file_key(const cgd_file_map *map, uint32_t pair)
{
    return cgd_bucket_at(map->ledger, map->renames.pairs[pair].was)->key;
}

static bool old_file_precedes(const void *context, uint32_t left, uint32_t right)
{
    return old_file_key(context, left) < old_file_key(context, right);
}

void cgd_match_files(cgd_file_map *map, const cgd_ledger *ledger, uint32_t *files, size_t count,
                     cgd_arena *room)
{
    const cgd_pairing job = {.ledger = ledger, .is_of_files = true};

    cgd_find_renames(&map->renames, &job, files, count, *room);
    (void)cgd_arena_take(room, map->renames.count * sizeof(cgd_pair));

    const cgd_heap order = {files, map->renames.count, old_file_precedes, map};

    for (uint32_t pair = 0; pair < order.count; pair++) {
        files[pair] = pair;
    }
    map->ledger = ledger;
    map->order = files;
    cgd_sort(&order);
}

uint64_t cgd_matching_file(void *map, uint64_t key)
{
    const cgd_file_map *const files = map;

    for (size_t low = 0, high = files->renames.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const uint32_t pair = files->order[middle];

        if (old_file_key(files, pair) == key) {
            return cgd_bucket_at(files->ledger, files->renames.pairs[pair].now)->key;
        }
        if (old_file_key(files, pair) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return key;
}
