/* The hints that tell the ladder which names are about to matter. They come from calls. */
#ifndef CGD_STORE_RECORDS_HINTS_H
#define CGD_STORE_RECORDS_HINTS_H

#include "store/records/state.h"

/* A roomy block wants none until it is half full. */
static inline bool cgd_wants_hints(const cgd_records *records)
{
    const cgd_table *const table = &records->ledger->ladder.table;

    return CGD_WITH_VALGRIND && records->ledger->ladder.has_ids &&
           (!CGD_FULL || !records->is_roomy || table->peak > table->capacity / 2);
}

/* The events' values are the cost of a call to the current callee. */
void cgd_hint_at_callee(cgd_records *records);

#endif
