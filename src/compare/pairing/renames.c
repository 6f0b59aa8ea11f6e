#include "compare/pairing/renames.h"

#include "base/arith.h"
#include "base/sort.h"
#include "compare/pairing/edit.h"

#define NEIGHBOURS 6U

/* Below these, equal costs happen by chance: with names that are alike, and with any names. */
#define TELLING_COST 100U
#define DISTINCTIVE_COST 500U

/* More support than this is no better, so that two large moves can tie. */
#define AMPLE_SUPPORT 64U

typedef enum { BY_COST, BY_NAME, BY_REVERSED_NAME, ORDERS } candidate_order;

typedef struct {
    uint32_t handle;
    uint32_t partner; /* in its best link so far, */
    uint16_t score;   /* and that link's worth; 0 for none */
    bool is_tied;     /* another link is as good */
    bool has_twin;    /* two more candidates cost the same */
} candidate;

typedef struct {
    uint64_t signature;
    uint32_t ends[2]; /* places in the candidates, by side */
    uint8_t points;
    bool is_address;
} link;

typedef struct {
    const cgd_ledger *ledger;
    candidate *candidates;
    candidate_order order;
    cgd_heap sorted; /* their places */
    link *links;
    size_t link_count;
    size_t most_links;
} matcher;

static int64_t lead_delta_at(const cgd_ledger *ledger, uint32_t handle)
{
    return cgd_bucket_delta(cgd_bucket_at(ledger, handle), ledger->events.lead);
}

static cgd_record *bucket_at(const matcher *m, uint32_t place)
{
    return cgd_bucket_at(m->ledger, m->candidates[place].handle);
}

static uint64_t cost_of(const matcher *m, uint32_t place)
{
    return cgd_magnitude(lead_delta_at(m->ledger, m->candidates[place].handle));
}

static cgd_side side_of(const matcher *m, uint32_t place)
{
    return lead_delta_at(m->ledger, m->candidates[place].handle) < 0 ? CGD_BASE : CGD_CAND;
}

/* In a ready-made diff, only the signs tell which rows may have vanished or appeared. */
static bool is_candidate(const cgd_ledger *ledger, uint32_t handle)
{
    cgd_record *const bucket = cgd_bucket_at(ledger, handle);
    const cgd_side side = lead_delta_at(ledger, handle) < 0 ? CGD_BASE : CGD_CAND;
    cgd_figures figures;

    if (!cgd_has_whole_name(bucket) || (bucket->flags & CGD_LATE_ANY) != 0 ||
        !(ledger->is_diff || (bucket->flags & CGD_SEEN_ANY) == CGD_SEEN << side)) {
        return false;
    }
    cgd_bucket_figures(ledger, bucket, ledger->events.lead, CGD_KNOWN_PIECES, &figures);
    return cgd_magnitude(figures.delta) > (uint64_t)figures.slack[1 - side];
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
    const uint32_t *const items = m->sorted.items;

    for (size_t at = 2; at < m->sorted.count; at++) {
        for (size_t back = 0; back <= 2 && cost_of(m, items[at]) == cost_of(m, items[at - 2]);
             back++) {
            m->candidates[items[at - back]].has_twin = true;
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
        /* In a diff, both functions may live on, and their changes be equal by chance. */
        if (m->ledger->is_diff && edit->kind == CGD_EDIT_LEAF) {
            return 0;
        }
        if (gap == 0 && least >= DISTINCTIVE_COST && !m->candidates[ends[CGD_BASE]].has_twin) {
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
    cgd_bucket_names(m->ledger, bucket_at(m, found.ends[CGD_BASE]), &was);
    cgd_bucket_names(m->ledger, bucket_at(m, found.ends[CGD_CAND]), &now);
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

static void offer(const matcher *m, const link *offered, uint32_t support)
{
    const uint16_t score = (uint16_t)(cgd_smaller(support, AMPLE_SUPPORT) << 8 | offered->points);

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        candidate *const end = &m->candidates[offered->ends[side]];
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

static bool handle_precedes(const void *context, uint32_t left, uint32_t right)
{
    const candidate *const candidates = context;

    return candidates[left].handle < candidates[right].handle;
}

/* A pair had a link, which was larger, so the pairs can take the links' place. */
static void settle(matcher *m, cgd_renames *renames)
{
    cgd_pair *const pairs = (cgd_pair *)(void *)m->links;

    m->sorted.precedes = handle_precedes;
    m->sorted.context = m->candidates;
    cgd_sort(&m->sorted);
    for (size_t at = 0; at < m->sorted.count; at++) {
        const uint32_t place = m->sorted.items[at];
        const candidate *const now = &m->candidates[place];
        const candidate *const was = &m->candidates[now->partner];

        if (now->score > 0 && side_of(m, place) == CGD_CAND && was->partner == place &&
            !now->is_tied && !was->is_tied) {
            pairs[renames->count].was = was->handle;
            pairs[renames->count++].now = now->handle;
        }
    }
    renames->pairs = pairs;
}

static bool cheaper_precedes(const void *context, uint32_t left, uint32_t right)
{
    return cgd_magnitude(lead_delta_at(context, left)) <
           cgd_magnitude(lead_delta_at(context, right));
}

/* Rows of one cost stay or go together, as they may be each other's rivals. */
static void drop_cheaper_half(cgd_heap *rows)
{
    cgd_sort(rows);

    const uint32_t middle = rows->items[(rows->count - 1) / 2];

    while (rows->count > 0 && !cheaper_precedes(rows->context, middle, rows->items[0])) {
        rows->items++;
        rows->count--;
    }
}

/* False if the room is too small for these rows. */
static bool try_pairing(cgd_renames *renames, const cgd_heap *rows, cgd_arena room)
{
    const size_t link_size = sizeof(link) + sizeof(uint32_t);
    const size_t fixed = cgd_align(rows->count * (sizeof(candidate) + sizeof(uint32_t)));
    matcher m = {.ledger = rows->context, .sorted = {NULL, rows->count, candidate_precedes, &m}};

    if (fixed > cgd_arena_left(&room)) {
        renames->demand = cgd_larger(renames->demand, fixed + rows->count * link_size);
        return false;
    }
    m.links = (link *)(void *)room.next;
    m.most_links = (cgd_arena_left(&room) - fixed) / link_size;
    m.candidates = (candidate *)(void *)(room.end - fixed);
    m.sorted.items = (uint32_t *)(void *)(m.candidates + rows->count);
    for (uint32_t at = 0; at < rows->count; at++) {
        const candidate fresh = {.handle = rows->items[at]};

        m.candidates[at] = fresh;
        m.sorted.items[at] = at;
    }
    find_links(&m);
    renames->demand = cgd_larger(renames->demand, fixed + m.link_count * link_size);
    if (m.link_count <= m.most_links) {
        pool_points(&m);
        settle(&m, renames);
    }
    return m.link_count <= m.most_links;
}

void cgd_find_renames(cgd_renames *renames, const cgd_ledger *ledger, uint32_t *rows, size_t count,
                      cgd_arena room)
{
    cgd_heap candidates = {rows, 0, cheaper_precedes, ledger};
    const cgd_renames none = {0};

    for (size_t at = 0; at < count; at++) {
        const uint32_t handle = rows[at];

        if (is_candidate(ledger, handle)) {
            rows[at] = rows[candidates.count];
            rows[candidates.count++] = handle;
        }
    }
    *renames = none;
    while (!try_pairing(renames, &candidates, room)) {
        renames->has_untried = true;
        drop_cheaper_half(&candidates);
    }
}

uint32_t cgd_old_name(const cgd_renames *renames, uint32_t now)
{
    size_t low = 0;

    for (size_t high = renames->count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;

        *(renames->pairs[middle].now <= now ? &low : &high) = middle;
    }
    return renames->pairs[low].was;
}
