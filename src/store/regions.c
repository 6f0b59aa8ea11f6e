#include "store/regions.h"

#include "base/mem.h"
#include "config.h"

/* While the regions hold little they stay close together, and so share their pages. */
#define SMALL_JOB 4096U
#define SMALL_GAP 512U

static void move_region(cgd_regions *regions, size_t region, uint8_t *start)
{
    if (start != regions->starts[region]) {
        regions->starts[region] = memmove(start, regions->starts[region], regions->sizes[region]);
    }
}

void cgd_regions_pack(cgd_regions *regions)
{
    uint8_t *edge = regions->first;

    for (size_t region = 0; region < CGD_REGIONS; region++) {
        move_region(regions, region, edge);
        edge += cgd_align(regions->sizes[region]);
    }
}

void cgd_regions_open(cgd_regions *regions, cgd_arena arena)
{
    regions->first = arena.next;
    regions->starts[CGD_REGIONS] = arena.end;
    for (size_t region = 0; region < CGD_REGIONS; region++) {
        regions->starts[region] = arena.next;
    }
}

/* Each region gets an equal share of half the free bytes, and the growing one the other half too.
 */
void cgd_regions_widen(cgd_regions *regions, cgd_region growing, size_t size)
{
    cgd_regions_pack(regions);

    size_t shift = (size_t)(regions->starts[CGD_REGIONS] - regions->starts[CGD_SPARE]) -
                   cgd_align(regions->sizes[CGD_SPARE]);
    const size_t more = cgd_align(size) - cgd_align(regions->sizes[growing]);
    const size_t share = (shift - more) / 2 / CGD_REGIONS / CGD_ALIGNMENT * CGD_ALIGNMENT;
    const size_t gap =
        CGD_FULL && regions->used < SMALL_JOB && share > SMALL_GAP ? SMALL_GAP : share;

    for (size_t region = CGD_REGIONS; region-- > 0;) {
        shift = region == growing ? region * gap : shift - gap;
        move_region(regions, region, regions->starts[region] + shift);
    }
}
