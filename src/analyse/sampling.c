#include "analyse/sampling.h"

#include "base/arith.h"

/* The scale and the scatter come from this many of the rows with most samples, and the drift from
 * the first few of those. */
#define TYPICAL_ROWS 48U
#define COSTLY_ROWS 16U
#define FEWEST_SAMPLES 16U

/* A margin is this many standard deviations, and a few samples more for the rows that have few. */
#define DEVIATIONS 5U
#define SPARE_SAMPLES 4U

/* A normal deviation's upper quartile in size is 1.15 standard deviations. */
#define QUARTILE_SIZE 1150000U

typedef struct {
    const cgd_ledger *ledger;
    cgd_sampling *sampling;
    uint32_t handles[TYPICAL_ROWS]; /* most samples first */
    uint64_t values[TYPICAL_ROWS];
    size_t count;
} sample_survey;

typedef enum { BY_RATIO, BY_SCATTER, BY_DRIFT } sample_measure;

static uint64_t square_root(uint64_t value)
{
    uint64_t root = 0;

    for (uint64_t bit = UINT64_C(1) << 31; bit != 0; bit >>= 1) {
        root |= (root | bit) * (root | bit) <= value ? bit : 0;
    }
    return root;
}

static uint64_t scaled_cost(const cgd_sampling *sampling, int64_t cost)
{
    const uint64_t scaled = cgd_scale(cgd_magnitude(cost), CGD_UNIT, sampling->scale);

    return scaled < INT64_MAX / 2 ? scaled : INT64_MAX / 2;
}

int64_t cgd_scaled_delta(const cgd_sampling *sampling, const cgd_figures *figures)
{
    return (int64_t)scaled_cost(sampling, figures->cost[CGD_CAND]) - figures->cost[CGD_BASE];
}

static uint64_t samples_in(const cgd_sampling *sampling, const int64_t *cost)
{
    return cgd_scale(cgd_magnitude(cost[CGD_BASE]), 1, sampling->period[CGD_BASE]) +
           cgd_scale(cgd_magnitude(cost[CGD_CAND]), 1, sampling->period[CGD_CAND]);
}

/* In thousandths: what one sample adds to a scaled delta, on one side. */
static uint64_t step_of(const cgd_sampling *sampling, size_t side)
{
    return cgd_scale(sampling->period[side], UINT64_C(1000) * CGD_UNIT,
                     side == CGD_BASE ? CGD_UNIT : sampling->scale);
}

/* In thousandths. If nothing changed, each of a row's n samples fell on a side by chance, so its
 * scaled delta has a variance of n times the product of the two steps. */
static uint64_t deviation_of(const cgd_sampling *sampling, const int64_t *cost)
{
    return cgd_scale(sampling->mean_step,
                     square_root(cgd_scale(samples_in(sampling, cost), 256, 1)), 16);
}

static uint64_t mean_cost(const cgd_sampling *sampling, const int64_t *cost)
{
    return (cgd_magnitude(cost[CGD_BASE]) + scaled_cost(sampling, cost[CGD_CAND])) / 2;
}

uint64_t cgd_margin_of(const cgd_sampling *sampling, const cgd_figures *figures)
{
    const uint64_t by_count = cgd_scale(deviation_of(sampling, figures->cost), sampling->scatter,
                                        UINT64_C(1000) * CGD_UNIT / DEVIATIONS);
    const uint64_t by_drift =
        cgd_scale(mean_cost(sampling, figures->cost), sampling->drift, CGD_UNIT / DEVIATIONS);
    const uint64_t spare =
        cgd_scale(step_of(sampling, sampling->scale < CGD_UNIT), SPARE_SAMPLES, 1000);
    const uint64_t margin = by_count > by_drift ? by_count : by_drift;

    return (margin | spare) < INT64_MAX / 4 ? margin + spare : INT64_MAX / 2;
}

bool cgd_passes_margin(const cgd_sampling *sampling, const cgd_figures *figures)
{
    const int64_t delta = cgd_scaled_delta(sampling, figures);
    const uint64_t slack = delta > 0 ? (uint64_t)figures->slack[CGD_BASE]
                                     : scaled_cost(sampling, figures->slack[CGD_CAND]);

    return cgd_magnitude(delta) > cgd_margin_of(sampling, figures) + slack;
}

void cgd_scale_bounds(const cgd_sampling *sampling, bool is_lead, cgd_figures *bounds)
{
    /* The margin is wide because it picks a row among many. Once picked, half of it will do. */
    const int64_t margin =
        is_lead ? (int64_t)(cgd_margin_of(sampling, bounds) >> cgd_passes_margin(sampling, bounds))
                : INT64_MAX / 2;
    const int64_t slack = (int64_t)scaled_cost(sampling, bounds->slack[CGD_CAND]);

    bounds->cost[CGD_CAND] = (int64_t)scaled_cost(sampling, bounds->cost[CGD_CAND]) - margin;
    bounds->slack[CGD_CAND] = 0;
    cgd_widen(bounds, CGD_CAND, 2 * margin);
    cgd_widen(bounds, CGD_CAND, slack);
}

static const int64_t *lead_costs(const cgd_ledger *ledger, cgd_record *bucket)
{
    return cgd_costs(bucket) + 2 * ledger->events.lead;
}

static uint64_t common_divisor(uint64_t left, uint64_t right)
{
    while (right != 0) {
        const uint64_t rest = left - cgd_scale(left, 1, right) * right;

        left = right;
        right = rest;
    }
    return left;
}

/* Where the input does not count its samples, one is the largest cost that divides every row's. */
static uint64_t period_of(const cgd_ledger *ledger, size_t side)
{
    const cgd_table *const table = &ledger->ladder.table;
    const uint64_t samples = ledger->sources[side].samples;
    uint64_t period =
        samples == 0
            ? 0
            : cgd_scale(cgd_magnitude(ledger->events.kept[ledger->events.lead].sides[side].total),
                        1, samples);

    for (cgd_record *record = NULL;
         samples == 0 && period != 1 && (record = cgd_table_next(table, record)) != NULL;) {
        if ((record->key & CGD_KEY_BITS) == 0) {
            period = common_divisor(cgd_magnitude(lead_costs(ledger, record)[side]), period);
        }
    }
    return period > 0 ? period : 1;
}

/* Keeps the largest values, in order, each with its handle. */
static void insert_value(sample_survey *survey, size_t count, uint64_t value, uint32_t handle)
{
    size_t at = count;

    for (; at > 0 && survey->values[at - 1] < value; at--) {
        if (at < TYPICAL_ROWS) {
            survey->values[at] = survey->values[at - 1];
            survey->handles[at] = handle != 0 ? survey->handles[at - 1] : survey->handles[at];
        }
    }
    if (at < TYPICAL_ROWS) {
        survey->values[at] = value;
        survey->handles[at] = handle != 0 ? handle : survey->handles[at];
    }
}

static void choose_typical(sample_survey *survey)
{
    const cgd_table *const table = &survey->ledger->ladder.table;

    for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        if ((record->key & CGD_KEY_BITS) != 0) {
            continue;
        }
        const int64_t *const cost = lead_costs(survey->ledger, record);
        const uint64_t samples =
            cost[CGD_BASE] > 0 && cost[CGD_CAND] > 0 ? samples_in(survey->sampling, cost) : 0;

        if (samples >= FEWEST_SAMPLES) {
            insert_value(survey, survey->count, samples, cgd_table_handle(table, record));
            survey->count += survey->count < TYPICAL_ROWS;
        }
    }
}

/* Measures the first rows; half a deviation of their counts is no drift. Gives the value that
 * `fourths` of them are above. */
static uint64_t quantile_of(sample_survey *survey, size_t count, sample_measure measure,
                            size_t fourths)
{
    const cgd_sampling *const sampling = survey->sampling;

    for (size_t at = 0; at < count; at++) {
        const int64_t *const cost =
            lead_costs(survey->ledger, cgd_bucket_at(survey->ledger, survey->handles[at]));
        const uint64_t stray =
            cgd_magnitude((int64_t)scaled_cost(sampling, cost[CGD_CAND]) - cost[CGD_BASE]);
        const uint64_t by_count = cgd_scale(deviation_of(sampling, cost), 1, 2000);

        insert_value(survey, at,
                     measure == BY_RATIO
                         ? cgd_scale((uint64_t)cost[CGD_CAND], CGD_UNIT, (uint64_t)cost[CGD_BASE])
                     : measure == BY_SCATTER
                         ? cgd_scale(stray, UINT64_C(1000) * CGD_UNIT, deviation_of(sampling, cost))
                         : cgd_scale(stray > by_count ? stray - by_count : 0, CGD_UNIT,
                                     mean_cost(sampling, cost)),
                     0);
    }
    /* The row that is being judged must not widen its own margin, so the largest never counts. */
    return survey->values[cgd_smaller(cgd_larger(count * fourths / 4, fourths < 2), count - 1)];
}

static void set_scale(cgd_sampling *sampling, uint64_t scale)
{
    sampling->scale = scale == 0 ? 1 : scale < UINT64_C(1) << 50 ? scale : UINT64_C(1) << 50;
    sampling->mean_step =
        square_root(step_of(sampling, CGD_BASE)) * square_root(step_of(sampling, CGD_CAND));
}

/* The median is rough, so the rows that agree with it are pooled for a finer one. */
static void refine_scale(const sample_survey *survey)
{
    uint64_t sums[2] = {0, 0};

    for (size_t at = 0; at < survey->count; at++) {
        const int64_t *const cost =
            lead_costs(survey->ledger, cgd_bucket_at(survey->ledger, survey->handles[at]));
        cgd_figures figures;

        cgd_set_exact(&figures, cost[CGD_BASE], cost[CGD_CAND]);
        if (cgd_magnitude(cgd_scaled_delta(survey->sampling, &figures)) <=
            cgd_margin_of(survey->sampling, &figures) / 2) {
            sums[CGD_BASE] += (uint64_t)cost[CGD_BASE];
            sums[CGD_CAND] += (uint64_t)cost[CGD_CAND];
        }
    }
    if (sums[CGD_BASE] > 0) {
        set_scale(survey->sampling, cgd_scale(sums[CGD_CAND], CGD_UNIT, sums[CGD_BASE]));
    }
}

static void measure_noise(sample_survey *survey)
{
    cgd_sampling *const sampling = survey->sampling;
    const uint64_t scatter =
        cgd_scale(quantile_of(survey, survey->count, BY_SCATTER, 1), CGD_UNIT, QUARTILE_SIZE);

    sampling->scatter = scatter > CGD_UNIT ? scatter : CGD_UNIT;
    sampling->drift =
        cgd_scale(quantile_of(survey, cgd_smaller(survey->count, COSTLY_ROWS), BY_DRIFT, 1),
                  CGD_UNIT, QUARTILE_SIZE);
}

void cgd_weigh_samples(cgd_sampling *sampling, const cgd_ledger *ledger)
{
    const cgd_books *const books = ledger->events.kept[ledger->events.lead].sides;
    sample_survey survey = {.ledger = ledger, .sampling = sampling};

    sampling->drift = 0;
    sampling->period[CGD_BASE] = period_of(ledger, CGD_BASE);
    sampling->period[CGD_CAND] = period_of(ledger, CGD_CAND);
    sampling->scatter = CGD_UNIT;
    set_scale(sampling, books[CGD_BASE].total == 0 || books[CGD_CAND].total == 0
                            ? CGD_UNIT
                            : cgd_scale((uint64_t)books[CGD_CAND].total, CGD_UNIT,
                                        (uint64_t)books[CGD_BASE].total));
    choose_typical(&survey);
    if (survey.count > 0) {
        set_scale(sampling, quantile_of(&survey, survey.count, BY_RATIO, 2));
        measure_noise(&survey);
        refine_scale(&survey);
        measure_noise(&survey);
    }
}
