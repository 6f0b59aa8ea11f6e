#include "base/sort.h"

#include "config.h"

/* Of a list of many items, most callers want only the first few: a table's top rows. */
#define MANY 1024U
#define FEW 32U

static void swap(uint32_t *items, size_t left, size_t right)
{
    const uint32_t item = items[left];

    items[left] = items[right];
    items[right] = item;
}

static void sift_down(const cgd_heap *heap, size_t parent)
{
    uint32_t *const items = heap->items;

    for (size_t child = 2 * parent + 1; child < heap->count; child = 2 * parent + 1) {
        if (child + 1 < heap->count) { /* a sum, as a branch could not be predicted */
            child += heap->precedes(heap->context, items[child + 1], items[child]);
        }
        if (!heap->precedes(heap->context, items[child], items[parent])) {
            return;
        }
        swap(items, parent, child);
        parent = child;
    }
}

static void build_heap(cgd_heap *heap)
{
    for (size_t parent = heap->count / 2; parent-- > 0;) {
        sift_down(heap, parent);
    }
}

/* Moves the item that precedes all others to the last place, and shrinks the heap past it. */
static void pop_heap(cgd_heap *heap)
{
    swap(heap->items, 0, --heap->count);
    sift_down(heap, 0);
}

/* Puts the first FEW items in their places. That takes about one comparison for each item, whose
 * outcome is easy to predict; a heap takes two that are not. */
static void place_few(const cgd_heap *heap)
{
    uint32_t *const items = heap->items;
    const size_t edge = heap->count - FEW;

    /* From the front, once those places are filled: inputs tend to start with what is largest. */
    for (size_t step = 0; step < heap->count; step++) {
        const size_t at = step < FEW ? heap->count - 1 - step : step - FEW;
        size_t place = at < edge ? edge : at + 1;

        for (size_t from = at;
             place < heap->count && heap->precedes(heap->context, items[from], items[place]);
             from = place++) {
            swap(items, from, place);
        }
    }
}

uint32_t cgd_ranked(cgd_rank_list *list, size_t index)
{
    cgd_heap rest = list->heap;
    const size_t few = CGD_FULL && rest.count >= MANY ? FEW : 0;

    if (list->placed == 0 && index < few) {
        place_few(&rest);
        list->placed = few;
    }
    rest.count -= list->placed;
    if (list->placed == 0 || (list->placed == few && index >= few)) {
        build_heap(&rest);
    }
    for (; list->placed <= index; list->placed++) {
        pop_heap(&rest);
    }
    return rest.items[list->heap.count - 1 - index];
}

void cgd_sort(const cgd_heap *unsorted)
{
    cgd_rank_list list = {*unsorted, 0};

    if (unsorted->count > 0) {
        (void)cgd_ranked(&list, unsorted->count - 1);
    }
    for (size_t at = 0; at < unsorted->count / 2; at++) {
        swap(unsorted->items, at, unsorted->count - 1 - at);
    }
}

size_t cgd_search(size_t count, bool (*is_before)(const void *context, size_t index),
                  const void *context)
{
    size_t low = 0;

    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;

        if (is_before(context, middle)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
