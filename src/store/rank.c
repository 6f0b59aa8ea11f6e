#include "store/rank.h"

#include "base/arith.h"
#include "base/keys.h"
#include "lanes.h"

/* How far one cost is trusted to foretell a change or another cost, as a right shift. */
enum {
    BASE_DISCOUNT = 3,  /* the base's cost, for the change */
    HINT_DISCOUNT = 4,  /* the cost of a call, most of which is its callees' */
    SPILL_DISCOUNT = 2, /* a counter, for one of the functions in it */
    SPENT_DISCOUNT = 8  /* an id's first block, for a second */
};

/* The bit length of the bytes that an id takes. */
#define ID_SIZE_RANK 5U

/* Keeps cheap names apart, once their size is taken off their rank. */
#define NAME_BIAS 12U

/* A whole name is worth four short forms. */
#define WHOLE_NAME_BONUS 2U

/* No id is forgotten while they all fit in this share of the regions. */
#define ROOM_PER_ID_BYTE 3U

/* A squeeze asks for several of these for each item, so the fast path spares the call. */
static uint32_t bits_of(uint64_t value)
{
    return CGD_FULL ? cgd_highest_bit(value | 1U) + (value != 0) : cgd_bit_length(value);
}

static uint32_t rank_of(int64_t cost)
{
    return bits_of(cgd_magnitude(cost));
}

static uint32_t higher(uint32_t rank, uint32_t other, uint32_t discount)
{
    return other > rank + discount ? other - discount : rank;
}

/* A name is worth the change that its row will show, for each byte that it takes. */
static uint32_t name_rank(const cgd_store *store, const cgd_item *item, size_t size)
{
    const int64_t *const cost = item->costs + 2 * store->view.events.lead;
    const uint32_t change = rank_of((int64_t)((uint64_t)cost[CGD_CAND] - (uint64_t)cost[CGD_BASE]));
    const uint32_t hint = cgd_has_hints(store) ? (uint32_t)item->tally : 0U;
    const uint32_t rank = higher(higher(0, hint, HINT_DISCOUNT), change,
                                 cgd_is_seen(item, CGD_CAND) ? 0 : BASE_DISCOUNT);

    return higher(0, rank + NAME_BIAS, bits_of(size));
}

/* A row is worth its larger cost. A costly function that comes in many small pieces is folded at
 * first, but soon lifts its counter well above the mean, and is then credited with some of that. */
static uint32_t row_rank(const cgd_view *view, const cgd_item *item)
{
    const size_t lead = view->events.lead;
    const int64_t *const cost = item->costs + 2 * lead;
    const int64_t *const counter = cgd_spill_of(view, item->key) + 2 * lead;
    const cgd_books *const books = view->events.kept[lead].sides;
    uint64_t worth = 0; /* the bit length of an OR is the largest of its parts' */

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        worth |= cgd_magnitude(cost[side]);
        if ((item->flags & CGD_LATE << side) != 0 &&
            bits_of((uint64_t)counter[side]) + view->spill_bits >
                bits_of((uint64_t)books[side].folded) + 1) {
            worth |= (uint64_t)counter[side] >> SPILL_DISCOUNT;
        }
    }
    return bits_of(worth);
}

static uint32_t below_top(uint32_t rank)
{
    return rank < CGD_TOP_RANK ? rank : CGD_TOP_RANK - 1;
}

/* Callgrind writes one block for each function in a part, so an id whose block is past is seldom
 * wanted again. One whose block is still to come is worth at least the mean cost of an id. */
uint32_t cgd_rank_of_id(const cgd_store *store, const cgd_id *id)
{
    const cgd_view *const view = &store->view;
    const size_t id_bytes = store->ids->defined * (sizeof *id + CGD_INDEX_SHARE);

    if ((id->key & CGD_ID_PINNED) != 0) {
        return CGD_TOP_RANK;
    }
    if (id_bytes <= cgd_regions_capacity(&store->regions) / ROOM_PER_ID_BYTE) {
        return CGD_TOP_RANK - 1;
    }
    const uint32_t item = cgd_find_item(view, cgd_key_of(id->symbol));
    uint32_t rank = item != CGD_NONE ? row_rank(view, cgd_item_at(view, item)) : 0;

    if ((id->key & CGD_ID_SPENT) != 0 && !cgd_rows_overlap(view->options)) {
        return below_top(higher(0, rank, SPENT_DISCOUNT));
    }
    rank = higher(rank, ((uint32_t)id->key & CGD_ID_NOTES) / CGD_ID_HINT, 0);
    return below_top(higher(rank, cgd_rank_of_profile(store) + ID_SIZE_RANK, bits_of(id_bytes)));
}

uint32_t cgd_rank_of_profile(const cgd_store *store)
{
    const cgd_books *const books = store->view.events.kept[store->view.events.lead].sides;

    return bits_of((uint64_t)(books[CGD_BASE].mass | books[CGD_CAND].mass));
}

uint32_t cgd_rank_of_item(const cgd_store *store, const cgd_item *item, cgd_rung rung, size_t size)
{
    uint32_t rank =
        rung == CGD_FIGURES ? row_rank(&store->view, item) : name_rank(store, item, size);

    /* Short forms must not crowd out the names that have just earned the right to stay whole. */
    if (CGD_WITH_NAMES && rung == CGD_ANY_NAMES && (item->flags & CGD_SHORTENED) == 0) {
        rank += WHOLE_NAME_BONUS;
    }
    return below_top(rank);
}

bool cgd_is_half_a_row(const cgd_store *store, const cgd_item *item)
{
    const size_t other = cgd_is_seen(item, CGD_BASE) ? CGD_CAND : CGD_BASE;
    const size_t lead = 2 * store->view.events.lead;

    return (item->flags >> other & (uint32_t)(CGD_SEEN | CGD_LATE)) == CGD_LATE &&
           item->costs[lead + 1 - other] <= cgd_spill_of(&store->view, item->key)[lead + other] &&
           row_rank(&store->view, item) <= store->squeezes.folded_rank[other] + 1U;
}
