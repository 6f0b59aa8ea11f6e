/* What is done with a profile's calls: the Calls event, --inclusive, --callers, and the hints that
 * tell the ladder which names are about to matter. */
#ifndef CGD_READ_CALLS_H
#define CGD_READ_CALLS_H

#include "names/name.h"

/* Whether this part of a callee's place has to be looked up. */
bool cgd_calls_need(const cgd *d, cgd_name_kind kind);

/* When rows overlap: whether the current block's self cost belongs in its row. */
bool cgd_calls_count_self(const cgd *d);

/* Take the text after "calls=", and then the events' values from the next line. */
void cgd_calls_take_count(cgd *d, cgd_span text);
void cgd_calls_take_cost(cgd *d);

#endif
