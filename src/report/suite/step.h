/* A series is kept as a suite whose scenarios are its steps, in their given order. This is what a
 * step has beyond a scenario. */
#ifndef CGD_REPORT_SUITE_STEP_H
#define CGD_REPORT_SUITE_STEP_H

#include "report/suite/suite.h"

struct cgd_step {
    const char *from;  /* it leads to its scenario's name */
    uint64_t top_rank; /* of the comparison that `top` is from; 0 for none */
    size_t top_length;
    char top[248]; /* what changed most, safe for a terminal */
};

/* Adds one of the step's scenarios to `sum`, which starts as CGD_ONLY_CAND. `d` may be NULL unless
 * it was compared. Among several, the top is given with its scenario's name. */
void cgd_step_add(cgd_step *step, cgd_scenario *sum, const cgd_scenario *part, cgd *d,
                  bool is_among_several);

static inline cgd_span cgd_step_top(const cgd_step *step)
{
    const cgd_span top = {step->top, step->top_length};

    return top;
}

/* "v1 -> v2" for a step, and the name for a scenario. Safe for a terminal. */
void cgd_put_heading_of(const cgd_sink *sink, const cgd_suite *suite, size_t index);

/* A run of + or -, of CGD_BAR_WIDTH for the largest change. Gives its length. */
#define CGD_BAR_WIDTH 10U
size_t cgd_put_step_bar(const cgd_sink *sink, const cgd_suite *series, size_t index);

/* The least and the greatest total of the operands. Meaningless if none has one. */
void cgd_trend_range(const cgd_suite *series, int64_t *range);

/* The trend has a point for each operand. Gives its height, from 0 for the least total to `most`
 * for the greatest. False if the operand has no total. */
bool cgd_trend_at(const cgd_suite *series, size_t point, size_t most, size_t *height);

#endif
