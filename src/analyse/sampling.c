#include "analyse/sampling.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/sort.h"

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

/* Fewer rows than this have no typical one. */
#define FEWEST_ROWS 4U

/* Fewer than COSTLY_ROWS can agree by chance, so the drift is taken to be at least this, divided by
 * their number and some more: 12.5% for five rows. That holds false alarms under 1 in 100 even
 * where functions stray by 14%. */
#define FEW_ROWS_DRIFT 1500000U
#define FEW_ROWS_MORE 7U

/* No margin is wider, so that twice one still fits. */
#define WIDEST (INT64_MAX / 2)

typedef enum { BY_SAMPLES, BY_RATIO, BY_SCATTER, BY_DRIFT } sample_measure;

typedef struct {
    const cgd_view *view;
    cgd_sampling *sampling;
    sample_measure measure;
    uint32_t items[TYPICAL_ROWS]; /* most samples first */
    size_t count;
    uint32_t *spare;
} sample_survey;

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

    return scaled < WIDEST ? scaled : WIDEST;
}

int64_t cgd_scaled_delta(const cgd_sampling *sampling, const int64_t *cost)
{
    return (int64_t)scaled_cost(sampling, cost[CGD_CAND]) - cost[CGD_BASE];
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

/* `parts` is 1, or 2 for half of what is owed to noise. */
static uint64_t margin_of(const cgd_sampling *sampling, const int64_t *cost, uint32_t parts)
{
    const uint64_t mean = mean_cost(sampling, cost);
    const uint64_t by_count = cgd_scale(deviation_of(sampling, cost), sampling->scatter,
                                        UINT64_C(1000) * CGD_UNIT / DEVIATIONS);
    const uint64_t by_drift = cgd_scale(mean, sampling->drift, CGD_UNIT / DEVIATIONS);
    const uint64_t by_speed = cgd_scale(mean, sampling->unscaled, CGD_UNIT);
    const uint64_t spare = cgd_scale(
        step_of(sampling, sampling->scale < CGD_UNIT ? CGD_CAND : CGD_BASE), SPARE_SAMPLES, 1000);
    const uint64_t noise = by_count > by_drift ? by_count : by_drift;

    return (noise | spare | by_speed) < WIDEST / 4 ? cgd_scale(noise + spare, 1, parts) + by_speed
                                                   : WIDEST;
}

bool cgd_passes_margin(const cgd_sampling *sampling, const cgd_figures *figures)
{
    const int64_t delta = cgd_scaled_delta(sampling, figures->cost);
    const uint64_t slack = delta > 0 ? (uint64_t)figures->slack[CGD_BASE]
                                     : scaled_cost(sampling, figures->slack[CGD_CAND]);

    return cgd_magnitude(delta) > margin_of(sampling, figures->cost, 1) + slack;
}

void cgd_scale_bounds(const cgd_sampling *sampling, bool is_lead, cgd_figures *bounds)
{
    /* The margin is wide because it picks a row among many. Once picked, half of it will do. */
    const uint32_t parts = cgd_passes_margin(sampling, bounds) ? 2 : 1;
    const int64_t margin = is_lead ? (int64_t)margin_of(sampling, bounds->cost, parts) : WIDEST;
    const int64_t slack = (int64_t)scaled_cost(sampling, bounds->slack[CGD_CAND]);

    bounds->cost[CGD_CAND] = (int64_t)scaled_cost(sampling, bounds->cost[CGD_CAND]) - margin;
    bounds->slack[CGD_CAND] = 0;
    cgd_widen(bounds, CGD_CAND, 2 * margin);
    cgd_widen(bounds, CGD_CAND, slack);
}

/* ---- The survey of the rows ---- */

static const int64_t *lead_costs(const cgd_view *view, uint32_t item)
{
    return cgd_item_at(view, item)->costs + 2 * view->events.lead;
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
static uint64_t period_of(const cgd_view *view, size_t side)
{
    const uint64_t samples = view->sources[side].samples;
    const uint64_t total = cgd_magnitude(cgd_books_of(view, view->events.lead, side)->total);
    uint64_t period = samples > 0 ? cgd_scale(total, 1, samples) : 0;

    for (uint32_t item = 0; samples == 0 && period != 1 && item < cgd_item_count(view); item++) {
        period = common_divisor(cgd_magnitude(lead_costs(view, item)[side]), period);
    }
    return period > 0 ? period : 1;
}

/* Half a deviation of a row's counts is no drift. */
static uint64_t measure_item(const sample_survey *survey, uint32_t item)
{
    const cgd_sampling *const sampling = survey->sampling;
    const int64_t *const cost = lead_costs(survey->view, item);

    if (survey->measure == BY_SAMPLES) {
        return samples_in(sampling, cost);
    }
    if (survey->measure == BY_RATIO) {
        return cgd_scale((uint64_t)cost[CGD_CAND], CGD_UNIT, (uint64_t)cost[CGD_BASE]);
    }
    const uint64_t stray = cgd_magnitude(cgd_scaled_delta(sampling, cost));
    const uint64_t deviation = deviation_of(sampling, cost);
    const uint64_t by_count = cgd_scale(deviation, 1, 2000);

    return survey->measure == BY_SCATTER ? cgd_scale(stray, UINT64_C(1000) * CGD_UNIT, deviation)
                                         : cgd_scale(stray > by_count ? stray - by_count : 0,
                                                     CGD_UNIT, mean_cost(sampling, cost));
}

static bool measures_more(const void *context, uint32_t left, uint32_t right)
{
    const sample_survey *const survey = context;
    const uint64_t first = measure_item(survey, left);
    const uint64_t second = measure_item(survey, right);

    return first != second
               ? first > second
               : cgd_item_at(survey->view, left)->key < cgd_item_at(survey->view, right)->key;
}

static void choose_typical(sample_survey *survey)
{
    cgd_rank_list list = {{survey->spare, 0, measures_more, survey}, 0};

    survey->measure = BY_SAMPLES;
    for (uint32_t item = 0; item < cgd_item_count(survey->view); item++) {
        const int64_t *const cost = lead_costs(survey->view, item);

        if (cost[CGD_BASE] > 0 && cost[CGD_CAND] > 0 &&
            measure_item(survey, item) >= FEWEST_SAMPLES) {
            list.heap.items[list.heap.count++] = item;
        }
    }
    survey->count = cgd_smaller(list.heap.count, TYPICAL_ROWS);
    for (size_t at = 0; at < survey->count; at++) {
        survey->items[at] = cgd_ranked(&list, at);
    }
}

/* Measures the first `count` rows, and gives the value that `above` of them are above. */
static uint64_t quantile_of(sample_survey *survey, size_t count, sample_measure measure,
                            size_t above)
{
    cgd_rank_list list = {{survey->spare, count, measures_more, survey}, 0};

    survey->measure = measure;
    memcpy(survey->spare, survey->items, count * sizeof survey->items[0]);
    return measure_item(survey, cgd_ranked(&list, above));
}

/* The row that is being judged must not widen its own margin, so the largest never counts. */
static uint64_t deviation_among(sample_survey *survey, size_t count, sample_measure measure)
{
    return cgd_scale(quantile_of(survey, count, measure, count / 4), CGD_UNIT, QUARTILE_SIZE);
}

static void measure_noise(sample_survey *survey)
{
    cgd_sampling *const sampling = survey->sampling;
    const uint64_t scatter = deviation_among(survey, survey->count, BY_SCATTER);

    sampling->scatter = scatter > CGD_UNIT ? scatter : CGD_UNIT;
    sampling->drift = deviation_among(survey, cgd_smaller(survey->count, COSTLY_ROWS), BY_DRIFT);
}

static void set_scale(cgd_sampling *sampling, uint64_t scale)
{
    const uint64_t most = UINT64_C(1) << 50;

    sampling->scale = scale < most ? scale + (scale == 0) : most;
    sampling->mean_step =
        square_root(step_of(sampling, CGD_BASE)) * square_root(step_of(sampling, CGD_CAND));
}

/* The median is rough, so the rows that agree with it are pooled for a finer one. Gives the number
 * of samples that the scale rests on. */
static uint64_t refine_scale(const sample_survey *survey)
{
    cgd_sampling *const sampling = survey->sampling;
    int64_t sums[2] = {0, 0};

    for (size_t at = 0; at < survey->count; at++) {
        const int64_t *const cost = lead_costs(survey->view, survey->items[at]);

        if (cgd_magnitude(cgd_scaled_delta(sampling, cost)) <= margin_of(sampling, cost, 2)) {
            sums[CGD_BASE] += cost[CGD_BASE];
            sums[CGD_CAND] += cost[CGD_CAND];
        }
    }
    if (sums[CGD_BASE] > 0) {
        set_scale(sampling,
                  cgd_scale((uint64_t)sums[CGD_CAND], CGD_UNIT, (uint64_t)sums[CGD_BASE]));
    }
    return samples_in(sampling, sums);
}

static void raise_drift(cgd_sampling *sampling, uint64_t drift)
{
    sampling->drift = drift > sampling->drift ? drift : sampling->drift;
}

static void find_scale(sample_survey *survey)
{
    cgd_sampling *const sampling = survey->sampling;

    set_scale(sampling, quantile_of(survey, survey->count, BY_RATIO, survey->count / 2));
    measure_noise(survey);

    const uint64_t pooled = refine_scale(survey);

    measure_noise(survey);
    /* A ratio of two counts, n samples in all, strays by 2 in the root of n and moves each row. */
    raise_drift(sampling, cgd_scale(sampling->scatter, 2, square_root(pooled + 1)));
}

/* How far a row moves if it follows the ratio: its change, as a share of its mean. */
static uint64_t share_of_mean(uint64_t ratio)
{
    ratio = ratio < WIDEST ? ratio : WIDEST;
    return cgd_scale(cgd_magnitude((int64_t)ratio - CGD_UNIT), UINT64_C(2) * CGD_UNIT,
                     ratio + CGD_UNIT);
}

/* Either of two rows may be the middle one. Without any, the totals stand in. */
static void do_without_scale(sample_survey *survey)
{
    const cgd_view *const view = survey->view;
    const cgd_books *const books = view->events.kept[view->events.lead].sides;
    uint64_t *const unscaled = &survey->sampling->unscaled;

    if (survey->count == 0 && books[CGD_BASE].total > 0 && books[CGD_CAND].total > 0) {
        *unscaled = share_of_mean(
            cgd_scale((uint64_t)books[CGD_CAND].total, CGD_UNIT, (uint64_t)books[CGD_BASE].total));
    }
    for (size_t at = 0; at < 2 && survey->count > 0; at++) {
        const uint64_t share =
            share_of_mean(quantile_of(survey, survey->count, BY_RATIO, (survey->count - at) / 2));

        *unscaled = share > *unscaled ? share : *unscaled;
    }
}

void cgd_weigh_samples(cgd_sampling *sampling, const cgd_view *view, uint32_t *spare)
{
    sample_survey survey = {.view = view, .sampling = sampling};

    survey.spare = spare;
    *sampling = (cgd_sampling){.period = {period_of(view, CGD_BASE), period_of(view, CGD_CAND)},
                               .scatter = CGD_UNIT};
    set_scale(sampling, CGD_UNIT);
    choose_typical(&survey);
    sampling->has_scale = survey.count >= FEWEST_ROWS;
    if (sampling->has_scale) {
        find_scale(&survey);
    } else {
        do_without_scale(&survey);
    }
    if (survey.count < COSTLY_ROWS) {
        raise_drift(sampling, cgd_scale(FEW_ROWS_DRIFT, 1, survey.count + FEW_ROWS_MORE));
    }
}
