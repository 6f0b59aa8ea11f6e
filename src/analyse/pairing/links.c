/* The lone candidates are sorted three ways, by cost, by name and by reversed name, and each is
 * tried against its next few neighbours only. Each likely pair is a link. Links with the same edit
 * pool their points, and two are paired when each is the other's one best link. Pairs that have
 * been made already only lend their points. */
#include "analyse/pairing/edit.h"
#include "analyse/pairing/matcher.h"
#include "analyse/pairing/paths.h"
#include "base/arith.h"
#include "base/span.h"

#define NEIGHBOURS 6U

/* Below these, equal costs happen by chance: with names that are alike, and with any names. */
#define TELLING_COST 100U
#define DISTINCTIVE_COST 500U

/* More support than this is no better, so that two large moves can tie. */
#define AMPLE_SUPPORT 64U

typedef enum { BY_COST, BY_NAME, BY_REVERSED_NAME, ORDERS } candidate_order;

typedef struct {
    uint64_t signature;
    uint32_t ends[2]; /* places in the candidates, by side */
    uint8_t points;
    bool is_address;
} link;

typedef struct {
    const cgd_ledger *ledger;
    bool is_of_files;
    cgd_candidate *candidates;
    candidate_order order;
    cgd_heap sorted; /* their places */
    link *links;
    size_t link_count;
    size_t most_links;
} linker;

static cgd_record *bucket_at(const linker *m, uint32_t place)
{
    return cgd_bucket_at(m->ledger, m->candidates[place].handle);
}

static uint64_t cost_of(const linker *m, uint32_t place)
{
    return m->candidates[place].cost;
}

static bool candidate_precedes(const void *context, uint32_t left, uint32_t right)
{
    const linker *const m = context;
    cgd_span first = {bucket_at(m, left)->name, bucket_at(m, left)->length};
    cgd_span second = {bucket_at(m, right)->name, bucket_at(m, right)->length};

    if (m->order == BY_COST && cost_of(m, left) != cost_of(m, right)) {
        return cost_of(m, left) < cost_of(m, right);
    }
    if (m->order != BY_REVERSED_NAME) {
        return cgd_order(first, second) < 0;
    }
    while (first.length > 0 && second.length > 0) {
        const uint8_t one = (uint8_t)first.text[--first.length];
        const uint8_t other = (uint8_t)second.text[--second.length];

        if (one != other) {
            return one < other;
        }
    }
    return first.length < second.length;
}

/* A cost that three candidates share cannot single out a pair. They must be in order of cost. */
static void mark_twins(const linker *m)
{
    const uint32_t *const items = m->sorted.items;

    for (size_t at = 2; at < m->sorted.count; at++) {
        for (size_t back = 0; back <= 2 && cost_of(m, items[at]) == cost_of(m, items[at - 2]);
             back++) {
            m->candidates[items[at - back]].has_twin = true;
        }
    }
}

static uint32_t weigh(const linker *m, const cgd_edit *edit, const uint32_t *ends)
{
    const uint64_t one = cost_of(m, ends[CGD_BASE]);
    const uint64_t other = cost_of(m, ends[CGD_CAND]);
    const uint64_t least = one < other ? one : other;
    const uint64_t gap = one < other ? other - one : one - other;
    const bool is_telling = least >= TELLING_COST;
    const bool is_distinctive =
        gap == 0 && least >= DISTINCTIVE_COST && !m->candidates[ends[CGD_BASE]].has_twin;

    if (edit->kind == CGD_EDIT_ROOT) {
        const uint32_t agreement = gap == 0 && is_telling ? 3 : cgd_are_close(one, other);

        return m->ledger->is_diff && agreement == 0 ? 0 : edit->likeness + agreement;
    }
    if (edit->kind == CGD_EDIT_LEAF || edit->kind == CGD_EDIT_ADDRESS) {
        /* In a diff, both functions may live on, and their changes be equal by chance. */
        if (m->ledger->is_diff && edit->kind == CGD_EDIT_LEAF) {
            return 0;
        }
        if (is_distinctive) {
            return CGD_PROOF;
        }
        return gap == 0 && edit->kind == CGD_EDIT_ADDRESS ? CGD_PROOF / 2 : 0;
    }
    /* A diff's rows may be two functions that both live on, so their names count for less. */
    const bool names_count = !m->ledger->is_diff ||
                             (edit->kind == CGD_EDIT_VERSION && edit->likeness == CGD_PROOF) ||
                             (is_telling && gap <= (edit->kind == CGD_EDIT_NESTING ? least : 0));
    const uint32_t likeness = names_count ? edit->likeness : 0;

    if (gap == 0) {
        const bool is_one_type =
            (edit->is_akin && names_count) || (edit->is_bracketed && is_distinctive);

        return likeness + (is_one_type ? CGD_PROOF : is_telling ? 3 : 1);
    }
    if (likeness >= CGD_PROOF || likeness == 0) {
        return likeness;
    }
    /* Two types with one interface have the same method names, so costs must agree as well. */
    return cgd_are_close(one, other) ? likeness + 1 : gap <= least;
}

static void try_link(linker *m, uint32_t one, uint32_t other)
{
    const cgd_candidate *const first = &m->candidates[one];
    const size_t side = first->side;
    link found;
    cgd_row was;
    cgd_row now;
    cgd_edit edit = {0};

    if (side == m->candidates[other].side ||
        ((first->is_paired || m->candidates[other].is_paired) && first->partner != other)) {
        return;
    }
    found.ends[side] = one;
    found.ends[1 - side] = other;
    cgd_bucket_names(m->ledger, bucket_at(m, found.ends[CGD_BASE]), &was);
    cgd_bucket_names(m->ledger, bucket_at(m, found.ends[CGD_CAND]), &now);
    /* An address says nothing of what is there, so the costs must be close. */
    if ((was.object.text == NULL || cgd_are_close(cost_of(m, one), cost_of(m, other))) &&
        (!m->is_of_files ? cgd_find_edit(&was, &now, &edit)
                         : cgd_find_root_edit(&was, &now, &edit)) &&
        m->link_count++ < m->most_links) {
        found.signature = edit.signature;
        found.points = (uint8_t)weigh(m, &edit, found.ends);
        found.is_address = edit.kind == CGD_EDIT_ADDRESS;
        m->links[m->link_count - 1] = found;
    }
}

static void find_links(linker *m)
{
    const cgd_heap *const candidates = &m->sorted;

    m->link_count = 0;
    for (m->order = BY_COST; m->order < ORDERS; m->order++) {
        cgd_sort(candidates);
        if (m->order == BY_COST) {
            mark_twins(m);
        }
        for (size_t at = 0; at < candidates->count; at++) {
            for (size_t next = at + 1; next < candidates->count && next <= at + NEIGHBOURS;
                 next++) {
                try_link(m, candidates->items[at], candidates->items[next]);
            }
        }
    }
}

/* By edit, then so that repeats of a link, and links of one cost, stand together. */
static bool link_precedes(const void *context, uint32_t left, uint32_t right)
{
    const linker *const m = context;
    const link *const first = &m->links[left];
    const link *const second = &m->links[right];

    if (first->signature != second->signature) {
        return first->signature < second->signature;
    }
    const uint64_t one = cost_of(m, first->ends[CGD_BASE]);
    const uint64_t other = cost_of(m, second->ends[CGD_BASE]);

    if (one != other) {
        return one < other;
    }
    return first->points != second->points ? first->points > second->points
                                           : first->ends[CGD_BASE] < second->ends[CGD_BASE];
}

static void offer(const linker *m, const link *offered, uint32_t support)
{
    const uint16_t score = (uint16_t)(cgd_smaller(support, AMPLE_SUPPORT) << 8 | offered->points);

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        cgd_candidate *const end = &m->candidates[offered->ends[side]];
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

/* Stubs of one cost lie at regular addresses and line up under many shifts: a cost counts once. */
static bool adds_support(const linker *m, const link *earlier, const link *later)
{
    return later->is_address
               ? cost_of(m, earlier->ends[CGD_BASE]) != cost_of(m, later->ends[CGD_BASE])
               : earlier->ends[CGD_BASE] != later->ends[CGD_BASE];
}

static void pool_points(const linker *m)
{
    const cgd_heap sorted = {(uint32_t *)(void *)(m->links + m->link_count), m->link_count,
                             link_precedes, m};

    for (size_t at = 0; at < sorted.count; at++) {
        sorted.items[at] = (uint32_t)at;
    }
    cgd_sort(&sorted);
    for (size_t first = 0; first < sorted.count;) {
        const link *earlier = &m->links[sorted.items[first]];
        uint32_t support = earlier->points;
        size_t end = first + 1;

        for (; end < sorted.count && m->links[sorted.items[end]].signature == earlier->signature;
             end++) {
            const link *const later = &m->links[sorted.items[end]];

            support += adds_support(m, earlier, later) ? later->points : 0U;
            earlier = later;
        }
        for (; first < end; first++) {
            const link *const offered = &m->links[sorted.items[first]];

            if (support >= CGD_PROOF && !m->candidates[offered->ends[CGD_BASE]].is_paired) {
                offer(m, offered, support);
            }
        }
    }
}

/* Each is its partner's one best. */
static bool is_mutual(const linker *m, uint32_t place)
{
    const cgd_candidate *const own = &m->candidates[place];

    return own->score > 0 && !own->is_tied && m->candidates[own->partner].partner == place &&
           !m->candidates[own->partner].is_tied;
}

size_t cgd_pair_by_links(const cgd_matcher *all, cgd_arena room)
{
    const size_t link_size = sizeof(link) + sizeof(uint32_t);
    linker m = {.ledger = all->ledger,
                .is_of_files = all->is_of_files,
                .candidates = all->candidates,
                .sorted = {all->places, 0, candidate_precedes, &m},
                .links = (link *)(void *)room.next,
                .most_links = cgd_arena_left(&room) / link_size};

    for (uint32_t place = 0; place < all->count; place++) {
        m.sorted.items[m.sorted.count] = place;
        m.sorted.count += m.candidates[place].kind == CGD_LONE;
    }
    find_links(&m);
    if (m.link_count <= m.most_links) {
        pool_points(&m);
    }
    for (uint32_t place = 0; place < all->count; place++) {
        cgd_candidate *const own = &m.candidates[place];

        own->is_paired = own->is_paired || is_mutual(&m, place);
        own->partner = own->is_paired ? own->partner : CGD_NO_PARTNER;
    }
    return m.link_count * link_size;
}
