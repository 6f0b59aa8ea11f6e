#include "analyse/functions.h"

#include "base/arith.h"
#include "base/mem.h"

static void add_own_costs(const cgd_view *own, size_t side)
{
    for (uint32_t at = 0; at < own->calls[side].count; at++) {
        const cgd_call *const call = cgd_call_at(own, side, at);
        cgd_item *const item = cgd_map_at(&own->items, call->caller);

        if ((call->target & CGD_OWN_COST) != 0) {
            item->flags |= (uint16_t)(CGD_SEEN << side);
            for (size_t event = 0; event < own->events.count; event++) {
                (void)cgd_add(&item->costs[2 * event + side], call->costs[event]);
            }
        }
    }
}

const cgd_view *cgd_view_of_functions(const cgd_view *view, cgd_arena *room)
{
    cgd_view *const own = cgd_arena_take(room, sizeof *own);
    cgd_options *const options = cgd_arena_take(room, sizeof *options);
    const size_t costs_size = 2 * view->events.count * sizeof(int64_t);

    *options = *view->options;
    options->by = CGD_BY_FUNCTION;
    *own = *view;
    own->options = options;
    if (view->calls == NULL) {
        own->items.count = 0;
        return own;
    }
    own->items.item_size = sizeof(cgd_item) + costs_size;
    own->items.items = cgd_arena_take(room, own->items.count * own->items.item_size);
    for (uint32_t number = 0; number < own->items.count; number++) {
        cgd_item *const item = cgd_map_at(&own->items, number);

        memcpy(item, cgd_item_at(view, number), sizeof *item);
        memset(item->costs, 0, costs_size);
        item->flags &= (uint16_t)~CGD_SEEN_ANY;
    }
    add_own_costs(own, CGD_BASE);
    add_own_costs(own, CGD_CAND);
    return own;
}
