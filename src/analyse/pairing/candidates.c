/* Which rows may be paired, and what is known of each. */
#include "analyse/pairing/matcher.h"
#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"

static cgd_span name_in(const cgd_record *bucket)
{
    const cgd_span name = {bucket->name, (bucket->flags & CGD_JOINED) != 0 ? 0 : bucket->length};

    return name;
}

/* What a row would be as a candidate; 0 if it cannot be one. In a ready-made diff, only the signs
 * tell which rows may have vanished or appeared. */
static uint32_t kind_of_row(const cgd_matcher *m, uint32_t handle)
{
    const cgd_ledger *const ledger = m->ledger;
    cgd_record *const bucket = cgd_bucket_at(ledger, handle);
    cgd_span name = name_in(bucket);
    cgd_figures figures;

    cgd_bucket_figures(ledger, bucket, ledger->events.lead, CGD_KNOWN_PIECES, &figures);

    const cgd_side side = figures.delta < 0 ? CGD_BASE : CGD_CAND;

    if (!cgd_has_whole_name(bucket) || (bucket->flags & CGD_LATE_ANY) != 0 ||
        cgd_magnitude(figures.delta) <= (uint64_t)figures.slack[1 - side]) {
        return 0;
    }
    if (ledger->is_diff || (bucket->flags & CGD_SEEN_ANY) == (unsigned)CGD_SEEN << side) {
        return CGD_LONE;
    }
    if (!ledger->is_exact || !m->has_prints || (bucket->flags & CGD_SEEN_ANY) != CGD_SEEN_ANY) {
        return 0;
    }
    return cgd_has_number(cgd_find_mark(&name)) ? CGD_MEMBER
           : cgd_is_routine(name)               ? CGD_ROUTINE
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

/* A plain name that is on both sides is a candidate only if it is another's stem, so the first
 * round lists the stems and the second looks for them. */
bool cgd_choose_candidates(const cgd_matcher *m, cgd_heap *rows, cgd_arena room)
{
    const cgd_ledger *const ledger = m->ledger;
    cgd_heap stems = {(uint32_t *)(void *)room.next, 0, word_precedes, NULL};
    size_t count = 0;
    bool fits = true;

    for (size_t round = 0; round == 0 || (round == 1 && stems.count > 0); round++) {
        cgd_sort(&stems);
        for (size_t at = count; at < rows->count; at++) {
            const uint32_t handle = rows->items[at];
            const cgd_record *const bucket = cgd_bucket_at(ledger, handle);
            const uint32_t kind = kind_of_row(m, handle);
            const uint32_t key = (uint32_t)(bucket->key >> 32);
            cgd_span stem = name_in(bucket);

            if (round == 0 ? (kind & (CGD_LONE | CGD_MEMBER)) == 0
                           : kind == 0 || !has_word(&stems, key)) {
                continue;
            }
            rows->items[at] = rows->items[count];
            rows->items[count++] = handle;
            if (round == 0 && m->has_prints && cgd_has_stem(cgd_find_mark(&stem))) {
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
    const int64_t delta = cgd_bucket_delta(bucket, ledger->events.lead);
    cgd_candidate *const added = memset(&m->candidates[m->count++], 0, sizeof *added);

    added->handle = handle;
    added->partner = CGD_NO_PARTNER;
    added->kind = (uint8_t)kind_of_row(m, handle);
    added->side = delta < 0 ? CGD_BASE : CGD_CAND;
    added->cost = cgd_magnitude(delta);
    if (m->has_prints) {
        added->mark = (uint8_t)cgd_hash_family(name_in(bucket), ledger->scratch, added->names);
    }
    if ((added->kind & CGD_HALVES) != 0) {
        m->candidates[m->count++] = *added;
        for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
            added[side].side = (uint8_t)side;
            added[side].cost = cgd_magnitude(cgd_costs(bucket)[2 * ledger->events.lead + side]);
        }
    }
}

size_t cgd_count_candidates(const cgd_matcher *m, const cgd_heap *rows)
{
    size_t count = rows->count;

    for (size_t at = 0; at < rows->count; at++) {
        count += (kind_of_row(m, rows->items[at]) & CGD_HALVES) != 0;
    }
    return count;
}

void cgd_list_candidates(cgd_matcher *m, const cgd_heap *rows)
{
    const cgd_heap by_handle = {rows->items, rows->count, word_precedes, NULL};

    cgd_sort(&by_handle);
    m->count = 0;
    for (size_t at = 0; at < rows->count; at++) {
        add_candidates(m, rows->items[at]);
    }
}
