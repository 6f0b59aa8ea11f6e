#include "compare/renames.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "compare/edit.h"
#include "compare/figures.h"
#include "state.h"

#define NEIGHBOURS 6U

/* Below these, equal costs happen by chance: with names that are alike, and with any names. */
#define TELLING_COST 100U
#define DISTINCTIVE_COST 500U

/* More support than this is no better, so that two large moves can tie. */
#define AMPLE_SUPPORT 64U

typedef enum { BY_COST, BY_NAME, BY_REVERSED_NAME, ORDERS } order;

typedef struct {
    uint64_t signature;
    uint32_t ends[2]; /* handles, by side */
    uint8_t points;
    bool is_address;
} link;

typedef struct {
    cgd *d;
    order order;
    cgd_heap candidates;
    link *links;
    size_t link_count;
    size_t most_links;
} matcher;

/* While pairing, a candidate's key holds its best link so far. */
enum { TIED = 1, HAS_TWIN = 2, PARTNER_SHIFT = 3, SCORE_SHIFT = 32 };

static cgd_record *bucket_at(const matcher *m, uint32_t handle)
{
    return cgd_table_at(&m->d->table, handle);
}

static int64_t delta_of(const matcher *m, uint32_t handle)
{
    return cgd_bucket_delta(bucket_at(m, handle), m->d->events.lead);
}

static uint64_t cost_of(const matcher *m, uint32_t handle)
{
    return cgd_magnitude(delta_of(m, handle));
}

static cgd_side side_of(const matcher *m, uint32_t handle)
{
    return delta_of(m, handle) < 0 ? CGD_BASE : CGD_CAND;
}

/* In a ready-made diff, only the signs tell which rows may have vanished or appeared. */
static bool is_candidate(const matcher *m, uint32_t handle)
{
    cgd_record *const bucket = bucket_at(m, handle);
    const cgd_side side = side_of(m, handle);
    cgd_figures figures;

    if (bucket->length == 0 || (bucket->flags & (CGD_LATE_ANY | CGD_SHORTENED)) != 0 ||
        !(m->d->sides.is_diff || (bucket->flags & CGD_SEEN_ANY) == CGD_SEEN << side)) {
        return false;
    }
    cgd_bucket_figures(m->d, bucket, m->d->events.lead, CGD_KNOWN_PIECES, &figures);
    return cost_of(m, handle) > (uint64_t)figures.slack[1 - side];
}

static bool candidate_precedes(const void *context, uint32_t left, uint32_t right)
{
    const matcher *const m = context;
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
static void mark_twins(const matcher *m)
{
    const uint32_t *const items = m->candidates.items;

    for (size_t at = 2; at < m->candidates.count; at++) {
        for (size_t back = 0; back <= 2 && cost_of(m, items[at]) == cost_of(m, items[at - 2]);
             back++) {
            bucket_at(m, items[at - back])->key = HAS_TWIN;
        }
    }
}

static bool are_close(uint64_t one, uint64_t other)
{
    return one < other ? other - one <= one / 4 : one - other <= other / 4;
}

static uint32_t weigh(const matcher *m, const cgd_edit *edit, const uint32_t *ends)
{
    const uint64_t one = cost_of(m, ends[CGD_BASE]);
    const uint64_t other = cost_of(m, ends[CGD_CAND]);
    const uint64_t least = one < other ? one : other;
    const uint64_t gap = one < other ? other - one : one - other;
    const bool is_telling = least >= TELLING_COST;

    if (edit->kind == CGD_EDIT_LEAF || edit->kind == CGD_EDIT_ADDRESS) {
        if (gap == 0 && least >= DISTINCTIVE_COST &&
            bucket_at(m, ends[CGD_BASE])->key != HAS_TWIN) {
            return CGD_PROOF;
        }
        return gap == 0 && edit->kind == CGD_EDIT_ADDRESS ? CGD_PROOF / 2 : 0;
    }
    /* A diff's rows may be two functions that both live on, so their names count for less. */
    const bool names_count = !m->d->sides.is_diff ||
                             (edit->kind == CGD_EDIT_VERSION && edit->likeness == CGD_PROOF) ||
                             (is_telling && gap <= (edit->kind == CGD_EDIT_NESTING ? least : 0));
    const uint32_t likeness = names_count ? edit->likeness : 0;

    if (gap == 0) {
        return likeness + (is_telling ? 3 : 1);
    }
    if (likeness >= CGD_PROOF || likeness == 0) {
        return likeness;
    }
    /* Two types with one interface have the same method names, so costs must agree as well. */
    return are_close(one, other) ? likeness + 1 : gap <= least;
}

static void try_link(matcher *m, uint32_t one, uint32_t other)
{
    const cgd_side side = side_of(m, one);
    link found;
    cgd_row was;
    cgd_row now;
    cgd_edit edit;

    if (side == side_of(m, other)) {
        return;
    }
    found.ends[side] = one;
    found.ends[1 - side] = other;
    cgd_bucket_names(m->d, bucket_at(m, found.ends[CGD_BASE]), &was);
    cgd_bucket_names(m->d, bucket_at(m, found.ends[CGD_CAND]), &now);
    /* An address says nothing of what is there, so the costs must be close. */
    if ((was.object.text == NULL || are_close(cost_of(m, one), cost_of(m, other))) &&
        cgd_find_edit(&was, &now, &edit) && m->link_count++ < m->most_links) {
        found.signature = edit.signature;
        found.points = (uint8_t)weigh(m, &edit, found.ends);
        found.is_address = edit.kind == CGD_EDIT_ADDRESS;
        m->links[m->link_count - 1] = found;
    }
}

static void find_links(matcher *m)
{
    const cgd_heap *const candidates = &m->candidates;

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
    for (size_t at = 0; at < candidates->count; at++) {
        bucket_at(m, candidates->items[at])->key = 0;
    }
}

/* Candidates of one cost stay or go together, as they may be each other's rivals. */
static void drop_cheaper_half(matcher *m)
{
    cgd_heap *const candidates = &m->candidates;

    m->order = BY_COST;
    cgd_sort(candidates);
    const uint64_t floor = cost_of(m, candidates->items[(candidates->count - 1) / 2]);

    while (candidates->count > 0 && cost_of(m, candidates->items[0]) <= floor) {
        candidates->items++;
        candidates->count--;
    }
}

/* By edit, then so that repeats of a link, and links of one cost, stand together. */
static bool link_precedes(const void *context, uint32_t left, uint32_t right)
{
    const matcher *const m = context;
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

static uint32_t partner_of(const cgd_record *bucket)
{
    return (uint32_t)bucket->key >> PARTNER_SHIFT;
}

static void offer(const matcher *m, const link *offered, uint32_t support)
{
    const uint32_t score = (uint32_t)cgd_smaller(support, AMPLE_SUPPORT) << 8 | offered->points;

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        cgd_record *const bucket = bucket_at(m, offered->ends[side]);
        const uint32_t partner = offered->ends[1 - side];

        if (score > bucket->key >> SCORE_SHIFT) {
            bucket->key = (uint64_t)score << SCORE_SHIFT | partner << PARTNER_SHIFT;
        } else if (score == bucket->key >> SCORE_SHIFT && partner != partner_of(bucket)) {
            bucket->key |= TIED;
        }
    }
}

/* Stubs of one cost lie at regular addresses and line up under many shifts: a cost counts once. */
static bool adds_support(const matcher *m, const link *earlier, const link *later)
{
    return later->is_address
               ? cost_of(m, earlier->ends[CGD_BASE]) != cost_of(m, later->ends[CGD_BASE])
               : earlier->ends[CGD_BASE] != later->ends[CGD_BASE];
}

static void pool_points(const matcher *m)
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
            if (support >= CGD_PROOF) {
                offer(m, &m->links[sorted.items[first]], support);
            }
        }
    }
}

static void merge(const matcher *m, cgd_record *was, cgd_record *now)
{
    for (size_t at = 0; at < 2 * m->d->events.count; at++) {
        cgd_costs(now)[at] += cgd_costs(was)[at];
    }
    cgd_ledger_add_pieces(m->d, now, cgd_ledger_pieces(was));
    now->flags |= was->flags & CGD_SEEN_ANY;
}

/* Leaves each candidate's key as rows.h wants it. */
static void settle(const matcher *m)
{
    const cgd_heap *const candidates = &m->candidates;

    for (size_t at = 0; at < candidates->count; at++) {
        const uint32_t handle = candidates->items[at];
        cgd_record *const bucket = bucket_at(m, handle);
        const uint32_t partner = partner_of(bucket);

        if (bucket->key >> SCORE_SHIFT == 0) {
            continue; /* without a link, or settled along with its partner */
        }
        cgd_record *const other = bucket_at(m, partner);

        if (((bucket->key | other->key) & TIED) != 0 || partner_of(other) != handle) {
            bucket->key = 0;
            continue;
        }
        const bool is_old = side_of(m, handle) == CGD_BASE;

        merge(m, is_old ? bucket : other, is_old ? other : bucket);
        (is_old ? other : bucket)->key =
            (is_old ? handle : partner) << CGD_ROW_SHIFT | CGD_ROW_RENAMED;
        (is_old ? bucket : other)->key = CGD_ROW_MERGED;
    }
}

/* The candidates come to the front of the list of rows. Gives how many there are. */
static size_t gather(const matcher *m)
{
    uint32_t *const items = m->d->rows.heap.items;
    size_t count = 0;

    for (size_t at = 0; at < m->d->rows.count; at++) {
        const uint32_t handle = items[at];

        if (is_candidate(m, handle)) {
            bucket_at(m, handle)->key = 0;
            items[at] = items[count];
            items[count++] = handle;
        }
    }
    return count;
}

void cgd_pair_renames(cgd *d)
{
    cgd_rows *const rows = &d->rows;
    uint8_t *const free_space = d->table.start + d->table.used;
    const size_t link_size = sizeof(link) + sizeof(uint32_t);
    matcher m = {d,
                 BY_COST,
                 {rows->heap.items, 0, candidate_precedes, &m},
                 (link *)(void *)free_space,
                 0,
                 (size_t)((uint8_t *)rows->heap.items - free_space) / link_size};

    const size_t gathered = m.candidates.count = gather(&m);

    find_links(&m);
    d->ladder.demand += m.link_count * link_size;
    while (m.link_count > m.most_links) {
        rows->has_untried_pairs = true;
        drop_cheaper_half(&m);
        find_links(&m);
    }
    pool_points(&m);
    settle(&m);
    for (size_t at = gathered; at-- > 0;) {
        if (bucket_at(&m, rows->heap.items[at])->key == CGD_ROW_MERGED) {
            rows->heap.items[at] = rows->heap.items[--rows->count];
        }
    }
}
