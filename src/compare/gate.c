#include "compare/gate.h"

#include "base/arith.h"
#include "options/limit.h"

/* The parts of a verdict's cursor. */
enum { LIMIT, ROW, GIVEN };

/* The value of LIMIT once every verdict has been given. */
#define DONE SIZE_MAX

static cgd_ratio noise_of(const cgd_ledger *ledger, size_t event)
{
    const cgd_options *const options = ledger->options;

    return options->noise == NULL
               ? CGD_DEFAULT_NOISE
               : options->noise(options->noise_context, options->scenario,
                                ledger->events.kept[event].name, event == ledger->events.lead);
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

static void judge_total(const cgd_ledger *ledger, const cgd_limit *limit, cgd_verdict *verdict)
{
    cgd_total_figures(ledger, verdict->event, &verdict->figures);
    cgd_figures moved = verdict->figures;

    if (limit->scope == CGD_SCOPE_DROP) {
        moved.cost[CGD_BASE] = -moved.cost[CGD_BASE];
        moved.cost[CGD_CAND] = -moved.cost[CGD_CAND];
    }
    verdict->outcome = judge_growth(limit, &moved);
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
        cgd_proven_bounds(&rows->doubt, ledger, &rows->renames, verdict->row.handle,
                          &verdict->figures);
        verdict->outcome = judge_growth(limit, &verdict->figures);
        if (verdict->outcome != CGD_PASSED) {
            cgd_bucket_figures(ledger, cgd_bucket_at(ledger, verdict->row.handle), verdict->event,
                               CGD_KNOWN_PIECES, &verdict->figures);
            verdict->has_row = true;
            verdict->cursor[GIVEN]++;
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
    verdict->outcome = is_unbounded || passes(limit, most, 0) ? CGD_UNDECIDED : CGD_PASSED;
    return is_unbounded || most != 0 || verdict->cursor[GIVEN] == 0;
}

static size_t event_of(const cgd_ledger *ledger, const cgd_limit *limit)
{
    return limit->event.length > 0 ? cgd_events_find(&ledger->events, limit->event)
                                   : ledger->events.lead;
}

static bool fell_to_zero(const cgd_ledger *ledger, size_t event, cgd_verdict *verdict)
{
    verdict->event = event;
    cgd_total_figures(ledger, event, &verdict->figures);
    return verdict->figures.cost[CGD_BASE] != 0 && verdict->figures.cost[CGD_CAND] == 0;
}

static bool judge_missing(const cgd_ledger *ledger, cgd_verdict *verdict)
{
    if (!cgd_has_limits(ledger->options) || ledger->options->allow_missing || ledger->is_diff) {
        return false;
    }
    bool missing =
        fell_to_zero(ledger, ledger->events.lead, verdict) || !ledger->sources[CGD_CAND].has_costs;

    for (cgd_limit limit = {0}; !missing && cgd_next_limit(ledger->options, &limit);) {
        missing = fell_to_zero(ledger, event_of(ledger, &limit), verdict);
    }
    verdict->scope = CGD_SCOPE_MISSING;
    verdict->outcome = CGD_EXCEEDED;
    verdict->limit = cgd_span_of("0");
    return missing;
}

bool cgd_gate_next(cgd_rows *rows, cgd_verdict *verdict)
{
    const cgd_ledger *const ledger = rows->ledger;
    cgd_limit limit = {.next = verdict->cursor[LIMIT]};

    verdict->has_row = false;
    if (limit.next == DONE) {
        return false;
    }
    while (cgd_next_limit(ledger->options, &limit)) {
        bool is_given = true;

        verdict->scope = limit.scope;
        verdict->event = event_of(ledger, &limit);
        verdict->limit = limit.text;
        verdict->noise = 0;
        if (limit.is_noise) {
            limit.share = verdict->noise = noise_of(ledger, verdict->event);
        }
        if (limit.scope != CGD_SCOPE_FUNCTION) {
            judge_total(ledger, &limit, verdict);
        } else if (judge_rows(rows, &limit, verdict)) {
            verdict->cursor[LIMIT] = limit.next - 1;
            return true;
        } else {
            is_given = judge_rowless(rows, &limit, verdict);
        }
        verdict->cursor[LIMIT] = limit.next;
        verdict->cursor[ROW] = verdict->cursor[GIVEN] = 0;
        if (is_given) {
            return true;
        }
    }
    verdict->cursor[LIMIT] = DONE;
    return judge_missing(ledger, verdict);
}

static void apply_limits(cgd_rows *rows, cgd_summary *summary)
{
    cgd_ledger *const ledger = rows->ledger;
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
    for (cgd_verdict verdict = {0}; cgd_gate_next(rows, &verdict);) {
        summary->outcome = verdict.outcome > summary->outcome ? verdict.outcome : summary->outcome;
    }
    if (ledger->options->exact && summary->outcome == CGD_UNDECIDED) {
        cgd_fail(ledger->fault, CGD_INEXACT,
                 "a limit is undecided; raise --memory, give the raw profiles, or drop --exact");
    }
}

void cgd_judge(cgd_rows *rows, cgd_summary *summary)
{
    cgd_figures total;

    cgd_total_figures(rows->ledger, summary->lead_event, &total);
    summary->noise = noise_of(rows->ledger, summary->lead_event);
    summary->significant =
        total.delta != 0 && cgd_compare_share(cgd_magnitude(total.delta), summary->noise,
                                              cgd_magnitude(total.cost[CGD_BASE])) >= 0;
    if (CGD_WITH_LIMITS && cgd_has_limits(summary->options)) {
        apply_limits(rows, summary);
    }
}
