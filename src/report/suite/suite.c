#include "report/suite/suite.h"

#include "analyse/result.h"
#include "base/arith.h"
#include "base/mem.h"
#include "base/put.h"
#include "base/sort.h"
#include "base/span.h"
#include "report/phrases.h"

#define NOTHING_COMPARED "Nothing was compared"
#define NO_TWO_SIDES "no scenario has both a base and a candidate"
#define WIDEST_TOP_NAME 48U

void cgd_put_top_change(const cgd_sink *sink, cgd *d)
{
    cgd_figures figures = {{0}, {0}, 0};
    cgd_meter meter;
    cgd_cause cause;

    cgd_shorten_names(d, true, 1);
    if (cgd_result(d)->causes_differ && cgd_cause_at(d, 0, &cause)) {
        cgd_share share;

        cgd_cause_share(d, &cause, cgd_result(d)->lead_event, &share);
        figures.delta = share.delta;
    } else if (cgd_row_at(d, 0, &cause.row)) {
        cgd_row_figures(d, &cause.row, cgd_result(d)->lead_event, &figures);
    }
    if (figures.delta != 0) {
        cgd_put_delta(sink, &figures);
        cgd_put(sink, " ");
        cgd_put_row_name(cgd_meter_begin(&meter, NULL), &cause.row);
        cgd_put_row_name(cgd_meter_fit(&meter, sink, WIDEST_TOP_NAME), &cause.row);
    }
}

cgd_ratio cgd_relative_change(const cgd_scenario *scenario)
{
    const uint64_t size = cgd_magnitude(cgd_scenario_delta(scenario));

    return size == 0 ? 0 : cgd_scale(size, CGD_WHOLE, cgd_magnitude(scenario->cost[CGD_BASE]));
}

void cgd_scenario_take(cgd_scenario *scenario, const cgd *d)
{
    const cgd_summary *const summary = cgd_result(d);
    const cgd_span event = cgd_event_name(d, summary->lead_event);
    cgd_figures total;

    cgd_gated_total(d, summary->lead_event, &total);
    memcpy(scenario->cost, total.cost, sizeof scenario->cost);
    memcpy(scenario->event, event.text, cgd_smaller(event.length, sizeof scenario->event - 1));
    if (scenario->kind == CGD_COMPARED && total.delta != 0) {
        scenario->change = cgd_relative_change(scenario);
        scenario->noise = summary->noise;
        scenario->shows_noise = true;
        scenario->significant = summary->significant;
    }
    scenario->outcome = (uint8_t)summary->outcome;
}

void cgd_scenario_figures(const cgd_scenario *scenario, cgd_figures *figures)
{
    memset(figures, 0, sizeof *figures);
    memcpy(figures->cost, scenario->cost, sizeof figures->cost);
    figures->delta = cgd_scenario_delta(scenario);
}

void cgd_put_scenario_growth(const cgd_sink *sink, const cgd_scenario *scenario)
{
    cgd_figures total;

    if (scenario->kind == CGD_COMPARED) {
        cgd_scenario_figures(scenario, &total);
        cgd_put_growth(sink, &total);
    }
}

bool cgd_is_trouble(const cgd_scenario *scenario)
{
    return scenario->kind == CGD_UNREADABLE || scenario->outcome == CGD_EXCEEDED;
}

bool cgd_is_notable(const cgd_scenario *scenario)
{
    return scenario->significant || scenario->kind != CGD_COMPARED ||
           scenario->outcome != CGD_PASSED;
}

const char *cgd_scenario_word(const cgd_scenario *scenario)
{
    if (cgd_is_trouble(scenario)) {
        return scenario->kind == CGD_UNREADABLE ? "ERROR" : "FAILED";
    }
    if (scenario->kind != CGD_COMPARED) {
        return scenario->kind == CGD_ONLY_BASE ? "gone" : "new";
    }
    if (scenario->significant && scenario->cost[CGD_CAND] == scenario->cost[CGD_BASE]) {
        return "moved"; /* a step whose scenarios cancel */
    }
    if (scenario->significant) {
        return scenario->cost[CGD_CAND] > scenario->cost[CGD_BASE] ? "more" : "less";
    }
    return scenario->cost[CGD_CAND] == scenario->cost[CGD_BASE] ? "same" : "noise";
}

typedef struct {
    const cgd_scenario *scenarios;
    cgd_ranking ranking;
} ranker;

static uint32_t rank_of(const cgd_scenario *scenario, cgd_ranking ranking)
{
    if (ranking == CGD_TROUBLE_FIRST && cgd_is_trouble(scenario)) {
        return 0;
    }
    return scenario->significant ? 1 : cgd_is_notable(scenario) ? 2 : 3;
}

static bool precedes(const void *context, uint32_t left, uint32_t right)
{
    const ranker *const by = context;
    const cgd_scenario *const first = &by->scenarios[left];
    const cgd_scenario *const second = &by->scenarios[right];

    if (rank_of(first, by->ranking) != rank_of(second, by->ranking)) {
        return rank_of(first, by->ranking) < rank_of(second, by->ranking);
    }
    return first->change != second->change ? first->change > second->change : left < right;
}

void cgd_suite_rank(const cgd_suite *suite, cgd_ranking ranking)
{
    const ranker by = {suite->scenarios, ranking};
    const cgd_heap heap = {suite->order, suite->count, precedes, &by};

    for (size_t at = 0; at < suite->count; at++) {
        suite->order[at] = (uint32_t)at;
    }
    if (ranking != CGD_AS_GIVEN) {
        cgd_sort(&heap);
    }
}

void cgd_put_tally(const cgd_sink *sink, const cgd_suite *suite)
{
    size_t counts[7] = {0};

    for (size_t at = 0; at < suite->count; at++) {
        const cgd_scenario *const scenario = &suite->scenarios[at];

        counts[0] += scenario->significant;
        counts[1] += scenario->outcome == CGD_EXCEEDED;
        counts[2] += scenario->outcome == CGD_UNDECIDED;
        counts[3] += scenario->kind == CGD_UNREADABLE;
        counts[4] += scenario->kind == CGD_ONLY_BASE;
        counts[cgd_is_series(suite) ? 6 : 5] += scenario->kind == CGD_ONLY_CAND;
    }
    cgd_put(sink, cgd_compared_nothing(suite) ? NOTHING_COMPARED ". " : "");
    cgd_put_count(sink, suite->count, cgd_suite_noun(suite, false));
    for (size_t at = 0; at < CGD_COUNT(counts); at++) {
        if (at == 0 || counts[at] > 0) {
            cgd_put(sink, at == 0 ? ": " : ", ");
            cgd_put_figure(sink, (int64_t)counts[at]);
            cgd_put_span(
                sink,
                cgd_word_at(" changed significantly| failed a limit| undecided| unreadable|"
                            " only in the base| only in the candidate| with nothing to compare|",
                            at));
        }
    }
}

void cgd_put_absence(const cgd_sink *sink, const cgd_suite *suite, const cgd_scenario *scenario)
{
    const bool fails = scenario->outcome == CGD_EXCEEDED;

    if (cgd_is_series(suite)) {
        cgd_put(sink, NO_TWO_SIDES);
    } else if (scenario->kind == CGD_ONLY_BASE) {
        cgd_put(sink, "only in the base");
        cgd_put(sink, fails ? ", so nothing was measured (--allow-missing permits that)" : "");
    } else {
        cgd_put(sink, "only in the candidate");
        cgd_put(sink, fails ? ", and --require-base asks for a base" : "");
    }
}

void cgd_put_suffixes(const cgd_sink *sink, const cgd_suite *suite,
                      void (*put_name)(const cgd_sink *sink, cgd_span text))
{
    for (size_t at = 0; at < suite->suffix_count; at++) {
        cgd_put(sink, at == 0 ? "; the suffixes found are " : ", ");
        put_name(sink, suite->suffixes[at]);
    }
}

size_t cgd_suite_note_count(const cgd_suite *suite)
{
    return (size_t)cgd_compared_nothing(suite) + (suite->skipped > 0) +
           (suite->idle_glob.length > 0);
}

void cgd_put_suite_note(const cgd_sink *sink, const cgd_suite *suite, size_t index,
                        void (*put_name)(const cgd_sink *sink, cgd_span text))
{
    if (cgd_compared_nothing(suite) && index-- == 0) {
        cgd_put(sink, NOTHING_COMPARED ", as ");
        cgd_put(sink, NO_TWO_SIDES);
        cgd_put_suffixes(sink, suite, put_name);
    } else if (suite->skipped > 0 && index == 0) {
        cgd_put(sink, "skipped ");
        cgd_put_count(sink, suite->skipped, "file");
        cgd_put(sink, " with no profile, such as ");
        put_name(sink, cgd_span_of(suite->first_skipped));
    } else {
        cgd_put(sink, "no scenario matches the limit for ");
        put_name(sink, suite->idle_glob);
    }
}
