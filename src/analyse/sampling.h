/* Judges rows that are made of samples.
 *
 * Two runs of one program differ in speed, so the candidate is scaled by the typical function's
 * ratio. What is left of a row's change counts only beyond a margin, which is the larger of two:
 * one from its number of samples, and one from how far the costliest rows, and the scale, stray.
 *
 * A few rows have no typical one. Nothing is scaled then, and a row must stand out whether or not
 * the machine's speed changed as the middle row did. */
#ifndef CGD_ANALYSE_SAMPLING_H
#define CGD_ANALYSE_SAMPLING_H

#include "analyse/figures.h"
#include "config.h"

/* Scales and other factors are in millionths. */
#define CGD_UNIT 1000000U

typedef struct {
    uint64_t scale;     /* the candidate's cost for each unit of the base's */
    uint64_t period[2]; /* by side: the cost of one sample */
    uint64_t mean_step; /* of what a sample adds to a scaled delta, in thousandths */
    uint64_t scatter;   /* how many times wider than counting alone explains; CGD_UNIT at least */
    uint64_t drift;     /* the usual stray of a costly row, as a share of its cost */
    uint64_t unscaled;  /* without a scale: the share of a row's cost that speed may explain */
    bool has_scale;
} cgd_sampling;

static inline bool cgd_is_sampled(const cgd_sampling *sampling)
{
    return CGD_WITH_CAPTURES && sampling != NULL;
}

/* Whether the options or the inputs speak of samples. */
static inline bool cgd_has_samples(const cgd_view *view)
{
    return CGD_WITH_CAPTURES && (view->options->sampled || view->sources[CGD_BASE].samples != 0 ||
                                 view->sources[CGD_CAND].samples != 0);
}

/* Fills in all of the struct. No cost may be negative. `spare` has a number for each item. */
void cgd_weigh_samples(cgd_sampling *sampling, const cgd_view *view, uint32_t *spare);

/* The scaled candidate less the base. `cost` is by side. */
int64_t cgd_scaled_delta(const cgd_sampling *sampling, const int64_t *cost);

/* For figures of the lead event. */
bool cgd_passes_margin(const cgd_sampling *sampling, const cgd_figures *figures);

/* Turns a row's bounds into those of its scaled figures. Only the lead event has a margin, so
 * nothing is proven of another. */
void cgd_scale_bounds(const cgd_sampling *sampling, bool is_lead, cgd_figures *bounds);

#endif
