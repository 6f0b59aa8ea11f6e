#include "analyse/pairing/renames.h"

#include "analyse/pairing/matcher.h"
#include "analyse/pairing/paths.h"
#include "base/arith.h"
#include "base/mem.h"

static int64_t lead_delta_at(const cgd_ledger *ledger, uint32_t handle)
{
    return cgd_bucket_delta(cgd_bucket_at(ledger, handle), ledger->events.lead);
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
            renames->has_other_cpu |=
                (was->mark == CGD_VARIANT || now->mark == CGD_VARIANT) &&
                was->names[CGD_NAME_AND_SCOPE] == now->names[CGD_NAME_AND_SCOPE];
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
    const size_t count = cgd_count_candidates(m, rows);
    const size_t fixed = cgd_align(count * (sizeof(cgd_candidate) + sizeof(uint32_t)));
    const size_t least = fixed + rows->count * sizeof(cgd_pair);

    renames->demand = cgd_larger(renames->demand, 2 * least);
    if (least > cgd_arena_left(&room)) {
        return false;
    }
    room.end -= fixed;
    m->candidates = (cgd_candidate *)(void *)room.end;
    m->places = (uint32_t *)(void *)(m->candidates + count);
    cgd_list_candidates(m, rows);
    if (m->has_prints) {
        cgd_pair_by_prints(m);
    }
    const size_t for_links = cgd_pair_by_links(m, room);

    renames->demand = cgd_larger(renames->demand, fixed + for_links);
    if (for_links > cgd_arena_left(&room)) {
        return false;
    }
    if (m->has_prints && m->graph != NULL) {
        cgd_pair_by_prints(m);
    }
    if (m->is_of_files) {
        find_best_roots(m, renames);
    }
    renames->pairs = (cgd_pair *)(void *)room.next;
    list_pairs(m, renames);
    return true;
}

void cgd_find_renames(cgd_renames *renames, const cgd_pairing *job, uint32_t *rows, size_t count,
                      cgd_arena room)
{
    cgd_heap candidates = {NULL, count, cheaper_precedes, job->ledger};
    cgd_matcher m = {.ledger = job->ledger,
                     .graph = job->graph,
                     .is_of_files = job->is_of_files,
                     .has_prints = !job->is_of_files && !job->ledger->is_diff};

    candidates.items = rows;
    memset(renames, 0, sizeof *renames);
    renames->has_untried = !cgd_choose_candidates(&m, &candidates, room);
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
