#include "report/suite/step.h"

#include "base/arith.h"
#include "base/escape.h"
#include "base/mem.h"
#include "base/put.h"
#include "base/span.h"

static void append_top(void *context, const char *text, size_t length)
{
    cgd_step *const step = context;
    const size_t count = cgd_smaller(length, sizeof step->top - step->top_length);

    memcpy(step->top + step->top_length, text, count);
    step->top_length += count;
}

/* A scenario that matters outranks one that does not, and then the larger change does. */
static void offer_top(cgd_step *step, const cgd_scenario *part, cgd *d, bool is_among_several)
{
    const cgd_sink sink = {append_top, step};
    const uint64_t rank =
        (uint64_t)cgd_is_notable(part) << 63 | cgd_magnitude(cgd_scenario_delta(part)) | 1U;
    cgd_meter meter;

    cgd_put_top_change(cgd_meter_begin(&meter, NULL), d);
    if (rank > step->top_rank && meter.bytes > 0) {
        step->top_rank = rank;
        step->top_length = 0;
        cgd_put_top_change(&sink, d);
        if (is_among_several) {
            cgd_put(&sink, " in ");
            cgd_put_safe(&sink, cgd_span_of(part->name));
        }
    }
}

void cgd_step_add(cgd_step *step, cgd_scenario *sum, const cgd_scenario *part, cgd *d,
                  bool is_among_several)
{
    sum->outcome = part->outcome > sum->outcome ? part->outcome : sum->outcome;
    if (part->kind != CGD_COMPARED) {
        return;
    }
    if (sum->kind != CGD_COMPARED) {
        sum->kind = CGD_COMPARED;
        memcpy(sum->event, part->event, sizeof sum->event);
    }
    /* Counts of different events make no sum. One that would overflow is left short. */
    int64_t base = sum->cost[CGD_BASE];

    if (cgd_is(cgd_span_of(sum->event), part->event) && cgd_add(&base, part->cost[CGD_BASE]) &&
        cgd_add(&sum->cost[CGD_CAND], part->cost[CGD_CAND])) {
        sum->cost[CGD_BASE] = base;
    }
    sum->change = cgd_relative_change(sum);
    sum->significant |= part->significant;
    sum->noise = part->noise;
    sum->shows_noise = part->shows_noise && !is_among_several;
    offer_top(step, part, d, is_among_several);
}

void cgd_put_heading_of(const cgd_sink *sink, const cgd_suite *suite, size_t index)
{
    if (cgd_is_series(suite)) {
        cgd_put_safe(sink, cgd_span_of(suite->steps[index].from));
        cgd_put(sink, " -> ");
    }
    cgd_put_safe(sink, cgd_span_of(suite->scenarios[index].name));
}

static uint64_t size_of(const cgd_scenario *step)
{
    return cgd_magnitude(cgd_scenario_delta(step));
}

size_t cgd_put_step_bar(const cgd_sink *sink, const cgd_suite *series, size_t index)
{
    const cgd_scenario *const step = &series->scenarios[index];
    uint64_t largest = 1;

    for (size_t at = 0; at < series->count; at++) {
        const uint64_t size = size_of(&series->scenarios[at]);

        largest = size > largest ? size : largest;
    }
    const size_t length =
        step->significant && size_of(step) > 0
            ? cgd_larger((size_t)cgd_scale(size_of(step), CGD_BAR_WIDTH, largest), 1)
            : 0;

    cgd_put_repeated(sink, step->cost[CGD_CAND] > step->cost[CGD_BASE] ? '+' : '-', length);
    return length;
}

/* An operand's total is the candidate's of the step to it, or else the base's of the step from it.
 */
static const int64_t *total_at(const cgd_suite *series, size_t point)
{
    const cgd_scenario *const steps = series->scenarios;

    if (point > 0 && steps[point - 1].kind == CGD_COMPARED) {
        return &steps[point - 1].cost[CGD_CAND];
    }
    return point < series->count && steps[point].kind == CGD_COMPARED ? &steps[point].cost[CGD_BASE]
                                                                      : NULL;
}

void cgd_trend_range(const cgd_suite *series, int64_t *range)
{
    range[0] = INT64_MAX;
    range[1] = INT64_MIN;
    for (size_t point = 0; point <= series->count; point++) {
        const int64_t *const total = total_at(series, point);

        range[0] = total != NULL && *total < range[0] ? *total : range[0];
        range[1] = total != NULL && *total > range[1] ? *total : range[1];
    }
}

bool cgd_trend_at(const cgd_suite *series, size_t point, size_t most, size_t *height)
{
    const int64_t *const total = total_at(series, point);
    int64_t range[2];

    if (total == NULL) {
        return false;
    }
    cgd_trend_range(series, range);
    *height = *total == range[0] ? 0
                                 : (size_t)cgd_scale((uint64_t)*total - (uint64_t)range[0], most,
                                                     (uint64_t)range[1] - (uint64_t)range[0]);
    return true;
}
