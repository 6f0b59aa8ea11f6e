#include "compare/gate.h"

#include "base/arith.h"
#include "base/span.h"
#include "compare/figures.h"
#include "failure.h"
#include "options/limit.h"
#include "state.h"

/* The parts of a verdict's cursor. */
enum { LIMIT, ROW, GIVEN };

/* The value of LIMIT once every verdict has been given. */
#define DONE SIZE_MAX

static cgd_ratio noise_of(const cgd *d, size_t event)
{
    const cgd_options *const options = d->options;

    return options->noise == NULL
               ? CGD_DEFAULT_NOISE
               : options->noise(options->noise_context, options->scenario, cgd_event_name(d, event),
                                event == d->events.lead);
}

static bool passes(const cgd_limit *limit, int64_t cand, int64_t base)
{
    const uint64_t growth = (uint64_t)cand - (uint64_t)base;

    if (cand <= base || growth <= limit->amount) {
        return false;
    }
    /* A significant change is at least the noise; any other limit must be passed. */
    return !(limit->has_share || limit->is_noise) ||
           cgd_compare_share(growth, limit->share, cgd_magnitude(base)) >=
               (limit->is_noise ? 0 : 1);
}

static cgd_outcome judge_growth(const cgd_limit *limit, const cgd_figures *figures)
{
    const int64_t base = figures->cost[CGD_BASE];
    const int64_t cand = figures->cost[CGD_CAND];

    if (passes(limit, cand, base + figures->slack[CGD_BASE])) {
        return CGD_EXCEEDED;
    }
    return passes(limit, cand + figures->slack[CGD_CAND], base) ? CGD_UNDECIDED : CGD_PASSED;
}

static void judge_total(const cgd *d, const cgd_limit *limit, cgd_verdict *verdict)
{
    cgd_total(d, verdict->event, &verdict->figures);
    cgd_figures moved = verdict->figures;

    if (limit->scope == CGD_SCOPE_DROP) {
        moved.cost[CGD_BASE] = -moved.cost[CGD_BASE];
        moved.cost[CGD_CAND] = -moved.cost[CGD_CAND];
    }
    verdict->outcome = judge_growth(limit, &moved);
}

/* Goes on to the next row that does not pass. */
static bool judge_rows(cgd *d, const cgd_limit *limit, cgd_verdict *verdict)
{
    while (verdict->cursor[ROW] < d->rows.count) {
        cgd_figures bounds;

        cgd_rows_get(d, verdict->cursor[ROW]++, &verdict->row);
        cgd_bucket_figures(d, cgd_table_at(&d->table, verdict->row.handle), verdict->event,
                           CGD_ALL_OMITTED, &bounds);
        if (d->sides.is_diff) { /* what a diff omits can have either sign */
            const int64_t omitted = d->events.kept[verdict->event].sides[CGD_CAND].omitted;

            bounds.slack[omitted < 0 ? CGD_BASE : CGD_CAND] += (int64_t)cgd_magnitude(omitted);
        }
        verdict->outcome = judge_growth(limit, &bounds);
        if (verdict->outcome != CGD_PASSED) {
            cgd_row_figures(d, &verdict->row, verdict->event, &verdict->figures);
            verdict->has_row = true;
            verdict->cursor[GIVEN]++;
            return true;
        }
    }
    return false;
}

/* All of the candidate's cost that has no row could be one new function's. */
static bool judge_rowless(const cgd *d, const cgd_limit *limit, cgd_verdict *verdict)
{
    const bool is_unbounded = (d->notes & 1U << CGD_NOTE_DIFF_CUT_OFF) != 0;

    cgd_rowless(d, verdict->event, &verdict->figures);
    const int64_t most = d->summary.exact ? 0 : verdict->figures.cost[CGD_CAND];

    verdict->outcome = is_unbounded || passes(limit, most, 0) ? CGD_UNDECIDED : CGD_PASSED;
    return is_unbounded || most != 0 || verdict->cursor[GIVEN] == 0;
}

static size_t event_of(const cgd *d, const cgd_limit *limit)
{
    return limit->event.length > 0 ? cgd_events_find(&d->events, limit->event) : d->events.lead;
}

static bool fell_to_zero(const cgd *d, size_t event, cgd_verdict *verdict)
{
    verdict->event = event;
    cgd_total(d, event, &verdict->figures);
    return verdict->figures.cost[CGD_BASE] != 0 && verdict->figures.cost[CGD_CAND] == 0;
}

static bool judge_missing(const cgd *d, cgd_verdict *verdict)
{
    if (!cgd_has_limits(d->options) || d->options->allow_missing || d->sides.is_diff) {
        return false;
    }
    bool missing = fell_to_zero(d, d->events.lead, verdict) || !d->sides.has_costs[CGD_CAND];

    for (cgd_limit limit = {0}; !missing && cgd_next_limit(d->options, &limit);) {
        missing = fell_to_zero(d, event_of(d, &limit), verdict);
    }
    verdict->scope = CGD_SCOPE_MISSING;
    verdict->outcome = CGD_EXCEEDED;
    verdict->limit = cgd_span_of("0");
    return missing;
}

bool cgd_next_verdict(cgd *d, cgd_verdict *verdict)
{
    cgd_limit limit = {.next = verdict->cursor[LIMIT]};

    verdict->has_row = false;
    if (!CGD_WITH_CI || limit.next == DONE) {
        return false;
    }
    while (cgd_next_limit(d->options, &limit)) {
        bool is_given = true;

        verdict->scope = limit.scope;
        verdict->event = event_of(d, &limit);
        verdict->limit = limit.text;
        if (limit.is_noise) {
            limit.share = noise_of(d, verdict->event);
        }
        if (limit.scope != CGD_SCOPE_FUNCTION) {
            judge_total(d, &limit, verdict);
        } else if (judge_rows(d, &limit, verdict)) {
            verdict->cursor[LIMIT] = limit.next - 1;
            return true;
        } else {
            is_given = judge_rowless(d, &limit, verdict);
        }
        verdict->cursor[LIMIT] = limit.next;
        verdict->cursor[ROW] = verdict->cursor[GIVEN] = 0;
        if (is_given) {
            return true;
        }
    }
    verdict->cursor[LIMIT] = DONE;
    return judge_missing(d, verdict);
}

void cgd_judge(cgd *d)
{
    cgd_summary *const summary = &d->summary;
    cgd_figures total;

    for (cgd_limit limit = {0}; d->sides.is_diff && cgd_next_limit(d->options, &limit);) {
        if (limit.has_share || limit.is_noise) {
            cgd_fail(d, CGD_MISMATCH,
                     "a ready-made diff has no base to take a percentage of; limit it by a count");
        }
    }
    cgd_total(d, summary->lead_event, &total);
    summary->noise = noise_of(d, summary->lead_event);
    summary->significant =
        total.delta != 0 && cgd_compare_share(cgd_magnitude(total.delta), summary->noise,
                                              cgd_magnitude(total.cost[CGD_BASE])) >= 0;
    for (cgd_verdict verdict = {0}; cgd_next_verdict(d, &verdict);) {
        summary->outcome = verdict.outcome > summary->outcome ? verdict.outcome : summary->outcome;
    }
}
