#include "compare/doubt.h"

#include "base/arith.h"
#include "options/rows.h"

static bool is_seen(const cgd_record *bucket, cgd_side side)
{
    return (bucket->flags & CGD_SEEN << side) != 0;
}

static int64_t most_cost(const cgd_figures *figures, size_t side)
{
    return figures->cost[side] + figures->slack[side];
}

static void weigh_bucket(cgd_doubt *doubt, const cgd_ledger *ledger, cgd_record *bucket)
{
    cgd_figures figures;

    cgd_bucket_figures(ledger, bucket, doubt->event, CGD_KNOWN_PIECES, &figures);
    if (!is_seen(bucket, CGD_CAND) && most_cost(&figures, CGD_BASE) > doubt->most_vanished) {
        doubt->most_vanished = most_cost(&figures, CGD_BASE);
    }
    if (ledger->is_diff && -figures.delta > doubt->most_vanished) {
        doubt->most_vanished = -figures.delta;
    }
    if (cgd_has_whole_name(bucket)) {
        return;
    }
    doubt->doubts_pairs |= is_seen(bucket, CGD_BASE) != is_seen(bucket, CGD_CAND);
    for (size_t side = CGD_BASE; side <= CGD_CAND && ledger->has_raw_names; side++) {
        /* A diff's falls count as the base's cost. */
        (void)cgd_add(&doubt->unsettled[figures.cost[side] < 0 ? 1 - side : side],
                      (int64_t)cgd_magnitude(figures.cost[side]));
    }
}

void cgd_weigh_doubt(cgd_doubt *doubt, const cgd_ledger *ledger, const cgd_renames *renames,
                     size_t event)
{
    const cgd_table *const table = &ledger->ladder.table;
    const cgd_books *const books = ledger->events.kept[event].sides;
    const cgd_doubt fresh = {.is_weighed = true, .event = event};

    *doubt = fresh;
    if (!ledger->ladder.full && ledger->longest_name == 0 && !renames->has_untried &&
        !renames->lacked_calls) {
        return;
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const int64_t given_up = books[side].folded + books[side].lost;

        doubt->doubts_pairs |= given_up != 0 || ledger->ladder.folding || renames->has_untried ||
                               renames->lacked_calls;
        doubt->most_vanished = side == CGD_BASE ? given_up : doubt->most_vanished;
        doubt->unsettled[side] = ledger->has_raw_names ? given_up : 0;
    }
    for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        if ((record->key & (CGD_KEY_ID | CGD_KEY_DEAD)) == 0) {
            weigh_bucket(doubt, ledger, record);
        }
    }
    for (size_t at = 0; CGD_WITH_RENAMES && at < renames->count; at++) {
        weigh_bucket(doubt, ledger, cgd_bucket_at(ledger, renames->pairs[at].was));
    }
    doubt->doubts_pairs = doubt->doubts_pairs && cgd_pairs_renames(ledger->options);
}

/* Takes a side's lower bound down by `amount`, and leaves the upper one. */
static void lower_bound(cgd_figures *bounds, size_t side, int64_t amount)
{
    bounds->cost[side] -= amount;
    cgd_widen(bounds, side, amount);
}

/* A diff has no base: its changes are the candidate's costs, and a fall is slack on the base. */
static void allow_for_diff(const cgd_doubt *doubt, const cgd_ledger *ledger,
                           const cgd_renames *renames, uint32_t handle, cgd_figures *bounds)
{
    const int64_t omitted = ledger->events.kept[doubt->event].sides[CGD_CAND].omitted;

    cgd_widen(bounds, omitted < 0 ? CGD_BASE : CGD_CAND, (int64_t)cgd_magnitude(omitted));
    if (CGD_WITH_RENAMES && (cgd_bucket_at(ledger, handle)->flags & CGD_RENAMED_ROW) != 0) {
        const int64_t was =
            cgd_bucket_delta(cgd_bucket_at(ledger, cgd_old_name(renames, handle)), doubt->event);

        cgd_widen(bounds, was < 0 ? CGD_CAND : CGD_BASE, (int64_t)cgd_magnitude(was));
    }
}

void cgd_proven_bounds(const cgd_doubt *doubt, const cgd_ledger *ledger, const cgd_renames *renames,
                       uint32_t handle, cgd_figures *bounds)
{
    cgd_record *const bucket = cgd_bucket_at(ledger, handle);
    const bool may_be_new = (bucket->flags & CGD_RENAMED_ROW) != 0 || !is_seen(bucket, CGD_BASE);

    if (ledger->is_diff) {
        allow_for_diff(doubt, ledger, renames, handle, bounds);
    }
    if (doubt->doubts_pairs && may_be_new) {
        cgd_widen(bounds, CGD_BASE, doubt->most_vanished - bounds->cost[CGD_BASE]);
        lower_bound(bounds, CGD_BASE, bounds->cost[CGD_BASE]);
    }
    cgd_widen(bounds, CGD_CAND, doubt->unsettled[CGD_CAND]);
    cgd_widen(bounds, CGD_BASE,
              ledger->has_raw_names && !cgd_has_whole_name(bucket) ? INT64_MAX
                                                                   : doubt->unsettled[CGD_BASE]);
}
