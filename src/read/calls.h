/* What is done with a profile's calls: the Calls event, --inclusive, --callers, and the hints that
 * tell the ladder which names are about to matter. */
#ifndef CGD_READ_CALLS_H
#define CGD_READ_CALLS_H

#include "state.h"

/* Whether rows depend on calls, so that each callee has to be looked up. */
bool cgd_calls_are_counted(const cgd *d);

/* Otherwise, a call is of interest only as a hint, and only from this cost up. A roomy block
 * wants none until it is half full. */
static inline bool cgd_wants_hints(const cgd *d)
{
    return !cgd_is_roomy(d) || d->table.peak > d->table.capacity / 2;
}

uint64_t cgd_least_hinted_cost(const cgd *d);

/* When rows overlap: whether the current block's self cost belongs in its row. */
bool cgd_calls_count_self(const cgd *d);

/* Take the text after "calls=", and then the events' values from the next line. */
void cgd_calls_take_count(cgd *d, cgd_span text);
void cgd_calls_take_cost(cgd *d);

#endif
