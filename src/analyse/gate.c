#include "analyse/gate.h"

#include "base/arith.h"
#include "base/limit.h"

/* The parts of a verdict's cursor. */
enum { LIMIT, ROW, GIVEN };

/* The value of LIMIT once every verdict has been given. */
#define DONE SIZE_MAX

static cgd_jitter noise_of(const cgd_ledger *ledger, size_t event)
{
    const cgd_options *const options = ledger->options;

    return options->noise == NULL
               ? (cgd_jitter){CGD_DEFAULT_NOISE, false}
               : options->noise(options->noise_context, options->scenario,
                                ledger->events.kept[event].name, event == ledger->events.lead);
}

void cgd_gate_total(const cgd_gate *gate, size_t event, cgd_figures *figures)
{
    if (CGD_WITH_CAUSES && gate->gated != NULL) {
        *figures = gate->gated->figures[event];
    } else {
        cgd_total_figures(gate->rows->ledger, event, figures);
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

static cgd_outcome judge_change(const cgd_limit *limit, const cgd_figures *figures)
{
    const int64_t base = figures->cost[CGD_BASE];
    const int64_t cand = figures->cost[CGD_CAND];
    const int64_t most_base = base + figures->slack[CGD_BASE];
    const int64_t most_cand = cand + figures->slack[CGD_CAND];
    const bool is_drop = limit->scope == CGD_SCOPE_DROP;

    if (is_drop ? passes(limit, base, most_cand, base)
                : passes(limit, cand, most_base, most_base)) {
        return CGD_EXCEEDED;
    }
    return (is_drop ? passes(limit, most_base, cand, most_base)
                    : passes(limit, most_cand, base, base))
               ? CGD_UNDECIDED
               : CGD_PASSED;
}

/* A total of samples moves with the machine's speed, by as much as only earlier runs can tell. */
static void judge_total(const cgd_gate *gate, const cgd_limit *limit, cgd_verdict *verdict)
{
    const cgd_ledger *const ledger = gate->rows->ledger;
    const bool is_sampled = cgd_is_sampled(gate->rows->sampling);

    cgd_gate_total(gate, verdict->event, &verdict->figures);

    cgd_figures bounds = verdict->figures;

    if (is_sampled && !limit->is_noise) {
        const uint64_t noise = cgd_scale(cgd_magnitude(bounds.cost[CGD_BASE]),
                                         noise_of(ledger, verdict->event).threshold, CGD_WHOLE);
        const int64_t margin = noise < INT64_MAX / 2 ? (int64_t)noise : INT64_MAX / 2;

        bounds.cost[CGD_CAND] -= margin;
        cgd_widen(&bounds, CGD_CAND, 2 * margin);
    }
    verdict->outcome = is_sampled && !noise_of(ledger, verdict->event).is_measured
                           ? CGD_UNDECIDED
                           : judge_change(limit, &bounds);
}

/* Goes on to the next cause that does not pass. Its figures are the base's cost with callees, and
 * that plus its share. */
static bool judge_causes(cgd_causes *causes, const cgd_limit *limit, cgd_verdict *verdict)
{
    cgd_cause cause;

    while (!causes->is_in_doubt && cgd_causes_get(causes, verdict->cursor[ROW], &cause)) {
        int64_t least = 0;
        int64_t most = 0;
        cgd_share share;

        verdict->cursor[ROW]++;
        cgd_causes_share(causes, &cause, verdict->event, &share);
        cgd_causes_base(causes, &cause, verdict->event, &least, &most);
        if (passes(limit, share.delta, 0, least)) {
            verdict->outcome = passes(limit, share.delta, 0, most) ? CGD_EXCEEDED : CGD_UNDECIDED;
            cgd_set_exact(&verdict->figures, most, cgd_clamped_sum(most, share.delta));
            verdict->row = cause.row;
            return true;
        }
    }
    return false;
}

/* Where calls were dropped, any one function could be behind all of the rises. */
static bool judge_untraced(cgd_causes *causes, const cgd_limit *limit, cgd_verdict *verdict)
{
    const int64_t most =
        causes->is_in_doubt ? cgd_causes_most(causes, verdict->event, CGD_CAND) : 0;

    cgd_set_exact(&verdict->figures, 0, most);
    verdict->outcome = passes(limit, most, 0, 0) ? CGD_UNDECIDED : CGD_PASSED;
    return verdict->cursor[GIVEN] == 0;
}

/* Goes on to the next row that does not pass. */
static bool judge_rows(cgd_rows *rows, const cgd_limit *limit, cgd_verdict *verdict)
{
    const cgd_ledger *const ledger = rows->ledger;

    if (!rows->doubt.is_weighed || rows->doubt.event != verdict->event) {
        cgd_weigh_doubt(&rows->doubt, ledger, &rows->renames, verdict->event);
    }
    while (verdict->cursor[ROW] < rows->count) {
        cgd_rows_get(rows, verdict->cursor[ROW]++, &verdict->row);
        cgd_rows_figures(rows, verdict->row.handle, verdict->event, CGD_ALL_OMITTED,
                         &verdict->figures);
        cgd_proven_bounds(&rows->doubt, ledger, &rows->renames, verdict->row.handle,
                          &verdict->figures);
        if (cgd_is_sampled(rows->sampling)) {
            cgd_scale_bounds(rows->sampling, verdict->event == ledger->events.lead,
                             &verdict->figures);
        }
        verdict->outcome = judge_change(limit, &verdict->figures);
        if (verdict->outcome != CGD_PASSED) {
            cgd_rows_figures(rows, verdict->row.handle, verdict->event, CGD_KNOWN_PIECES,
                             &verdict->figures);
            if (cgd_is_sampled(rows->sampling)) {
                verdict->figures.delta = cgd_scaled_delta(rows->sampling, &verdict->figures);
                verdict->figures.cost[CGD_CAND] =
                    verdict->figures.cost[CGD_BASE] + verdict->figures.delta;
            }
            return true;
        }
    }
    return false;
}

/* All of the candidate's cost that has no row, or no sure one, could be one new function's. */
static bool judge_rowless(const cgd_rows *rows, const cgd_limit *limit, cgd_verdict *verdict)
{
    const cgd_ledger *const ledger = rows->ledger;
    const bool is_unbounded = cgd_has_note(&ledger->notes, CGD_NOTE_DIFF_CUT_OFF);
    int64_t most = rows->doubt.unsettled[CGD_CAND];

    cgd_rowless_figures(ledger, verdict->event, &verdict->figures);
    if (!ledger->is_exact && verdict->figures.cost[CGD_CAND] > most) {
        most = verdict->figures.cost[CGD_CAND];
    }
    verdict->outcome = is_unbounded || passes(limit, most, 0, 0) ? CGD_UNDECIDED : CGD_PASSED;
    return is_unbounded || most != 0 || verdict->cursor[GIVEN] == 0;
}

static size_t event_of(const cgd_ledger *ledger, const cgd_limit *limit)
{
    return limit->event.length > 0 ? cgd_events_find(&ledger->events, limit->event)
                                   : ledger->events.lead;
}

static bool fell_to_zero(const cgd_gate *gate, size_t event, cgd_verdict *verdict)
{
    const cgd_figures *const figures = &verdict->figures;

    verdict->event = event;
    cgd_gate_total(gate, event, &verdict->figures);
    return figures->cost[CGD_BASE] != 0 && figures->cost[CGD_CAND] == 0 &&
           figures->slack[CGD_CAND] == 0;
}

static bool judge_missing(const cgd_gate *gate, cgd_verdict *verdict)
{
    const cgd_ledger *const ledger = gate->rows->ledger;

    if (!cgd_has_limits(ledger->options) || ledger->options->allow_missing || ledger->is_diff) {
        return false;
    }
    bool missing =
        fell_to_zero(gate, ledger->events.lead, verdict) || !ledger->sources[CGD_CAND].has_costs;

    for (cgd_limit limit = {0}; !missing && cgd_next_limit(ledger->options, &limit);) {
        missing = fell_to_zero(gate, event_of(ledger, &limit), verdict);
    }
    verdict->scope = CGD_SCOPE_MISSING;
    verdict->outcome = CGD_EXCEEDED;
    verdict->limit = cgd_span_of("0");
    return missing;
}

bool cgd_gate_next(const cgd_gate *gate, cgd_verdict *verdict)
{
    const cgd_ledger *const ledger = gate->rows->ledger;
    cgd_limit limit = {.next = verdict->cursor[LIMIT]};

    verdict->has_row = false;
    if (limit.next == DONE) {
        return false;
    }
    while (cgd_next_limit(ledger->options, &limit)) {
        const bool is_on_causes = CGD_WITH_CAUSES && limit.scope == CGD_SCOPE_CAUSE;
        bool is_given = true;

        verdict->scope = limit.scope;
        verdict->event = event_of(ledger, &limit);
        verdict->limit = limit.text;
        verdict->noise = 0;
        if (limit.is_noise) {
            limit.share = verdict->noise = noise_of(ledger, verdict->event).threshold;
        }
        if (limit.scope == CGD_SCOPE_TOTAL || limit.scope == CGD_SCOPE_DROP) {
            judge_total(gate, &limit, verdict);
        } else if (is_on_causes && cgd_is_sampled(gate->rows->sampling)) {
            cgd_set_exact(&verdict->figures, 0, 0);
            verdict->outcome = CGD_UNDECIDED;
        } else if (is_on_causes ? judge_causes(gate->causes, &limit, verdict)
                                : judge_rows(gate->rows, &limit, verdict)) {
            verdict->has_row = true;
            verdict->cursor[GIVEN]++;
            verdict->cursor[LIMIT] = limit.next - 1;
            return true;
        } else {
            is_given = is_on_causes ? judge_untraced(gate->causes, &limit, verdict)
                                    : judge_rowless(gate->rows, &limit, verdict);
        }
        verdict->cursor[LIMIT] = limit.next;
        verdict->cursor[ROW] = verdict->cursor[GIVEN] = 0;
        if (is_given) {
            return true;
        }
    }
    verdict->cursor[LIMIT] = DONE;
    return judge_missing(gate, verdict);
}

static void apply_limits(const cgd_gate *gate, cgd_summary *summary)
{
    cgd_ledger *const ledger = gate->rows->ledger;
    bool applies = false;

    for (cgd_limit limit = {0}; cgd_next_limit(ledger->options, &limit); applies = true) {
        if (ledger->is_diff && (limit.has_share || limit.is_noise)) {
            cgd_fail(ledger->fault, CGD_MISMATCH,
                     "a ready-made diff has no base to take a percentage of; limit it by a count");
        }
    }
    if (!applies) {
        cgd_add_note(&ledger->notes, CGD_NOTE_NO_LIMIT);
    }
    for (cgd_verdict verdict = {0}; cgd_gate_next(gate, &verdict);) {
        summary->outcome = verdict.outcome > summary->outcome ? verdict.outcome : summary->outcome;
    }
    if (ledger->options->exact && summary->outcome == CGD_UNDECIDED) {
        cgd_fail(ledger->fault, CGD_INEXACT,
                 "a limit is undecided; raise --memory, give the raw profiles, or drop --exact");
    }
}

void cgd_judge(const cgd_gate *gate, cgd_summary *summary)
{
    cgd_figures total;

    cgd_gate_total(gate, summary->lead_event, &total);
    summary->noise = noise_of(gate->rows->ledger, summary->lead_event).threshold;

    /* With slack, the least that it can have changed. */
    const uint64_t change = cgd_magnitude(total.delta);
    const uint64_t slack = CGD_WITH_CAUSES ? (uint64_t)total.slack[total.delta < 0] : 0;

    summary->significant =
        change > slack &&
        cgd_compare_share(change - slack, summary->noise, cgd_magnitude(total.cost[CGD_BASE])) >= 0;
    if (cgd_is_sampled(gate->rows->sampling)) {
        summary->significant =
            gate->rows->significant > 0 ||
            (summary->significant && noise_of(gate->rows->ledger, summary->lead_event).is_measured);
    }
    if (CGD_WITH_LIMITS && cgd_has_limits(summary->options)) {
        apply_limits(gate, summary);
    }
}
