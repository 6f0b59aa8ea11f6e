/* Each side's calls. They are appended with no search, and merged when the store is sealed or short
 * of room, or when most are repeats. All of this needs cgd_keeps_calls. */
#ifndef CGD_STORE_CALLS_H
#define CGD_STORE_CALLS_H

#include "store/state.h"

static inline cgd_call *cgd_call_in(const cgd_store *store, size_t side, uint32_t call)
{
    return (cgd_call *)(void *)(store->view.calls[side].list + call * store->view.call_size);
}

/* Gives the side's region room for this many calls; they must fit the block. */
void cgd_calls_reserve(cgd_store *store, size_t side, uint32_t most);

/* Sorts the side's calls by caller, and joins those of one callee and kind. `first` and `scratch`
 * each have a word for each item, and one more; the first is left as cgd_calls has it. */
void cgd_calls_merge(cgd_store *store, size_t side, uint32_t *first, uint32_t *scratch);

/* Merges the side's calls, in the spare region. */
void cgd_calls_tidy(cgd_store *store, size_t side);

/* Frees at least an eighth of the calls' bytes: by merging, by dropping the cheapest, or at last by
 * giving all up. */
void cgd_calls_shed(cgd_store *store);

void cgd_calls_give_up(cgd_store *store);

#endif
