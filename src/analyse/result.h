/* What the writers need of a result, beyond what cgdelta.h gives to everyone. */
#ifndef CGD_ANALYSE_RESULT_H
#define CGD_ANALYSE_RESULT_H

#include "base/arena.h"
#include "cgdelta.h"

/* A frame of the flame graph. Its width is the sum of its costs. */
typedef struct {
    cgd_row row;  /* for its name */
    size_t depth; /* from 1 */
    uint64_t start;
    int64_t cost[2]; /* by side, in the lead event: on this path, with callees */
} cgd_flame_frame;

/* With `scale`: a row's change once the candidate is scaled, which is what orders the rows. */
int64_t cgd_row_scaled_delta(const cgd *d, const cgd_row *row, size_t event);

/* With `has_flame`: walks the frames that are at least `least` wide, each before its callees. Start
 * with `frame` all zero; false after the last. There can be one walk at a time. */
bool cgd_next_flame_frame(cgd *d, uint64_t least, cgd_flame_frame *frame);

/* What the block has left, for a writer to work in. */
cgd_arena cgd_spare_room(const cgd *d);

#endif
