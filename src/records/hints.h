/* The hints that tell the ladder which names are about to matter. They come from calls. */
#ifndef CGD_RECORDS_HINTS_H
#define CGD_RECORDS_HINTS_H

#include "records/state.h"

bool cgd_wants_hints(const cgd_records *records);

/* The events' values are the cost of a call to the current callee. */
void cgd_hint_at_callee(cgd_records *records);

#endif
