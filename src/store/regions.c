#include "store/regions.h"

#include "base/arith.h"
#include "base/mem.h"

/* While the regions hold less than this they stay close together, and so share their pages. */
#define SMALL_JOB ((size_t)96 << 10)
#define SMALL_GAPS 2048U

static void move_region(cgd_regions *regions, size_t region, uint8_t *start)
{
    if (!CGD_FULL || start != regions->starts[region]) {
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

/* Each region gets an equal share of half the free bytes, and the growing one the other half too.
 */
void cgd_regions_widen(cgd_regions *regions, cgd_region growing, size_t size)
{
    cgd_regions_pack(regions);

    const size_t more = cgd_align(size) - cgd_align(regions->sizes[growing]);
    size_t shift = (size_t)(regions->starts[CGD_REGIONS] - regions->starts[CGD_SPARE]) -
                   cgd_align(regions->sizes[CGD_SPARE]);

    if (CGD_FULL && regions->used < SMALL_JOB) {
        shift = cgd_smaller(shift, more + cgd_align(regions->used / 8 + SMALL_GAPS));
    }
    const size_t gap = (shift - more) / 2 / CGD_REGIONS / CGD_ALIGNMENT * CGD_ALIGNMENT;

    for (size_t region = CGD_REGIONS; region-- > 0;) {
        shift = region == growing ? region * gap : shift - gap;
        move_region(regions, region, regions->starts[region] + shift);
    }
}
