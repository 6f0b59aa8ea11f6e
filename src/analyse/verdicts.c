#include "analyse/verdicts.h"

#include "analyse/overlap.h"
#include "base/arith.h"
#include "base/limit.h"
#include "base/span.h"

/* The parts of a verdict's cursor. */
enum { LIMIT, ROW, GIVEN };

/* The value of LIMIT once every verdict has been given. */
#define DONE SIZE_MAX

static const cgd_view *view_of(const cgd_judge *judge)
{
    return judge->listing->rows->view;
}

static cgd_jitter noise_of(const cgd_view *view, size_t event)
{
    const cgd_options *const options = view->options;

    return options->noise == NULL
               ? (cgd_jitter){CGD_DEFAULT_NOISE, false}
               : options->noise(options->noise_context, options->scenario,
                                view->events.kept[event].name, event == view->events.lead);
}

void cgd_judged_total(const cgd_judge *judge, size_t event, cgd_figures *figures)
{
    if (CGD_WITH_CAUSES && judge->summary->is_gated) {
        *figures = judge->causes->focus->costs[event].figures;
    } else {
        cgd_total_figures(view_of(judge), event, figures);
    }
}

/* Whether `to` is above `from` by more than the limit, whose percentage is of `base`. */
static bool passes(const cgd_limit *limit, int64_t to, int64_t from, int64_t base)
{
    const uint64_t growth = (uint64_t)to - (uint64_t)from;

    if (to <= from || growth <= limit->amount) {
        return false;
    }
    /* A significant change is at least the noise; any other limit must be passed. */
    return !(limit->has_share || limit->is_noise) ||
           cgd_compare_share(growth, limit->share, cgd_magnitude(base)) >=
               (limit->is_noise ? 0 : 1);
}

static cgd_outcome outcome_of(bool surely_passes, bool may_pass)
{
    if (surely_passes) {
        return CGD_EXCEEDED;
    }
    return may_pass ? CGD_UNDECIDED : CGD_PASSED;
}

/* Only the difference of `change` counts. A percentage is of the base in `figures`. */
static cgd_outcome judge_change(const cgd_limit *limit, const cgd_figures *change,
                                const cgd_figures *figures)
{
    const int64_t base = figures->cost[CGD_BASE];
    const int64_t most_base = cgd_most_cost(figures, CGD_BASE);
    const size_t from = limit->scope == CGD_SCOPE_DROP ? CGD_CAND : CGD_BASE;
    const size_t to = limit->scope == CGD_SCOPE_DROP ? CGD_BASE : CGD_CAND;
    /* The least fall is from the least base, if the two are one figure. */
    const bool takes_least = limit->scope == CGD_SCOPE_DROP && change == figures;

    return outcome_of(passes(limit, change->cost[to], cgd_most_cost(change, from),
                             takes_least ? base : most_base),
                      passes(limit, cgd_most_cost(change, to), change->cost[from],
                             takes_least ? most_base : base));
}

/* Why figures that come from the calls have slack. */
static cgd_doubt_kind doubt_of_calls(const cgd_judge *judge)
{
    if (judge->summary->enough_memory != 0) {
        return CGD_DOUBT_MEMORY;
    }
    return judge->listing->rows->is_exact ? CGD_DOUBT_NESTING : CGD_DOUBT_CUT_OFF;
}

/* ---- Totals ---- */

/* A total of samples moves with the machine's speed, by as much as only earlier runs can tell. */
static void judge_sampled_total(const cgd_judge *judge, const cgd_limit *limit,
                                cgd_verdict *verdict)
{
    const cgd_jitter jitter = noise_of(view_of(judge), verdict->event);
    cgd_figures bounds = verdict->figures;

    if (!jitter.is_measured) {
        verdict->outcome = CGD_UNDECIDED;
        verdict->doubt = CGD_DOUBT_NO_HISTORY;
    } else if (!limit->is_noise && verdict->outcome != CGD_UNDECIDED) {
        const uint64_t noise =
            cgd_scale(cgd_magnitude(bounds.cost[CGD_BASE]), jitter.threshold, CGD_WHOLE);
        const int64_t margin = noise < INT64_MAX / 2 ? (int64_t)noise : INT64_MAX / 2;

        bounds.cost[CGD_CAND] -= margin;
        cgd_widen(&bounds, CGD_CAND, 2 * margin);
        verdict->outcome = judge_change(limit, &bounds, &bounds);
        verdict->doubt = CGD_DOUBT_NOISE;
    }
}

static void judge_total(const cgd_judge *judge, const cgd_limit *limit, cgd_verdict *verdict)
{
    const cgd_figures *const total = &verdict->figures;

    cgd_judged_total(judge, verdict->event, &verdict->figures);
    verdict->doubt = doubt_of_calls(judge);
    if (limit->scope == CGD_SCOPE_BUDGET) {
        verdict->outcome = outcome_of(passes(limit, total->cost[CGD_CAND], 0, 0),
                                      passes(limit, cgd_most_cost(total, CGD_CAND), 0, 0));
        return;
    }
    verdict->outcome = judge_change(limit, total, total);
    if (CGD_WITH_CAUSES && verdict->outcome == CGD_UNDECIDED && judge->summary->is_gated) {
        verdict->outcome =
            judge_change(limit, &judge->causes->focus->costs[verdict->event].unshared, total);
    }
    if (cgd_is_sampled(judge->listing->sampling)) {
        judge_sampled_total(judge, limit, verdict);
    }
}

/* ---- Causes ---- */

/* Goes on to the next cause that does not pass. Its figures are the base's cost with callees, and
 * that plus its share. */
static bool judge_causes(const cgd_judge *judge, const cgd_limit *limit, cgd_verdict *verdict)
{
    cgd_causes *const causes = judge->causes;

    while (!causes->is_in_doubt && verdict->cursor[ROW] < causes->list.heap.count) {
        const uint32_t row = cgd_ranked(&causes->list, verdict->cursor[ROW]++);
        const int64_t share = cgd_causes_held(causes, row, verdict->event);
        int64_t least = 0;
        int64_t most = 0;

        if (share > 0) {
            cgd_inclusive_cost(causes->graph, row, 2 * verdict->event + CGD_BASE, &least, &most);
        }
        if (passes(limit, share, 0, least)) {
            verdict->outcome = outcome_of(passes(limit, share, 0, most), true);
            verdict->doubt = CGD_DOUBT_NESTING;
            cgd_set_exact(&verdict->figures, most, cgd_clamped_sum(most, share));
            cgd_rows_describe(causes->rows, row, &verdict->row);
            return true;
        }
    }
    return false;
}

/* Where calls were dropped, any one function could be behind all of the rises. */
static bool judge_untraced(const cgd_judge *judge, const cgd_limit *limit, cgd_verdict *verdict)
{
    const int64_t most =
        judge->causes->is_in_doubt ? judge->causes->most_share[2 * verdict->event + CGD_CAND] : 0;

    cgd_set_exact(&verdict->figures, 0, most);
    verdict->outcome = outcome_of(false, passes(limit, most, 0, 0));
    verdict->doubt = doubt_of_calls(judge);
    return verdict->cursor[GIVEN] == 0;
}

/* ---- Rows ---- */

static cgd_doubt_kind doubt_of_rows(const cgd_judge *judge, size_t event)
{
    const cgd_rows *const rows = judge->listing->rows;
    const bool is_sampled = cgd_is_sampled(judge->listing->sampling);

    if (is_sampled && event != rows->view->events.lead) {
        return CGD_DOUBT_NO_MARGIN;
    }
    if (judge->summary->gave_up_figures || judge->doubt->doubts_pairs ||
        rows->view->losses.has_raw_names || (rows->overlap && judge->summary->enough_memory != 0)) {
        return CGD_DOUBT_MEMORY;
    }
    return rows->overlap && rows->is_exact && !is_sampled ? CGD_DOUBT_NESTING
                                                          : CGD_DOUBT_SMALL_ROWS;
}

/* Goes on to the next row that does not pass. */
static bool judge_rows(const cgd_judge *judge, const cgd_limit *limit, cgd_verdict *verdict)
{
    cgd_listing *const listing = judge->listing;
    const cgd_rows *const rows = listing->rows;
    cgd_figures *const figures = &verdict->figures;

    cgd_weigh_doubt(judge->doubt, rows, verdict->event);
    verdict->doubt = doubt_of_rows(judge, verdict->event);
    verdict->outcome = CGD_PASSED;
    while (verdict->outcome == CGD_PASSED && verdict->cursor[ROW] < cgd_listed_count(listing)) {
        cgd_listing_get(listing, verdict->cursor[ROW]++, &verdict->row);
        cgd_rows_figures(rows, verdict->row.handle - 1, verdict->event, CGD_ALL_OMITTED, figures);
        cgd_proven_bounds(judge->doubt, verdict->row.handle - 1, figures);
        if (cgd_is_sampled(listing->sampling)) {
            cgd_scale_bounds(listing->sampling, verdict->event == rows->view->events.lead, figures);
        }
        verdict->outcome = judge_change(limit, figures, figures);
    }
    if (verdict->outcome == CGD_PASSED) {
        return false;
    }
    cgd_rows_figures(rows, verdict->row.handle - 1, verdict->event, CGD_KNOWN_PIECES, figures);
    if (cgd_is_sampled(listing->sampling)) {
        figures->delta = cgd_scaled_delta(listing->sampling, figures->cost);
        figures->cost[CGD_CAND] = figures->cost[CGD_BASE] + figures->delta;
    }
    return true;
}

/* All of the candidate's cost that has no row, or no sure one, could be one new function's. */
static bool judge_rowless(const cgd_judge *judge, const cgd_limit *limit, cgd_verdict *verdict)
{
    const cgd_view *const view = view_of(judge);
    const bool is_unbounded = cgd_has_note(&view->notes, CGD_NOTE_DIFF_CUT_OFF);
    int64_t most = judge->doubt->unsettled[CGD_CAND];

    cgd_rowless_figures(view, verdict->event, &verdict->figures);
    if (!judge->listing->rows->is_exact) {
        const int64_t rowless = cgd_clamped_sum(
            verdict->figures.cost[CGD_CAND], cgd_books_of(view, verdict->event, CGD_CAND)->doubt);

        most = rowless > most ? rowless : most;
    }
    verdict->outcome = outcome_of(false, is_unbounded || passes(limit, most, 0, 0));
    return is_unbounded || most != 0 || verdict->cursor[GIVEN] == 0;
}

/* ---- The check that something was measured ---- */

static size_t event_of(const cgd_view *view, const cgd_limit *limit)
{
    return limit->event.length > 0 ? cgd_events_find(&view->events, limit->event)
                                   : view->events.lead;
}

/* To stop allocating is an achievement, and no sign of a benchmark that did not run. */
static bool fell_to_zero(const cgd_judge *judge, size_t event, cgd_verdict *verdict)
{
    const cgd_figures *const figures = &verdict->figures;

    verdict->event = event;
    cgd_judged_total(judge, event, &verdict->figures);
    return cgd_most_cost(figures, CGD_CAND) == 0 && figures->cost[CGD_CAND] == 0 &&
           (figures->cost[CGD_BASE] != 0 ||
            (judge->summary->is_alone && event == judge->summary->lead_event)) &&
           !view_of(judge)->events.kept[event].counts_calls;
}

static bool judge_missing(const cgd_judge *judge, cgd_verdict *verdict)
{
    const cgd_view *const view = view_of(judge);

    if (!cgd_has_limits(view->options) || view->options->allow_missing || view->is_diff) {
        return false;
    }
    bool missing =
        fell_to_zero(judge, cgd_carried_event(view), verdict) || !view->sources[CGD_CAND].has_costs;

    for (cgd_limit limit = {0}; !missing && cgd_next_limit(view->options, &limit);) {
        missing = fell_to_zero(judge, event_of(view, &limit), verdict);
    }
    verdict->scope = CGD_SCOPE_MISSING;
    verdict->outcome = CGD_EXCEEDED;
    verdict->limit = cgd_span_of("0");
    return missing;
}

/* ---- All limits ---- */

/* Gives the limit's next verdict, if it has one. It has more to give if that is about a row. */
static bool judge_limit(const cgd_judge *judge, const cgd_limit *limit, cgd_verdict *verdict)
{
    if (limit->scope == CGD_SCOPE_FUNCTION) {
        verdict->has_row = judge_rows(judge, limit, verdict);
        return verdict->has_row || judge_rowless(judge, limit, verdict);
    }
    if (!CGD_WITH_CAUSES || limit->scope != CGD_SCOPE_CAUSE) {
        judge_total(judge, limit, verdict);
        return true;
    }
    if (cgd_is_sampled(judge->listing->sampling)) {
        cgd_set_exact(&verdict->figures, 0, 0);
        verdict->outcome = CGD_UNDECIDED;
        verdict->doubt = CGD_DOUBT_NO_MARGIN;
        return true;
    }
    verdict->has_row = judge_causes(judge, limit, verdict);
    return verdict->has_row || judge_untraced(judge, limit, verdict);
}

bool cgd_judge_next(const cgd_judge *judge, cgd_verdict *verdict)
{
    const cgd_view *const view = view_of(judge);
    cgd_limit limit = {.next = verdict->cursor[LIMIT]};
    bool is_given = false;

    verdict->has_row = false;
    if (limit.next == DONE) {
        return false;
    }
    while (!is_given && cgd_next_limit(view->options, &limit)) {
        verdict->scope = limit.scope;
        verdict->event = event_of(view, &limit);
        verdict->limit = limit.text;
        verdict->noise = 0;
        if (limit.is_noise) {
            limit.share = verdict->noise = noise_of(view, verdict->event).threshold;
        }
        is_given = judge_limit(judge, &limit, verdict);
        if (verdict->has_row) {
            verdict->cursor[LIMIT] = limit.next - 1;
            verdict->cursor[GIVEN]++;
        } else {
            verdict->cursor[LIMIT] = limit.next;
            verdict->cursor[ROW] = verdict->cursor[GIVEN] = 0;
        }
    }
    if (!is_given) {
        verdict->cursor[LIMIT] = DONE;
        is_given = judge_missing(judge, verdict);
    }
    if (verdict->outcome != CGD_UNDECIDED) {
        verdict->doubt = CGD_NO_DOUBT;
    }
    return is_given;
}

static bool is_significant(const cgd_judge *judge, cgd_jitter jitter)
{
    cgd_figures total;

    cgd_judged_total(judge, judge->summary->lead_event, &total);

    const uint64_t change = CGD_WITH_CAUSES || CGD_WITH_CAPTURES ? cgd_proven_change(&total)
                                                                 : cgd_magnitude(total.delta);
    const bool has_moved =
        change > 0 &&
        cgd_compare_share(change, jitter.threshold, cgd_magnitude(total.cost[CGD_BASE])) >= 0;

    return cgd_is_sampled(judge->listing->sampling)
               ? judge->listing->has_significant || (has_moved && jitter.is_measured)
               : has_moved;
}

/* A rise that a saving cancels is news only if it would have been significant alone. */
static bool is_absorbed(const cgd_judge *judge, cgd_ratio noise)
{
    const cgd_causes *const causes = judge->causes;
    const size_t lead = judge->summary->lead_event;
    cgd_figures total;

    cgd_judged_total(judge, lead, &total);
    return causes->graph != NULL && causes->leader != CGD_NONE &&
           cgd_compare_share((uint64_t)cgd_causes_held(causes, causes->leader, lead), noise,
                             cgd_magnitude(total.cost[CGD_BASE])) >= 0;
}

void cgd_give_verdicts(const cgd_judge *judge, cgd_summary *summary)
{
    const cgd_jitter jitter = noise_of(view_of(judge), summary->lead_event);

    summary->noise = jitter.threshold;
    summary->significant = !summary->is_alone && is_significant(judge, jitter);
    summary->is_absorbed = CGD_WITH_CAUSES && is_absorbed(judge, jitter.threshold);
    for (cgd_verdict verdict = {0}; CGD_WITH_LIMITS && cgd_judge_next(judge, &verdict);) {
        summary->outcome = verdict.outcome > summary->outcome ? verdict.outcome : summary->outcome;
        summary->doubt = verdict.doubt > summary->doubt ? verdict.doubt : summary->doubt;
    }
}
