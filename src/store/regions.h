/* Several arrays that grow in one stretch of memory, each with a gap after it:
 *
 *     | names           | items    | index  | ... | spare   |
 *
 * When one reaches the next, all are moved to share the free bytes out anew (Garwick's method). In
 * a large block that soon stops, and the gaps are never touched. */
#ifndef CGD_STORE_REGIONS_H
#define CGD_STORE_REGIONS_H

#include "base/arena.h"
#include "config.h"

#include <stdbool.h>

/* Those that a build has no use for take no place of their own. */
typedef enum {
    CGD_NAMES, /* the largest comes first, so it never moves, and a port knows where it lies */
    CGD_ITEMS,
    CGD_ITEM_INDEX, /* each index follows its array */
    CGD_IDS = CGD_ITEM_INDEX + CGD_WITH_VALGRIND,
    CGD_ID_INDEX = CGD_IDS + CGD_WITH_VALGRIND,
    CGD_SITES = CGD_ID_INDEX + CGD_WITH_CAUSES,
    CGD_BASE_CALLS = CGD_SITES + CGD_WITH_CAUSES,
    CGD_CAND_CALLS = CGD_BASE_CALLS + CGD_WITH_CAUSES,
    CGD_SPARE, /* keeps room free, for merging calls and for analysis */
    CGD_REGIONS
} cgd_region;

typedef struct {
    uint8_t *first;                   /* of the whole stretch; the owner may move this back */
    uint8_t *starts[CGD_REGIONS + 1]; /* the last is the end of the stretch */
    size_t sizes[CGD_REGIONS];
    size_t used; /* their sum */
} cgd_regions;

static inline size_t cgd_regions_capacity(const cgd_regions *regions)
{
    return (size_t)(regions->starts[CGD_REGIONS] - regions->first);
}

/* Moves the regions so that this one can grow to `size`. All their sizes, each rounded up to
 * CGD_ALIGNMENT, must still fit. */
void cgd_regions_widen(cgd_regions *regions, cgd_region growing, size_t size);

/* Closes all gaps but the last. */
void cgd_regions_pack(cgd_regions *regions);

#endif
