/* Which calls count as allocations.
 *
 * One does if it goes to an allocator from a function that is none, so realloc calling malloc
 * counts once. An allocator may also reach another through a relay: a stub of the PLT, the dynamic
 * linker, or a function that was stripped of its name. Others may call the same relay, so its
 * allocations are its calls to allocators less the allocators' calls to it, which is known only at
 * the end. */
#ifndef CGD_STORE_RECORDS_ALLOCS_H
#define CGD_STORE_RECORDS_ALLOCS_H

#include "store/records/state.h"

/* Once the events are settled, if one of them counts allocations. */
void cgd_allocs_open(cgd_records *records);

/* A function has been named. Gives whether the count depends on knowing it. */
bool cgd_allocs_meet(cgd_records *records, const cgd_name *name);

/* How many of these calls, from the own function to the callee, count now. */
uint64_t cgd_allocs_in_calls(cgd_records *records, uint64_t count);

/* After a document: the count of the next relay that has one, which becomes the own function. 0
 * after the last. Start with `cursor` at 0. */
uint64_t cgd_allocs_of_relay(cgd_records *records, uint32_t *cursor);

#endif
