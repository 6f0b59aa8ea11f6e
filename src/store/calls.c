#include "store/calls.h"

#include "base/arith.h"
#include "base/mem.h"

/* With fewer calls than one for this many items, they explain little, and each merge is dear. */
#define ITEMS_PER_LAST_CALL 16U

void cgd_calls_reserve(cgd_store *store, size_t side, uint32_t most)
{
    store->calls->most[side] = most;
    cgd_table_resize(store, (cgd_region)(CGD_BASE_CALLS + side), most * store->view.call_size);
    cgd_table_fit_spare(store);
}

static inline void swap_costs(cgd_call *left, cgd_call *right, size_t event)
{
    const int64_t cost = left->costs[event];

    left->costs[event] = right->costs[event];
    right->costs[event] = cost;
}

static inline void swap_calls(cgd_call *left, cgd_call *right, size_t events)
{
    const cgd_call head = *left;

    *left = *right;
    *right = head;
    swap_costs(left, right, 0);
    while (--events > 0) {
        swap_costs(left, right, events);
    }
}

void cgd_calls_index(const cgd_store *store, size_t side, uint32_t *first)
{
    const uint32_t items = store->view.items.count;
    const size_t size = store->view.call_size;
    const uint8_t *call = store->view.calls[side].list;

    memset(first, 0, ((size_t)items + 1) * sizeof *first);
    for (const uint8_t *const end = call + store->view.calls[side].count * size; call < end;
         call += size) {
        first[((const cgd_call *)(const void *)call)->caller + 1]++;
    }
    for (uint32_t item = 0; item < items; item++) {
        first[item + 1] += first[item];
    }
}

/* A stable counting sort. The calls' new places are listed first, so that moving one does not wait
 * for the one before to be fetched. */
static void sort_by_caller(const cgd_store *store, size_t side, uint32_t *next)
{
    const cgd_calls calls = store->view.calls[side];
    const size_t size = store->view.call_size;
    const size_t events = store->view.events.count;
    uint32_t *const places = next + store->view.items.count + 1;

    cgd_calls_index(store, side, next);
    for (uint32_t at = 0; at < calls.count; at++) {
        places[at] = next[((const cgd_call *)(void *)(calls.list + at * size))->caller]++;
    }
    for (uint32_t at = 0; at < calls.count; at++) {
        for (uint32_t place = places[at]; place != at;) {
            const uint32_t after = places[place];

            swap_calls((void *)(calls.list + at * size), (void *)(calls.list + place * size),
                       events);
            places[place] = place;
            place = after;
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

/* Joins the sorted calls of one caller, callee and kind. `latest` has, for each callee, the place
 * after the last call to it that was kept, and `earlier` the same for the one before each. */
static void join_repeats(cgd_store *store, size_t side, uint32_t *latest)
{
    cgd_view *const view = &store->view;
    const cgd_calls calls = view->calls[side];
    const size_t size = view->call_size;
    const uint8_t *const end = calls.list + calls.count * size;
    uint32_t *const earlier = latest + view->items.count;
    uint32_t caller = CGD_NONE;
    uint32_t start = 0; /* of that caller's */
    uint32_t kept = 0;

    memset(latest, 0, view->items.count * sizeof *latest);
    for (uint8_t *next = calls.list; next < end; next += size) {
        cgd_call *const call = (void *)next;
        uint32_t *const head = &latest[cgd_callee_of(call)];
        uint32_t same = *head;

        start = call->caller == caller ? start : kept;
        caller = call->caller;
        while (same > start && cgd_call_in(store, side, same - 1)->target != call->target) {
            same = earlier[same - 1];
        }
        if (same > start) {
            join_calls(view, cgd_call_in(store, side, same - 1), call);
        } else {
            if (next != calls.list + kept * size) {
                swap_calls(call, (void *)(calls.list + kept * size), view->events.count);
            }
            earlier[kept] = *head;
            *head = ++kept;
        }
    }
    view->calls[side].count = store->calls->merged[side] = kept;
}

void cgd_calls_merge(cgd_store *store, size_t side)
{
    if (store->view.calls[side].count > store->calls->merged[side]) {
        sort_by_caller(store, side, cgd_latest_calls(store));
        join_repeats(store, side, cgd_latest_calls(store));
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

static void give_up_calls(cgd_store *store)
{
    for (cgd_region region = CGD_BASE_CALLS; region <= CGD_SPARE; region++) {
        cgd_table_resize(store, region, 0);
    }
    memset(store->calls->sides, 0, sizeof store->calls->sides);
    store->view.calls = NULL;
}

void cgd_calls_shed(cgd_store *store)
{
    cgd_losses *const losses = &store->view.losses;
    const uint32_t before = count_all(store->calls);
    const uint32_t most = before - before / 8;

    cgd_calls_merge(store, CGD_BASE);
    cgd_calls_merge(store, CGD_CAND);
    /* The floor that has been reached is tried first, on the calls that came since. */
    for (bool raises = losses->call_floor == 0; count_all(store->calls) >= most; raises = true) {
        losses->lacks_calls = losses->lacks_room = true;
        if (count_all(store->calls) <= store->view.items.count / ITEMS_PER_LAST_CALL) {
            give_up_calls(store);
            return;
        }
        losses->call_floor = (uint8_t)(losses->call_floor + raises);
        drop_cheap_calls(store, CGD_BASE);
        drop_cheap_calls(store, CGD_CAND);
    }
}
