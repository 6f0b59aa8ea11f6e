/* Sorting, ranking and searching. The first two are a heap sort on 32-bit numbers: in place,
 * without recursion, and n log n on any input. */
#ifndef CGD_BASE_SORT_H
#define CGD_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t *items;
    size_t count;
    bool (*precedes)(const void *context, uint32_t left, uint32_t right);
    const void *context;
} cgd_heap;

/* Puts all the items in order, first one first. */
void cgd_sort(const cgd_heap *unsorted);

/* Items that are sorted only as far as they are asked for, which suits a report of the top rows.
 * Fill in `heap` and set `placed` to 0. Its items stay the same set, in a changing order. */
typedef struct {
    cgd_heap heap;
    size_t placed;
} cgd_rank_list;

/* The item that `index` others precede. `index` is below the heap's count, which never changes. */
uint32_t cgd_ranked(cgd_rank_list *list, size_t index);

/* Binary search: the first index below `count` of which `is_before` is false, or else `count`. It
 * must be true of all indexes up to some point, and of none after. */
size_t cgd_search(size_t count, bool (*is_before)(const void *context, size_t index),
                  const void *context);

#endif
