#include "store/records/hints.h"

#include "base/arith.h"

/* A hint is for a function that may be huge: about 1/2048 of the cost so far, and no trifle. */
#define HINTED_SHARE_BITS 11U
#define TRIFLE 63

void cgd_hint_at_callee(cgd_records *records)
{
    cgd_ladder *const ladder = &records->ledger->ladder;
    const int64_t cost = ladder->events->kept[ladder->events->lead].value;

    if (cost > TRIFLE) {
        const uint32_t rank = cgd_bit_length((uint64_t)cost);

        if (rank + HINTED_SHARE_BITS >= cgd_rank_of_profile(ladder)) {
            const cgd_symbol callee = records->places[CGD_CALLEE].of[CGD_FUNCTION];

            cgd_ladder_hint(ladder, callee, records->sides.current, rank);
            if (CGD_WITH_TEXT) {
                cgd_ids_hint(&records->ledger->ids, callee, rank);
            }
        }
    }
}
