/* The lone candidates are sorted three ways, by cost, by name and by reversed name, and each is
 * tried against its next few neighbours. Two whose names are one edit apart are a link, which earns
 * points for its names and its costs. Links with the same edit pool their points, so a large move
 * carries its doubtful members. Two candidates are paired when each is the other's one best link.
 * Pairs that have been made already only lend their points. */
#include "analyse/pairing/candidates.h"
#include "analyse/pairing/edit.h"
#include "base/arith.h"
#include "base/hash.h"
#include "base/sort.h"
#include "base/span.h"

#define NEIGHBOURS 6U

/* This many points make a pair. More than the ample are no better, so two large moves can tie. */
#define PROOF 4U
#define AMPLE_POINTS 64U
#define NO_LINK UINT32_MAX

/* Below these, equal costs happen by chance: with names that are alike, and with any names. */
#define TELLING_COST 100U
#define DISTINCTIVE_COST 500U

/* Names that unrelated folders have in common. */
#define COMMON_FILES "lib.rs|mod.rs|error.|util|common.|types.|config.|index.|__init__.|"

typedef enum { BY_COST, BY_NAME, BY_REVERSED_NAME, ORDERS } candidate_order;

typedef struct {
    uint64_t edit;    /* a hash of it */
    uint32_t ends[2]; /* places among the candidates, by side */
    uint8_t points;
    bool is_address;
} link;

typedef struct {
    const cgd_candidates *list;
    candidate_order order;
    link *links;
    size_t count; /* goes on past the most that fit */
    size_t most;
} link_search;

/* The two ends of a link, by side. */
typedef struct {
    const cgd_candidate *was;
    cgd_item_name names[2];
    cgd_edit edit;
    uint64_t equal_cost; /* or 0, if they differ */
    bool is_distinctive; /* it is high, and no third candidate has it */
    bool is_close;
    bool is_diff;
} link_facts;

static uint32_t points_for_cost(const link_facts *facts)
{
    return facts->equal_cost >= TELLING_COST ? 3 : facts->equal_cost > 0 ? 2 : facts->is_close;
}

/* An address says nothing of what is there, so the costs must agree. Its edit is its shift. */
static bool weigh_addresses(const link_facts *facts, link *found)
{
    uint64_t addresses[2];

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        cgd_span name = facts->names[side].name;

        if (cgd_eat_number(&name, &addresses[side]) != CGD_NUMBER || name.length > 0) {
            return false;
        }
    }
    found->is_address = true;
    found->edit = cgd_hash_pair(cgd_hash(facts->names[CGD_BASE].object),
                                addresses[CGD_CAND] - addresses[CGD_BASE]);
    found->points = facts->is_distinctive ? PROOF : facts->equal_cost > 0 ? PROOF / 2 : 0;
    return facts->is_close &&
           cgd_equal(facts->names[CGD_BASE].object, facts->names[CGD_CAND].object);
}

static uint32_t weigh_files(const link_facts *facts)
{
    const cgd_span *const roots = facts->edit.words;
    const cgd_span path = cgd_path_of(&facts->names[CGD_BASE]);
    const cgd_span file =
        cgd_after(path, cgd_larger(cgd_past_last(path, '/'), cgd_past_last(path, '\\')));
    const bool is_common =
        facts->names[CGD_BASE].function.length == 0 && cgd_starts_one_of(file, COMMON_FILES) != 0;

    if (facts->is_diff && !facts->is_close) {
        return 0;
    }
    return points_for_cost(facts) + (cgd_differ_in_version(roots[CGD_BASE], roots[CGD_CAND], 1)
                                         ? PROOF + 1
                                     : is_common ? 1
                                                 : PROOF);
}

/* What the names alone are worth, where the function's own name is kept. */
static uint32_t points_for_names(const link_facts *facts, bool is_in_scope)
{
    const cgd_edit *const edit = &facts->edit;
    const cgd_span from = edit->words[CGD_BASE];
    const cgd_span to = edit->words[CGD_CAND];
    const uint32_t own_name = facts->was->traits[CGD_OWN_NAME] != 0;
    const uint32_t nesting = from.length == 0 || to.length == 0 ? 2 : 0;

    if (edit->kept_segments + !is_in_scope >= 2) { /* a type or a module moved whole */
        return PROOF - 1 + own_name + nesting;
    }
    if (cgd_contains(from, ":") && cgd_contains(to, ":")) {
        return 0; /* another type in another module */
    }
    return own_name * (is_in_scope ? 2 : 1) + nesting;
}

static uint32_t weigh_functions(const link_facts *facts)
{
    const cgd_span was = facts->names[CGD_BASE].name;
    const cgd_span from = facts->edit.words[CGD_BASE];
    const cgd_span before = cgd_before(was, (size_t)(from.text - was.text));
    const size_t end = before.length + from.length;
    const uint16_t *const own_name = facts->was->own_name;

    if (cgd_differ_in_version(was, facts->names[CGD_CAND].name, 3)) {
        return PROOF + points_for_cost(facts);
    }
    if (before.length <= own_name[1] && end > own_name[0]) {
        /* Only an equal cost speaks for a new own name. In a diff, both functions may live on, and
         * their changes be equal by chance. */
        return !facts->edit.has_context || before.length < own_name[0] ? NO_LINK
               : facts->is_distinctive && !facts->is_diff              ? PROOF
               : facts->equal_cost > 0                                 ? points_for_cost(facts)
                                                                       : 0;
    }
    const bool is_bracketed = cgd_past_last(before, '<') > cgd_past_last(before, '>');
    uint32_t names = points_for_names(facts, !is_bracketed && end <= own_name[0]);

    if (facts->is_diff && (facts->was->cost < TELLING_COST || !facts->is_close ||
                           (facts->equal_cost == 0 && names <= PROOF))) {
        names = 0;
    }
    if (facts->equal_cost > 0) {
        return names + (facts->is_distinctive && is_bracketed ? PROOF : points_for_cost(facts));
    }
    /* Two types with one interface have the same method names, so costs must agree as well. */
    return names >= PROOF ? names : names > 0 && facts->is_close ? names + 1 : 0;
}

/* Fills in all but its ends. False if they are no link. */
static bool weigh_link(const cgd_candidates *list, link *found)
{
    const cgd_candidate *const was = &list->all[found->ends[CGD_BASE]];
    const cgd_candidate *const now = &list->all[found->ends[CGD_CAND]];
    link_facts facts = {.was = was,
                        .equal_cost = was->cost == now->cost ? was->cost : 0,
                        .is_distinctive = was->cost == now->cost && was->cost >= DISTINCTIVE_COST &&
                                          !was->has_twin,
                        .is_close = cgd_are_close(was->cost, now->cost),
                        .is_diff = list->view->is_diff};
    const cgd_item_name *const names = facts.names;
    uint32_t points = NO_LINK;

    cgd_item_names(list->view, was->item, &facts.names[CGD_BASE]);
    cgd_item_names(list->view, now->item, &facts.names[CGD_CAND]);
    if (names[CGD_BASE].object.text != NULL || names[CGD_CAND].object.text != NULL) {
        return weigh_addresses(&facts, found);
    }
    if (!list->is_of_files) {
        if (cgd_find_edit(names[CGD_BASE].name, names[CGD_CAND].name, &facts.edit)) {
            points = weigh_functions(&facts);
        }
    } else if (cgd_equal(names[CGD_BASE].function, names[CGD_CAND].function) &&
               cgd_find_root_edit(cgd_path_of(&names[CGD_BASE]), cgd_path_of(&names[CGD_CAND]),
                                  &facts.edit)) {
        points = weigh_files(&facts);
    }
    if (points == NO_LINK) {
        return false;
    }
    found->is_address = false;
    found->points = (uint8_t)points;
    found->edit =
        cgd_hash_pair(cgd_hash(facts.edit.words[CGD_BASE]), cgd_hash(facts.edit.words[CGD_CAND]));
    return true;
}

static void try_link(link_search *search, uint32_t one, uint32_t other)
{
    const cgd_candidate *const first = &search->list->all[one];
    const cgd_candidate *const second = &search->list->all[other];
    link found;

    if (first->side == second->side ||
        ((first->is_paired || second->is_paired) && first->partner != other)) {
        return;
    }
    found.ends[first->side] = one;
    found.ends[second->side] = other;
    if (weigh_link(search->list, &found) && search->count++ < search->most) {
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
static uint64_t voter_of(const link_search *search, const link *own)
{
    return own->is_address ? search->list->all[own->ends[CGD_BASE]].cost : own->ends[CGD_BASE];
}

/* By edit, and then so that a voter's best link comes first. */
static bool link_precedes(const void *context, uint32_t left, uint32_t right)
{
    const link_search *const search = context;
    const link *const first = &search->links[left];
    const link *const second = &search->links[right];

    if (first->edit != second->edit) {
        return first->edit < second->edit;
    }
    const uint64_t one = voter_of(search, first);
    const uint64_t other = voter_of(search, second);

    return one != other ? one < other : first->points > second->points;
}

static void offer(const cgd_candidates *list, const link *offered, uint32_t pooled)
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
    const link *const links = search->links;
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
            const link *const offered = &links[order[first]];

            if (pooled >= PROOF && !search->list->all[offered->ends[CGD_BASE]].is_paired) {
                offer(search->list, offered, pooled);
            }
        }
    }
}

size_t cgd_pair_by_links(cgd_candidates *list, cgd_arena room)
{
    const size_t each = sizeof(link) + sizeof(uint32_t);
    link_search search = {list, BY_COST, (link *)(void *)room.next, 0,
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
