#include "report/trend.h"

#include "base/arith.h"

/* The candidate's of the step to it, or else the base's of the step from it. */
static const int64_t *total_at(const cgd_report *series, size_t point)
{
    const cgd_measured *const steps = series->benchmarks;

    if (point > 0 && steps[point - 1].facts.lead_key != 0) {
        return &steps[point - 1].facts.lead[CGD_CAND];
    }
    return point < series->count && steps[point].facts.lead_key != 0
               ? &steps[point].facts.lead[CGD_BASE]
               : NULL;
}

void cgd_trend_range(const cgd_report *series, int64_t *range)
{
    range[0] = INT64_MAX;
    range[1] = INT64_MIN;
    for (size_t point = 0; point <= series->count; point++) {
        const int64_t *const total = total_at(series, point);

        range[0] = total != NULL && *total < range[0] ? *total : range[0];
        range[1] = total != NULL && *total > range[1] ? *total : range[1];
    }
}

bool cgd_trend_at(const cgd_report *series, size_t point, const int64_t *range, size_t most,
                  size_t *height)
{
    const int64_t *const total = total_at(series, point);

    if (total == NULL) {
        return false;
    }
    *height = *total == range[0] ? 0
                                 : (size_t)cgd_scale((uint64_t)*total - (uint64_t)range[0], most,
                                                     (uint64_t)range[1] - (uint64_t)range[0]);
    return true;
}
