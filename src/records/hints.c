#include "records/hints.h"

#include "base/arith.h"
#include "config.h"

/* A hint is for a function that may be huge: 1/2048 of the cost so far, and no trifle. */
#define HINTED_SHARE_BITS 11U
#define TRIFLE 63U

/* A roomy block wants none until it is half full. */
bool cgd_wants_hints(const cgd_records *records)
{
    const cgd_table *const table = &records->ledger->ladder.table;

    return CGD_WITH_READERS && records->ledger->ladder.has_ids &&
           (!records->is_roomy || table->peak > table->capacity / 2);
}

void cgd_hint_at_callee(cgd_records *records)
{
    cgd_ledger *const ledger = records->ledger;
    const cgd_event *const lead = &ledger->events.kept[ledger->events.lead];
    const int64_t mass = lead->sides[lead->sides[CGD_CAND].mass > lead->sides[CGD_BASE].mass].mass;
    const uint64_t cost = cgd_magnitude(lead->value);

    if (cost >= ((uint64_t)mass >> HINTED_SHARE_BITS) + TRIFLE) {
        cgd_ladder_hint(&ledger->ladder, records->places[CGD_CALLEE].of[CGD_FUNCTION],
                        records->sides.current, cgd_bit_length(cost));
    }
}
