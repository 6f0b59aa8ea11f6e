#include "analyse/directory.h"

#include "base/sort.h"

static uint64_t key_at(const cgd_ledger *ledger, uint32_t handle)
{
    return cgd_key_of(cgd_bucket_at(ledger, handle)->key);
}

static bool key_precedes(const void *context, uint32_t left, uint32_t right)
{
    return key_at(context, left) < key_at(context, right);
}

void cgd_make_directory(cgd_directory *directory, const cgd_ledger *ledger, cgd_arena *room)
{
    const cgd_table *const table = &ledger->ladder.table;
    const size_t most = cgd_arena_left(room) / 2 / sizeof(uint32_t);
    cgd_heap heap = {cgd_arena_take(room, 0), 0, key_precedes, ledger};

    for (cgd_record *record = NULL;
         heap.count < most && (record = cgd_table_next(table, record)) != NULL;) {
        if (!cgd_is_id(record) && record->length > 0) {
            heap.items[heap.count++] = cgd_table_handle(table, record);
        }
    }
    (void)cgd_arena_take(room, heap.count * sizeof(uint32_t));
    cgd_sort(&heap);
    directory->ledger = ledger;
    directory->handles = heap.items;
    directory->count = heap.count;
}

uint32_t cgd_look_up(const cgd_directory *directory, uint64_t key)
{
    for (size_t low = 0, high = directory->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const uint64_t found = key_at(directory->ledger, directory->handles[middle]);

        if (found == key) {
            return directory->handles[middle];
        }
        low = found < key ? middle + 1 : low;
        high = found < key ? high : middle;
    }
    return 0;
}
