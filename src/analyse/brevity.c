#include "analyse/brevity.h"

#include "base/sort.h"
#include "names/short/short.h"

/* Its handle, its form, and two words to work in. */
#define BYTES_PER_NAME 20U

void cgd_brevity_begin(cgd_brevity *brevity, const cgd_ledger *ledger, cgd_arena room)
{
    const cgd_brevity fresh = {ledger, room, (uint32_t *)(void *)room.next, 0, NULL};

    *brevity = fresh;
}

static bool lower_precedes(const void *context, uint32_t left, uint32_t right)
{
    (void)context;
    return left < right;
}

static void drop_repeats(cgd_brevity *brevity)
{
    const cgd_heap heap = {brevity->handles, brevity->count, lower_precedes, NULL};

    cgd_sort(&heap);
    brevity->count = 0;
    for (size_t at = 0; at < heap.count; at++) {
        if (at == 0 || heap.items[at] != heap.items[at - 1]) {
            heap.items[brevity->count++] = heap.items[at];
        }
    }
}

void cgd_brevity_add(cgd_brevity *brevity, uint32_t handle)
{
    const size_t room = cgd_arena_left(&brevity->room);

    if (brevity->handles != NULL && brevity->count == room / sizeof handle) {
        drop_repeats(brevity);
        brevity->handles = brevity->count < room / BYTES_PER_NAME ? brevity->handles : NULL;
    }
    if (brevity->handles != NULL && handle != 0) {
        brevity->handles[brevity->count++] = handle;
    }
}

static cgd_span function_name_at(const void *context, uint32_t index)
{
    const cgd_brevity *const brevity = context;
    cgd_row row;

    cgd_bucket_names(brevity->ledger, cgd_bucket_at(brevity->ledger, brevity->handles[index]),
                     &row);
    return row.function.text != NULL ? row.function : cgd_span_of("");
}

void cgd_brevity_choose(cgd_brevity *brevity)
{
    cgd_arena room = brevity->room;

    if (brevity->handles == NULL) {
        return;
    }
    drop_repeats(brevity);
    (void)cgd_arena_take(&room, brevity->count * sizeof(uint32_t));

    cgd_short_form *const forms = cgd_arena_take(&room, brevity->count * sizeof *forms);
    const cgd_short_names names = {brevity->count, function_name_at, brevity,
                                   cgd_arena_take(&room, 2 * brevity->count * sizeof(uint32_t)),
                                   forms};

    if (forms == NULL || names.scratch == NULL) {
        brevity->handles = NULL;
        return;
    }
    cgd_choose_short_forms(&names);
    brevity->forms = forms;
}

uint64_t cgd_brevity_of(const cgd_brevity *brevity, uint32_t handle)
{
    size_t low = 0;

    if (brevity->forms == NULL) {
        return ~CGD_WHOLE_NAME;
    }
    for (size_t high = brevity->count; low < high;) {
        const size_t middle = low + (high - low) / 2;

        if (brevity->handles[middle] < handle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return ~(low < brevity->count && brevity->handles[low] == handle ? brevity->forms[low]
                                                                     : CGD_SHORTEST);
}
