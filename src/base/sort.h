/* Heap sort on 32-bit handles: in place, without recursion, and n log n on any input. */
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

/* Arranges the items so that cgd_heap_pop can be used. */
void cgd_heap_build(cgd_heap *heap);

/* Moves the item that precedes all others to the heap's last place, and shrinks the heap past it.
 * This sorts only as far as it is asked to, which suits a report of the top 20 rows. */
void cgd_heap_pop(cgd_heap *heap);

/* Puts all the items in order, first one first. */
void cgd_sort(const cgd_heap *unsorted);

#endif
