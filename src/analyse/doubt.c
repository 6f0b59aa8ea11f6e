#include "analyse/doubt.h"

#include "analyse/pairing/family.h"
#include "base/arith.h"

static bool is_seen(const cgd_record *bucket, cgd_side side)
{
    return (bucket->flags & CGD_SEEN << side) != 0;
}

static int64_t most_cost(const cgd_figures *figures, size_t side)
{
    return figures->cost[side] + figures->slack[side];
}

static bool may_have_changed(const cgd_figures *figures)
{
    return (figures->delta | figures->slack[CGD_BASE] | figures->slack[CGD_CAND]) != 0;
}

/* Without its whole name, a bucket could be a `step.1`, which casts the most doubt. */
static cgd_name_mark worst_mark(const cgd_record *bucket)
{
    cgd_span name = {bucket->name, bucket->length};

    return cgd_has_whole_name(bucket) ? cgd_find_mark(&name) : CGD_SUFFIXED;
}

static bool pairs_families(const cgd_ledger *ledger)
{
    return cgd_pairs_renames(ledger->options) && !cgd_pairs_by_roots(ledger->options) &&
           !ledger->is_diff;
}

/* A name that is on both sides is paired anew only if its cost changed, and a plain one only for a
 * routine's variant or for a suffixed name of an equal cost. */
bool cgd_may_be_paired_anew(const cgd_doubt *doubt, const cgd_ledger *ledger, cgd_record *bucket)
{
    const cgd_span name = {bucket->name, bucket->length};
    cgd_figures lead;

    cgd_bucket_figures(ledger, bucket, ledger->events.lead, CGD_KNOWN_PIECES, &lead);
    return pairs_families(ledger) && may_have_changed(&lead) &&
           (lead.cost[CGD_BASE] <= doubt->most_suffixed[CGD_CAND] ||
            lead.cost[CGD_CAND] <= doubt->most_suffixed[CGD_BASE] || cgd_is_routine(name) ||
            cgd_has_number(worst_mark(bucket)));
}

static void raise_to(int64_t *most, int64_t value)
{
    *most = value > *most ? value : *most;
}

/* The most that a function without a bucket cost in the lead event. */
static int64_t most_without_bucket(const cgd_ledger *ledger, size_t side)
{
    const cgd_event *const lead = &ledger->events.kept[ledger->events.lead];
    const cgd_ladder *const ladder = &ledger->ladder;
    int64_t most = 0;

    for (uint32_t slot = 0; ladder->folding && slot >> ladder->spill_bits == 0; slot++) {
        raise_to(&most,
                 cgd_ladder_spill(ladder, (uint64_t)slot *
                                              (CGD_KEY_BITS + 1U))[(size_t)2 * lead->place + side]);
    }
    return most + lead->sides[side].lost;
}

static void weigh_suffix(cgd_doubt *doubt, const cgd_ledger *ledger, cgd_record *bucket)
{
    cgd_figures lead;

    cgd_bucket_figures(ledger, bucket, ledger->events.lead, CGD_KNOWN_PIECES, &lead);
    if ((may_have_changed(&lead) || (bucket->flags & CGD_RENAMED_ROW) != 0) &&
        worst_mark(bucket) == CGD_SUFFIXED) {
        raise_to(&doubt->most_suffixed[CGD_BASE], most_cost(&lead, CGD_BASE));
        raise_to(&doubt->most_suffixed[CGD_CAND], most_cost(&lead, CGD_CAND));
    }
}

static void weigh_bucket(cgd_doubt *doubt, const cgd_ledger *ledger, cgd_record *bucket)
{
    const bool may_move = CGD_WITH_NAMES && cgd_may_be_paired_anew(doubt, ledger, bucket);
    cgd_figures figures;

    cgd_bucket_figures(ledger, bucket, doubt->event, CGD_KNOWN_PIECES, &figures);
    if (!is_seen(bucket, CGD_CAND) || may_move || (bucket->flags & CGD_RENAMED_ROW) != 0) {
        raise_to(&doubt->most_vanished, most_cost(&figures, CGD_BASE));
    }
    if (ledger->is_diff) {
        raise_to(&doubt->most_vanished, -figures.delta);
    }
    if (cgd_has_whole_name(bucket)) {
        return;
    }
    doubt->doubts_pairs |= may_move || is_seen(bucket, CGD_BASE) != is_seen(bucket, CGD_CAND);
    for (size_t side = CGD_BASE; side <= CGD_CAND && ledger->has_raw_names; side++) {
        /* A diff's falls count as the base's cost. */
        (void)cgd_add(&doubt->unsettled[figures.cost[side] < 0 ? 1 - side : side],
                      (int64_t)cgd_magnitude(figures.cost[side]));
    }
}

/* Those that pairing took away are weighed too. */
static void weigh_buckets(cgd_doubt *doubt, const cgd_ledger *ledger, const cgd_renames *renames,
                          bool for_suffixes)
{
    cgd_record *record = NULL;

    for (size_t pair = 0;;) {
        record = pair == 0 ? cgd_table_next(&ledger->ladder.table, record) : NULL;
        if (record == NULL) {
            if (!CGD_WITH_NAMES || pair == renames->count) {
                return;
            }
            record = cgd_bucket_at(ledger, renames->pairs[pair++].was);
        } else if ((record->key & (CGD_KEY_ID | CGD_KEY_DEAD)) != 0) {
            continue;
        }
        if (CGD_WITH_NAMES && for_suffixes) {
            weigh_suffix(doubt, ledger, record);
        } else {
            weigh_bucket(doubt, ledger, record);
        }
    }
}

void cgd_weigh_doubt(cgd_doubt *doubt, const cgd_ledger *ledger, const cgd_renames *renames,
                     size_t event)
{
    const cgd_books *const books = ledger->events.kept[event].sides;
    const cgd_doubt fresh = {.is_weighed = true, .event = event};

    *doubt = fresh;
    if (!ledger->ladder.full && ledger->longest_name == 0 && !renames->has_untried &&
        !renames->lacked_calls) {
        return;
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const int64_t given_up = books[side].folded + books[side].lost;
        const int64_t hidden = CGD_WITH_NAMES ? most_without_bucket(ledger, side) : 0;

        doubt->doubts_pairs |= given_up != 0 || hidden != 0 || ledger->ladder.folding ||
                               renames->has_untried || renames->lacked_calls;
        doubt->most_vanished = side == CGD_BASE ? given_up : doubt->most_vanished;
        doubt->most_suffixed[side] = hidden;
        doubt->unsettled[side] = ledger->has_raw_names ? given_up : 0;
    }
    if (pairs_families(ledger)) {
        weigh_buckets(doubt, ledger, renames, true);
    }
    weigh_buckets(doubt, ledger, renames, false);
    doubt->doubts_pairs = doubt->doubts_pairs && cgd_pairs_renames(ledger->options);
}

/* Takes a side's lower bound down by `amount`, and leaves the upper one. */
static void lower_bound(cgd_figures *bounds, size_t side, int64_t amount)
{
    bounds->cost[side] -= amount;
    cgd_widen(bounds, side, amount);
}

/* A diff has no base: its changes are the candidate's costs, and a fall is slack on the base. */
static void allow_for_diff(const cgd_doubt *doubt, const cgd_ledger *ledger, cgd_record *was,
                           cgd_figures *bounds)
{
    const int64_t omitted = ledger->events.kept[doubt->event].sides[CGD_CAND].omitted;

    cgd_widen(bounds, omitted < 0 ? CGD_BASE : CGD_CAND, (int64_t)cgd_magnitude(omitted));
    if (was != NULL) {
        const int64_t delta = cgd_bucket_delta(was, doubt->event);

        cgd_widen(bounds, delta < 0 ? CGD_CAND : CGD_BASE, (int64_t)cgd_magnitude(delta));
    }
}

/* The row could have any base that may have vanished, or none. A routine would keep its own too. */
static void allow_for_pairs(const cgd_doubt *doubt, const cgd_ledger *ledger, cgd_record *bucket,
                            cgd_figures *bounds)
{
    const bool may_move = cgd_may_be_paired_anew(doubt, ledger, bucket);
    const cgd_span name = {bucket->name, bucket->length};
    const bool keeps_own = may_move && (!cgd_has_whole_name(bucket) || cgd_is_routine(name));

    if (may_move || (bucket->flags & CGD_RENAMED_ROW) != 0 || !is_seen(bucket, CGD_BASE)) {
        cgd_widen(bounds, CGD_BASE,
                  doubt->most_vanished - (keeps_own ? 0 : bounds->cost[CGD_BASE]));
        lower_bound(bounds, CGD_BASE, bounds->cost[CGD_BASE]);
    }
}

void cgd_proven_bounds(const cgd_doubt *doubt, const cgd_ledger *ledger, const cgd_renames *renames,
                       uint32_t handle, cgd_figures *bounds)
{
    cgd_record *const bucket = cgd_bucket_at(ledger, handle);
    cgd_record *const was = CGD_WITH_NAMES && (bucket->flags & CGD_RENAMED_ROW) != 0
                                ? cgd_bucket_at(ledger, cgd_old_name(renames, handle))
                                : NULL;

    if (ledger->is_diff) {
        allow_for_diff(doubt, ledger, was, bounds);
    }
    if (CGD_WITH_NAMES && doubt->doubts_pairs) {
        allow_for_pairs(doubt, ledger, bucket, bounds);
    }
    /* A routine brings its candidate's cost to a pair as well. */
    if (doubt->doubts_pairs && was != NULL && !ledger->is_diff && (was->key & CGD_KEY_DEAD) != 0) {
        lower_bound(bounds, CGD_CAND, cgd_costs(was)[2 * doubt->event + CGD_CAND]);
    }
    cgd_widen(bounds, CGD_CAND, doubt->unsettled[CGD_CAND]);
    cgd_widen(bounds, CGD_BASE,
              ledger->has_raw_names && !cgd_has_whole_name(bucket) ? INT64_MAX
                                                                   : doubt->unsettled[CGD_BASE]);
}
