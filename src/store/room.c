#include "store/room.h"

#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"
#include "store/calls.h"
#include "store/lines/table.h"
#include "store/rank.h"
#include "store/table.h"

/* Calls get room this many at a time. They are merged early only if there are this many new ones
 * for each item, since a profile, which has few repeats, has fewer than that. */
#define CALLS_AT_A_TIME 64U
#define UNMERGED_PER_ITEM 8U

#define ID_BYTES (sizeof(cgd_id) + CGD_INDEX_SHARE)

/* Half of a key will do, since a mistake only keeps an item for longer. */
static bool is_in_use(const cgd_store *store, const cgd_item *item)
{
    const cgd_location *const places = store->squeezes.in_use;
    const uint32_t key = (uint32_t)item->key;

    for (size_t kind = 0; kind < CGD_NAME_KINDS; kind++) {
        if (((uint32_t)places[0].of[kind] ^ key) <= CGD_TRAITS) {
            return true;
        }
    }
    return CGD_WITH_CAUSES && store->view.events.counts_calls &&
           ((uint32_t)places[1].of[CGD_FUNCTION] ^ key) <= CGD_TRAITS;
}

/* The bytes that this rung would free by giving the item up; 0 if it is not this rung's. An item
 * that is no row counts as a name. */
static size_t freed_by(const cgd_store *store, const cgd_item *item, cgd_rung rung)
{
    const size_t head = store->view.items.item_size + CGD_INDEX_SHARE;
    const size_t figures = (item->flags & CGD_SEEN_ANY) != 0 ? head : 0;

    if ((item->key & CGD_KEY_DEAD) != 0) {
        return 0;
    }
    return rung == CGD_FIGURES
               ? figures
               : head - figures + cgd_name_size(cgd_stored_name(&store->view, item).length);
}

static void fold_item(cgd_store *store, const cgd_item *item)
{
    cgd_view *const view = &store->view;
    int64_t *const spill = cgd_spill_of(view, item->key);
    uint32_t seen = item->flags & (uint32_t)CGD_SEEN_ANY;

    if (!view->losses.has_folded) {
        view->losses.has_folded = true;
        memset(view->spill, 0, (view->items.item_size - sizeof *item) << view->spill_bits);
    }
    for (size_t side = CGD_BASE; CGD_WITH_TEXT && side <= CGD_CAND; side++) {
        uint8_t *const rank = &store->squeezes.folded_rank[side];
        const int64_t cost = item->costs[2 * view->events.lead + side];

        *rank = (uint8_t)cgd_larger(*rank, cgd_bit_length((uint64_t)cost));
    }
    for (size_t at = 0; at < 2 * view->events.count; at++, seen >>= 1) {
        const int64_t sum = spill[at] + item->costs[at];

        /* Even a function that cost nothing must not look new later. */
        spill[at] = sum != 0 ? sum : (int64_t)(seen & CGD_SEEN);
        view->events.kept[at / 2].sides[at % 2].folded += item->costs[at];
    }
}

static void give_up_item(cgd_store *store, cgd_item *item, cgd_rung rung)
{
    if (CGD_WITH_NAMES && rung == CGD_WHOLE_NAMES) {
        if (item->name != 0) {
            cgd_table_shorten(store, item);
        }
    } else if (rung == CGD_FIGURES || (item->flags & CGD_SEEN_ANY) == 0) {
        if (rung == CGD_FIGURES) {
            fold_item(store, item);
        }
        item->key |= CGD_KEY_DEAD;
    } else {
        item->name = 0;
        item->flags &= (uint16_t) ~(CGD_JOINED | CGD_SHORTENED);
    }
}

static void forget_id(cgd_store *store, cgd_id *id)
{
    if (CGD_WITH_CAUSES && (id->key & CGD_ID_PINNED) != 0) {
        cgd_fail_memory(store->fault);
    }
    store->ids->is_forgetting = true;
    id->key |= CGD_KEY_DEAD;
}

/* One pass over a rung. All below `floor` goes, and `excess` bytes of that rank. */
typedef struct {
    uint32_t floor;
    size_t excess;
    size_t kept;
    uint32_t kept_by_rank[CGD_TOP_RANK + 1];
} cut;

/* Whether something goes; if not, it is counted. */
static bool falls(cgd_store *store, cut *pass, uint32_t rank, size_t size)
{
    if (rank < pass->floor || (rank == pass->floor && pass->excess > 0)) {
        pass->excess -= rank == pass->floor ? cgd_smaller(size, pass->excess) : 0;
        store->view.losses.is_full = true;
        return true;
    }
    pass->kept_by_rank[rank] += (uint32_t)size;
    pass->kept += size;
    return false;
}

static void cut_rung(cgd_store *store, cgd_rung rung, cut *pass)
{
    const cgd_map *const ids = CGD_WITH_VALGRIND ? &store->ids->others : NULL;

    pass->kept = 0;
    memset(pass->kept_by_rank, 0, sizeof pass->kept_by_rank);
    for (uint32_t at = 0; at < store->view.items.count; at++) {
        cgd_item *const item = cgd_item_in(store, at);
        const size_t size = freed_by(store, item, rung);

        if (size > 0 &&
            falls(store, pass,
                  is_in_use(store, item) ? CGD_TOP_RANK : cgd_rank_of_item(store, item, rung, size),
                  size)) {
            give_up_item(store, item, rung);
        }
    }
    for (uint32_t at = 0; CGD_WITH_VALGRIND && rung == CGD_FIGURES && at < ids->count; at++) {
        cgd_id *const id = cgd_map_at(ids, at);

        if ((id->key & CGD_KEY_DEAD) == 0 &&
            falls(store, pass, cgd_rank_of_id(store, id), ID_BYTES)) {
            forget_id(store, id);
        }
    }
}

/* If what the rung holds is over `limit`, gives up its lowest ranks until it is within `budget`.
 * Returns the bytes that remain. The first pass only counts them by rank. */
static size_t shed_rung(cgd_store *store, cgd_rung rung, size_t limit, size_t budget)
{
    cut pass = {0};

    for (;; limit = budget) {
        cut_rung(store, rung, &pass);
        if (pass.kept <= limit || (CGD_WITH_NAMES && rung == CGD_WHOLE_NAMES && pass.floor > 0)) {
            return pass.kept;
        }
        pass.excess = pass.kept - budget;
        for (pass.floor = 0; pass.kept_by_rank[pass.floor] < pass.excess; pass.floor++) {
            pass.excess -= (size_t)pass.kept_by_rank[pass.floor];
        }
        if (CGD_WITH_TEXT && rung == CGD_FIGURES) {
            store->squeezes.figure_floor = (uint8_t)pass.floor;
        }
    }
}

static void squeeze(cgd_store *store, size_t size)
{
    const cgd_losses *const losses = &store->view.losses;
    const size_t room = cgd_regions_capacity(&store->regions) - size - CGD_ROOM_MARGIN;
    const size_t sixteenth = room / 16;
    /* Figures may fill 5/6 of the room. Once they do not fit, they are cut back further, since
     * squeezes will then keep coming, and each should free much. Less is freed where there are ids,
     * since a name comes only once then, and an id must wait for its cost. */
    const bool has_ids = cgd_has_ids(store);
    const bool has_cut = losses->has_folded || (CGD_WITH_VALGRIND && store->ids->is_forgetting);
    const size_t cut_back = (has_ids ? 11U : 8U) * sixteenth;
    const size_t spare =
        room - shed_rung(store, CGD_FIGURES, has_cut ? cut_back : room / 6 * 5, cut_back);
    const size_t most = spare - sixteenth;
    const size_t for_names =
        cgd_smaller(most, spare - (losses->has_folded && !has_ids ? spare / 2 : spare / 4));
    const size_t limit = losses->is_full ? for_names : most;

    if (CGD_WITH_NAMES) {
        (void)shed_rung(store, CGD_WHOLE_NAMES, limit, for_names - for_names / 4);
    }
    (void)shed_rung(store, CGD_ANY_NAMES, limit, for_names);
    cgd_table_sweep(store);
}

/* Stopping short of full keeps the regions from being moved again and again. */
static bool has_room_for(const cgd_store *store, size_t size)
{
    const size_t capacity = cgd_regions_capacity(&store->regions);

    return store->regions.used + size + CGD_ROOM_MARGIN <=
           capacity - (capacity >> (store->view.losses.is_full ? 6 : 8));
}

/* With them go the files that served nothing else, and those files' ids. */
static void give_up_sites(cgd_store *store)
{
    for (uint32_t at = 0; at < store->view.items.count; at++) {
        cgd_item_in(store, at)->key |= store->view.sites[at].file == at ? CGD_KEY_DEAD : 0U;
    }
    for (uint32_t at = 0; CGD_WITH_VALGRIND && at < store->ids->others.count; at++) {
        cgd_id *const id = cgd_map_at(&store->ids->others, at);

        id->key |= (id->key & CGD_ID_SPARE) != 0 ? CGD_KEY_DEAD : 0U;
    }
    store->view.sites = NULL;
    cgd_table_resize(store, CGD_SITES, 0);
    cgd_table_sweep(store);
    cgd_table_fit_spare(store);
}

bool cgd_give_up_extras(cgd_store *store)
{
    if (CGD_WITH_CAUSES && store->lines_room != NULL) {
        cgd_line_table_give_up(store->view.lines);
        store->regions.first = store->lines_room;
        store->lines_room = NULL;
    } else if (cgd_keeps_sites(store)) {
        give_up_sites(store);
    } else if (cgd_keeps_calls(store)) {
        cgd_calls_shed(store);
    } else {
        return false;
    }
    return true;
}

void cgd_make_room(cgd_store *store, size_t size)
{
    while (!has_room_for(store, size)) {
        if (!CGD_WITH_CAUSES || !cgd_give_up_extras(store)) {
            squeeze(store, size);
            return;
        }
    }
}

void *cgd_take_room(cgd_store *store, size_t size)
{
    cgd_regions *const regions = &store->regions;

    if (size > cgd_regions_capacity(regions) - store->least_capacity) {
        return NULL;
    }
    size = cgd_align(size);
    cgd_make_room(store, size);
    cgd_table_resize(store, CGD_SPARE, regions->sizes[CGD_SPARE] + size);
    cgd_table_resize(store, CGD_SPARE, regions->sizes[CGD_SPARE] - size);
    return regions->starts[CGD_REGIONS] -= size;
}

void cgd_review_item(cgd_store *store, uint32_t number)
{
    cgd_item *const item = cgd_item_in(store, number);
    /* Lines may hold its number, which must then not go to another. */
    const bool is_last =
        number + 1 == store->view.items.count && !cgd_wants_lines(store->view.options);

    if ((is_last && !cgd_has_ids(store) &&
         cgd_rank_of_item(store, item, CGD_FIGURES, 0) < store->squeezes.figure_floor) ||
        cgd_is_half_a_row(store, item)) {
        fold_item(store, item);
        if (is_last) {
            cgd_table_drop_last(store);
        } else {
            item->key |= CGD_KEY_DEAD;
        }
    }
}

bool cgd_make_room_for_call(cgd_store *store, cgd_side side)
{
    cgd_call_lists *const lists = store->calls;
    const size_t unmerged = lists->sides[side].count - lists->merged[side];

    if (unmerged > lists->merged[side] + (size_t)UNMERGED_PER_ITEM * store->view.items.count) {
        cgd_calls_merge(store, side);
    }
    const uint32_t more = store->view.losses.lacks_room || !has_room_for(store, store->regions.used)
                              ? 1
                              : CALLS_AT_A_TIME;

    while (!has_room_for(store, more * cgd_call_share(store)) && cgd_give_up_extras(store)) {
    }
    if (cgd_keeps_calls(store)) {
        cgd_calls_reserve(store, side, lists->sides[side].count + more);
    }
    return cgd_keeps_calls(store);
}
