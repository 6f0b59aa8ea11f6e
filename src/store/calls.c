#include "store/calls.h"

#include "base/arith.h"
#include "base/mem.h"
#include "store/table.h"

/* With fewer calls than one for this many items, they explain little, and each merge is dear. */
#define ITEMS_PER_LAST_CALL 16U

void cgd_calls_reserve(cgd_store *store, size_t side, uint32_t most)
{
    store->calls->most[side] = most;
    cgd_table_resize(store, (cgd_region)(CGD_BASE_CALLS + side), most * store->view.call_size);
}

static inline void swap_calls(cgd_call *left, cgd_call *right, size_t events)
{
    const cgd_call head = *left;

    *left = *right;
    *right = head;
    for (size_t event = 0; event < events; event++) {
        const int64_t cost = left->costs[event];

        left->costs[event] = right->costs[event];
        right->costs[event] = cost;
    }
}

/* A counting sort in place. Each caller's pile fills from its end, so a call that lies at or after
 * the filled part of its own pile is home. */
static void sort_by_caller(const cgd_store *store, size_t side, uint32_t *first)
{
    const uint32_t count = store->view.calls[side].count;
    const uint32_t items = store->view.items.count;
    const size_t size = store->view.call_size;
    const size_t events = store->view.events.count;
    uint8_t *const list = store->view.calls[side].list;

    memset(first, 0, ((size_t)items + 1) * sizeof *first);
    for (const uint8_t *call = list; call < list + count * size; call += size) {
        first[((const cgd_call *)(const void *)call)->caller]++;
    }
    for (uint32_t item = 0; item < items; item++) {
        first[item + 1] += first[item];
    }
    for (uint32_t at = 0; at < count; at++) {
        cgd_call *const call = (void *)(list + at * size);

        while (at < first[call->caller]) {
            swap_calls(call, (void *)(list + --first[call->caller] * size), events);
        }
    }
}

/* Calls are no part of the books, so one that overflows is lost, and no failure. */
static void join_calls(cgd_view *view, cgd_call *sum, const cgd_call *call)
{
    bool fits = call->count < CGD_COUNT_UNKNOWN - sum->count;

    sum->count += fits ? call->count : 0;
    for (size_t event = 0; event < view->events.count; event++) {
        fits = cgd_add(&sum->costs[event], call->costs[event]) && fits;
    }
    view->losses.lacks_calls |= !fits;
}

/* `latest` has, for each callee, the place after the last call to it that was kept. While a pile is
 * merged, a kept call's `caller` is likewise the place after the one before it. */
void cgd_calls_merge(cgd_store *store, size_t side, uint32_t *first, uint32_t *scratch)
{
    cgd_view *const view = &store->view;
    uint32_t *const latest = memset(scratch, 0, view->items.count * sizeof *scratch);
    uint32_t kept = 0;

    sort_by_caller(store, side, first);
    for (uint32_t caller = 0, at = 0; caller < view->items.count; caller++) {
        const uint32_t start = first[caller] = kept;

        for (const uint32_t end = first[caller + 1]; at < end; at++) {
            cgd_call *const call = cgd_call_in(store, side, at);
            const uint32_t callee = cgd_callee_of(call);
            uint32_t same = latest[callee];

            while (same > start && cgd_call_in(store, side, same - 1)->target != call->target) {
                same = cgd_call_in(store, side, same - 1)->caller;
            }
            if (same > start) {
                join_calls(view, cgd_call_in(store, side, same - 1), call);
            } else {
                call->caller = latest[callee];
                swap_calls(call, cgd_call_in(store, side, kept), view->events.count);
                latest[callee] = ++kept;
            }
        }
        for (uint32_t call = start; call < kept; call++) {
            cgd_call_in(store, side, call)->caller = caller;
        }
    }
    first[view->items.count] = view->calls[side].count = store->calls->merged[side] = kept;
}

void cgd_calls_tidy(cgd_store *store, size_t side)
{
    uint32_t *const first = (void *)store->regions.starts[CGD_SPARE];

    if (store->view.calls[side].count > store->calls->merged[side]) {
        cgd_calls_merge(store, side, first, first + store->view.items.count + 1);
    }
    cgd_calls_reserve(store, side, store->view.calls[side].count);
}

static void drop_cheap_calls(cgd_store *store, size_t side)
{
    const cgd_view *const view = &store->view;
    uint32_t kept = 0;

    for (uint32_t at = 0; at < view->calls[side].count; at++) {
        const cgd_call *const call = cgd_call_in(store, side, at);

        if (cgd_magnitude(call->costs[view->events.lead]) >> (view->losses.call_floor - 1) != 0) {
            memmove(cgd_call_in(store, side, kept++), call, view->call_size);
        }
    }
    view->calls[side].count = store->calls->merged[side] = kept;
    cgd_calls_reserve(store, side, kept);
}

static uint32_t count_all(const cgd_call_lists *lists)
{
    return lists->most[CGD_BASE] + lists->most[CGD_CAND];
}

void cgd_calls_shed(cgd_store *store)
{
    cgd_losses *const losses = &store->view.losses;
    const uint32_t before = count_all(store->calls);
    const uint32_t most = before - before / 8;

    cgd_calls_tidy(store, CGD_BASE);
    cgd_calls_tidy(store, CGD_CAND);
    /* The floor that has been reached is tried first, on the calls that came since. */
    for (bool raises = losses->call_floor == 0; count_all(store->calls) >= most; raises = true) {
        if (count_all(store->calls) <= store->view.items.count / ITEMS_PER_LAST_CALL) {
            cgd_calls_give_up(store);
            return;
        }
        losses->call_floor = (uint8_t)(losses->call_floor + raises);
        losses->lacks_calls = losses->lacks_room = true;
        drop_cheap_calls(store, CGD_BASE);
        drop_cheap_calls(store, CGD_CAND);
    }
}

void cgd_calls_give_up(cgd_store *store)
{
    for (cgd_region region = CGD_SITES; region <= CGD_SPARE; region++) {
        cgd_regions_resize(&store->regions, region, 0);
    }
    memset(store->calls->sides, 0, sizeof store->calls->sides);
    store->calls->most[CGD_BASE] = store->calls->most[CGD_CAND] = 0;
    store->view.calls = NULL;
    store->view.sites = NULL;
    store->view.losses.lacks_calls = store->view.losses.lacks_room = true;
}
