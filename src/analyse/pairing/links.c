/* The lone candidates are sorted three ways, by cost, by name and by reversed name, and each is
 * tried against its next few neighbours. Two whose names are one edit apart are a link, which earns
 * points for its names and its costs. Links with the same edit pool their points, so a large move
 * carries its doubtful members. Two candidates are paired when each is the other's one best link.
 * Pairs that have been made already only lend their points. */
#include "analyse/pairing/candidates.h"
#include "base/arith.h"
#include "base/hash.h"
#include "base/sort.h"
#include "base/span.h"

#define NEIGHBOURS 6U

/* More points than this are no better, so that two large moves can tie. */
#define AMPLE_POINTS 64U

typedef enum { BY_COST, BY_NAME, BY_REVERSED_NAME, ORDERS } candidate_order;

typedef struct {
    const cgd_candidates *list;
    candidate_order order;
    cgd_name_link *links;
    size_t count; /* goes on past the most that fit */
    size_t most;
} link_search;

static void try_link(link_search *search, uint32_t one, uint32_t other)
{
    const cgd_candidate *const first = &search->list->all[one];
    const cgd_candidate *const second = &search->list->all[other];
    cgd_name_link found;

    if (first->side == second->side ||
        ((first->is_paired || second->is_paired) && first->partner != other)) {
        return;
    }
    found.ends[first->side] = one;
    found.ends[second->side] = other;
    if (cgd_weigh_link(search->list, &found) && search->count++ < search->most) {
        search->links[search->count - 1] = found;
    }
}

static bool candidate_precedes(const void *context, uint32_t left, uint32_t right)
{
    const link_search *const search = context;
    const cgd_view *const view = search->list->view;
    const cgd_candidate *const one = &search->list->all[left];
    const cgd_candidate *const other = &search->list->all[right];

    if (search->order == BY_COST && one->cost != other->cost) {
        return one->cost < other->cost;
    }
    cgd_span first = cgd_name_of(view, one->item);
    cgd_span second = cgd_name_of(view, other->item);

    while (search->order == BY_REVERSED_NAME && first.length > 0 && second.length > 0) {
        const uint8_t mine = (uint8_t)first.text[--first.length];
        const uint8_t theirs = (uint8_t)second.text[--second.length];

        if (mine != theirs) {
            return mine < theirs;
        }
    }
    const int order = cgd_order(first, second);

    return order != 0 ? order < 0
                      : cgd_item_at(view, one->item)->key < cgd_item_at(view, other->item)->key;
}

/* They must be in order of cost. */
static void mark_twins(cgd_candidate *all, const cgd_heap *sorted)
{
    for (const uint32_t *at = sorted->items; at + 2 < sorted->items + sorted->count; at++) {
        if (all[at[0]].cost == all[at[2]].cost) {
            all[at[0]].has_twin = all[at[1]].has_twin = all[at[2]].has_twin = true;
        }
    }
}

static void find_links(link_search *search)
{
    const cgd_candidates *const list = search->list;
    cgd_heap sorted = {list->order, 0, candidate_precedes, search};

    for (uint32_t place = 0; place < list->count; place++) {
        sorted.items[sorted.count] = place;
        sorted.count += list->all[place].kind == CGD_LONE;
    }
    for (search->order = BY_COST; search->order < ORDERS; search->order++) {
        cgd_sort(&sorted);
        if (search->order == BY_COST) {
            mark_twins(list->all, &sorted);
        }
        for (size_t at = 0; at < sorted.count; at++) {
            for (size_t next = at + 1; next < sorted.count && next <= at + NEIGHBOURS; next++) {
                try_link(search, sorted.items[at], sorted.items[next]);
            }
        }
    }
}

/* Who casts a link's points. Stubs of one cost lie at regular addresses and line up under many
 * shifts, so there a cost counts once. */
static uint64_t voter_of(const link_search *search, const cgd_name_link *own)
{
    return own->is_address ? search->list->all[own->ends[CGD_BASE]].cost : own->ends[CGD_BASE];
}

/* By edit, and then so that a voter's best link comes first. */
static bool link_precedes(const void *context, uint32_t left, uint32_t right)
{
    const link_search *const search = context;
    const cgd_name_link *const first = &search->links[left];
    const cgd_name_link *const second = &search->links[right];

    if (first->edit != second->edit) {
        return first->edit < second->edit;
    }
    const uint64_t one = voter_of(search, first);
    const uint64_t other = voter_of(search, second);

    return one != other ? one < other : first->points > second->points;
}

static void offer(const cgd_candidates *list, const cgd_name_link *offered, uint32_t pooled)
{
    const uint16_t score = (uint16_t)(cgd_smaller(pooled, AMPLE_POINTS) << 8 | offered->points);

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        cgd_candidate *const end = &list->all[offered->ends[side]];
        const uint32_t partner = offered->ends[1 - side];

        if (score > end->score) {
            end->score = score;
            end->partner = partner;
            end->is_tied = false;
        } else if (score == end->score && partner != end->partner) {
            end->is_tied = true;
        }
    }
}

static void pool_points(const link_search *search)
{
    const cgd_name_link *const links = search->links;
    uint32_t *const order = (uint32_t *)(void *)(search->links + search->count);
    const cgd_heap sorted = {order, search->count, link_precedes, search};

    for (size_t at = 0; at < sorted.count; at++) {
        order[at] = (uint32_t)at;
    }
    cgd_sort(&sorted);
    for (size_t first = 0, end = 0; first < sorted.count;) {
        uint32_t pooled = 0;

        for (; end < sorted.count && links[order[end]].edit == links[order[first]].edit; end++) {
            if (end == first ||
                voter_of(search, &links[order[end]]) != voter_of(search, &links[order[end - 1]])) {
                pooled += links[order[end]].points;
            }
        }
        for (; first < end; first++) {
            const cgd_name_link *const offered = &links[order[first]];

            if (pooled >= CGD_PROOF && !search->list->all[offered->ends[CGD_BASE]].is_paired) {
                offer(search->list, offered, pooled);
            }
        }
    }
}

size_t cgd_pair_by_links(cgd_candidates *list, cgd_arena room)
{
    const size_t each = sizeof(cgd_name_link) + sizeof(uint32_t);
    link_search search = {list, BY_COST, (cgd_name_link *)(void *)room.next, 0,
                          cgd_arena_left(&room) / each};
    cgd_candidate *const all = list->all;

    find_links(&search);
    if (search.count <= search.most) {
        pool_points(&search);
    }
    for (uint32_t place = 0; place < list->count; place++) {
        cgd_candidate *const own = &all[place];

        if (own->score > 0 && !own->is_tied && !all[own->partner].is_tied &&
            all[own->partner].partner == place) {
            own->is_paired = list->has_news = true;
        }
        own->partner = own->is_paired ? own->partner : CGD_NONE;
    }
    return search.count * each;
}
