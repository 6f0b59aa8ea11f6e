/* Each side's calls. They are appended with no search, and merged when the store is sealed or short
 * of room, or when most are repeats. All of this needs cgd_keeps_calls. */
#ifndef CGD_STORE_CALLS_H
#define CGD_STORE_CALLS_H

#include "store/table.h"

/* Adds to a list of `count` calls that has room for one more, and gives its new count. A function
 * often calls another from several lines, and with one event such repeats are joined at once, if
 * they lie from `first` on. `place` is the callee's among cgd_latest_calls. */
static inline uint32_t cgd_append_call(uint8_t *list, uint32_t first, uint32_t count,
                                       uint32_t *place, const cgd_call *head, const int64_t *costs,
                                       size_t events)
{
    const size_t size = sizeof *head + events * sizeof *costs;

    if (events == 1 && *place >= first && *place < count) {
        cgd_call *const same = (void *)(list + *place * size);
        const uint64_t bits = same->count | head->count | (uint64_t)(same->costs[0] | costs[0]);

        if (same->caller == head->caller && same->target == head->target && bits >> 62 == 0) {
            same->count += head->count;
            same->costs[0] += costs[0];
            return count;
        }
    }
    cgd_call *const call = (void *)(list + count * size);

    call->caller = head->caller;
    call->target = head->target;
    call->count = head->count;
    for (size_t event = 0; event < events; event++) {
        call->costs[event] = costs[event];
    }
    *place = count;
    return count + 1;
}

/* The most that a call takes: itself, and a word for merging. */
static inline size_t cgd_call_share(const cgd_store *store)
{
    return store->view.call_size + sizeof(uint32_t);
}

/* Gives the side's region room for this many calls; they must fit the block. */
void cgd_calls_reserve(cgd_store *store, size_t side, uint32_t most);

/* Sorts the side's calls by caller, and joins those of one callee and kind. */
void cgd_calls_merge(cgd_store *store, size_t side);

/* Sets `first` as cgd_calls has it, once they are sorted. */
void cgd_calls_index(const cgd_store *store, size_t side, uint32_t *first);

/* Frees at least an eighth of the calls' bytes: by merging, by dropping the cheapest, or at last by
 * giving all up. */
void cgd_calls_shed(cgd_store *store);

#endif
