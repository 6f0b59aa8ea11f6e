#include "compare/pairing/renames.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "compare/pairing/matcher.h"
#include "compare/pairing/paths.h"

static int64_t lead_delta_at(const cgd_ledger *ledger, uint32_t handle)
{
    return cgd_bucket_delta(cgd_bucket_at(ledger, handle), ledger->events.lead);
}

static bool pairs_functions(const cgd_ledger *ledger)
{
    return ledger->options->by == CGD_BY_FUNCTION;
}

static cgd_span name_in(const cgd_record *bucket)
{
    const cgd_span name = {bucket->name, (bucket->flags & CGD_JOINED) != 0 ? 0 : bucket->length};

    return name;
}

/* What a row would be as a candidate; 0 if it cannot be one. In a ready-made diff, only the signs
 * tell which rows may have vanished or appeared. */
static uint32_t kind_of_row(const cgd_ledger *ledger, uint32_t handle)
{
    cgd_record *const bucket = cgd_bucket_at(ledger, handle);
    cgd_span name = name_in(bucket);
    cgd_figures figures;

    cgd_bucket_figures(ledger, bucket, ledger->events.lead, CGD_KNOWN_PIECES, &figures);

    const cgd_side side = figures.delta < 0 ? CGD_BASE : CGD_CAND;

    if (!cgd_has_whole_name(bucket) || (bucket->flags & CGD_LATE_ANY) != 0 ||
        cgd_magnitude(figures.delta) <= (uint64_t)figures.slack[1 - side]) {
        return 0;
    }
    if (ledger->is_diff || (bucket->flags & CGD_SEEN_ANY) == CGD_SEEN << side) {
        return CGD_LONE;
    }
    if (!ledger->is_exact || !pairs_functions(ledger) ||
        (bucket->flags & CGD_SEEN_ANY) != CGD_SEEN_ANY) {
        return 0;
    }
    const cgd_name_mark mark = cgd_find_mark(&name);

    return mark == CGD_NUMBERED || mark == CGD_SUFFIXED ? CGD_MEMBER
           : cgd_is_routine(name)                       ? CGD_ROUTINE
                                                        : CGD_STEM;
}

static bool word_precedes(const void *context, uint32_t left, uint32_t right)
{
    (void)context;
    return left < right;
}

static bool has_word(const cgd_heap *sorted, uint32_t word)
{
    size_t low = 0;

    for (size_t high = sorted->count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;

        *(sorted->items[middle] <= word ? &low : &high) = middle;
    }
    return sorted->items[low] == word;
}

/* Brings the candidates to the front of the rows, and drops the rest. A plain name that is on both
 * sides is one only if it is another's stem. False if the room cannot list the stems. */
static bool choose_candidates(cgd_heap *rows, cgd_arena room)
{
    const cgd_ledger *const ledger = rows->context;
    cgd_heap stems = {(uint32_t *)(void *)room.next, 0, word_precedes, NULL};
    size_t count = 0;
    bool fits = true;

    for (size_t round = 0; round == 0 || (round == 1 && stems.count > 0); round++) {
        cgd_sort(&stems);
        for (size_t at = count; at < rows->count; at++) {
            const uint32_t handle = rows->items[at];
            const cgd_record *const bucket = cgd_bucket_at(ledger, handle);
            const uint32_t kind = kind_of_row(ledger, handle);
            const uint32_t key = (uint32_t)(bucket->key >> 32);
            cgd_span stem = name_in(bucket);

            if (round == 0 ? (kind & (CGD_LONE | CGD_MEMBER)) == 0
                           : kind == 0 || !has_word(&stems, key)) {
                continue;
            }
            rows->items[at] = rows->items[count];
            rows->items[count++] = handle;
            if (round == 0 && cgd_find_mark(&stem) >= CGD_SUFFIXED) {
                fits = (stems.count + 1) * sizeof key <= cgd_arena_left(&room);
                if (fits) {
                    stems.items[stems.count++] =
                        (uint32_t)(cgd_key_of(cgd_hash_seeded(stem, CGD_FUNCTION)) >> 32);
                }
            }
        }
    }
    rows->count = count;
    return fits;
}

static void add_candidates(cgd_matcher *m, uint32_t handle)
{
    const cgd_ledger *const ledger = m->ledger;
    cgd_record *const bucket = cgd_bucket_at(ledger, handle);
    const int64_t delta = lead_delta_at(ledger, handle);
    cgd_candidate *const added = memset(&m->candidates[m->count++], 0, sizeof *added);

    added->handle = handle;
    added->partner = CGD_NO_PARTNER;
    added->kind = (uint8_t)kind_of_row(ledger, handle);
    added->side = delta < 0 ? CGD_BASE : CGD_CAND;
    added->cost = cgd_magnitude(delta);
    if (pairs_functions(ledger) && !ledger->is_diff) {
        added->mark = (uint8_t)cgd_hash_family(name_in(bucket), ledger->scratch, added->names);
    }
    if ((added->kind & CGD_HALVES) != 0) {
        m->candidates[m->count++] = *added;
        for (uint8_t side = CGD_BASE; side <= CGD_CAND; side++) {
            added[side].side = side;
            added[side].cost = cgd_magnitude(cgd_costs(bucket)[2 * ledger->events.lead + side]);
        }
    }
}

/* Whether this is one half of a name whose other half is paired with another name. */
static bool has_moved_half(const cgd_matcher *m, uint32_t place)
{
    return (m->candidates[place].kind & CGD_HALVES) != 0 &&
           m->candidates[cgd_other_half(m, place)].is_paired;
}

static void add_pair(cgd_renames *renames, const cgd_candidate *was, const cgd_candidate *now,
                     bool was_lives)
{
    const cgd_pair pair = {was->handle, now->handle, was_lives};

    if (was->handle != now->handle) {
        renames->pairs[renames->count++] = pair;
    }
}

/* A member that vanished may have left its name to another, which left its own, and so on. It goes
 * to the name that is free at the end of that chain. Gives the base's candidate of that name. */
static uint32_t find_free_name(const cgd_matcher *m, uint32_t place)
{
    while (has_moved_half(m, place)) {
        place = m->candidates[place + 1].partner;
    }
    return place;
}

/* The roots are those of the best link, and among equals those of the first name. */
static void find_best_roots(const cgd_matcher *m, cgd_renames *renames)
{
    const cgd_candidate *best = NULL;
    cgd_row rows[2];

    for (const cgd_candidate *at = m->candidates; at < m->candidates + m->count; at++) {
        if (at->is_paired && (best == NULL || at->score > best->score ||
                              (at->score == best->score &&
                               cgd_name_precedes(m->ledger, cgd_bucket_at(m->ledger, at->handle),
                                                 cgd_bucket_at(m->ledger, best->handle))))) {
            best = at;
        }
    }
    if (best != NULL) {
        cgd_bucket_names(m->ledger, cgd_bucket_at(m->ledger, best->handle), &rows[best->side]);
        cgd_bucket_names(m->ledger, cgd_candidate_bucket(m, best->partner), &rows[1 - best->side]);
        cgd_find_roots(&rows[CGD_BASE], &rows[CGD_CAND], renames->roots);
    }
}

/* The candidates are in order of handle, and so the pairs come to be. */
static void list_pairs(const cgd_matcher *m, cgd_renames *renames)
{
    cgd_candidate *const all = m->candidates;
    uint32_t *const heirs = memset(m->places, 0xFF, m->count * sizeof *heirs);

    for (uint32_t place = 0; place < m->count; place++) {
        if (all[place].side == CGD_BASE && !all[place].is_paired && has_moved_half(m, place)) {
            heirs[find_free_name(m, place)] = place;
        }
    }
    for (uint32_t place = 0; place < m->count; place++) {
        const cgd_candidate *const now = &all[place];

        if (heirs[place] != CGD_NO_PARTNER) {
            add_pair(renames, &all[heirs[place]], now, true);
        } else if (now->side == CGD_CAND && now->is_paired) {
            const cgd_candidate *const was = &all[now->partner];

            add_pair(renames, was, now,
                     (was->kind & CGD_HALVES) != 0 || heirs[now->partner] != CGD_NO_PARTNER);
            renames->has_other_cpu |= (was->mark == CGD_VARIANT || now->mark == CGD_VARIANT) &&
                                      was->names[CGD_WITH_SCOPE] == now->names[CGD_WITH_SCOPE];
        }
    }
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

/* The candidates take the end of the room. Its start holds links, and then the pairs. False if it
 * is too small for these rows. */
static bool try_pairing(cgd_renames *renames, cgd_matcher *m, const cgd_heap *rows, cgd_arena room)
{
    const cgd_heap by_handle = {rows->items, rows->count, word_precedes, NULL};
    const bool has_prints = pairs_functions(m->ledger) && !m->ledger->is_diff;
    size_t count = rows->count;

    for (size_t at = 0; at < rows->count; at++) {
        count += (kind_of_row(m->ledger, rows->items[at]) & CGD_HALVES) != 0;
    }
    const size_t fixed = cgd_align(count * (sizeof(cgd_candidate) + sizeof(uint32_t)));
    const size_t least = fixed + rows->count * sizeof(cgd_pair);

    renames->demand = cgd_larger(renames->demand, 2 * least);
    if (least > cgd_arena_left(&room)) {
        return false;
    }
    room.end -= fixed;
    m->candidates = (cgd_candidate *)(void *)room.end;
    m->places = (uint32_t *)(void *)(m->candidates + count);
    m->count = 0;
    cgd_sort(&by_handle);
    for (size_t at = 0; at < rows->count; at++) {
        add_candidates(m, rows->items[at]);
    }
    if (has_prints) {
        cgd_pair_by_prints(m);
    }
    const size_t for_links = cgd_pair_by_links(m, room);

    renames->demand = cgd_larger(renames->demand, fixed + for_links);
    if (for_links > cgd_arena_left(&room)) {
        return false;
    }
    if (has_prints && m->graph != NULL) {
        cgd_pair_by_prints(m);
    }
    if (!pairs_functions(m->ledger)) {
        find_best_roots(m, renames);
    }
    renames->pairs = (cgd_pair *)(void *)room.next;
    list_pairs(m, renames);
    return true;
}

void cgd_find_renames(cgd_renames *renames, const cgd_ledger *ledger, const cgd_graph *graph,
                      uint32_t *rows, size_t count, cgd_arena room)
{
    cgd_heap candidates = {rows, count, cheaper_precedes, ledger};
    cgd_matcher m = {.ledger = ledger, .graph = graph};

    memset(renames, 0, sizeof *renames);
    renames->has_untried = !choose_candidates(&candidates, room);
    while (!try_pairing(renames, &m, &candidates, room)) {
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
