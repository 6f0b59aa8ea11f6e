/* What is kept of each scenario of a suite once its comparison has made way for the next. */
#ifndef CGD_REPORT_SUITE_SUITE_H
#define CGD_REPORT_SUITE_SUITE_H

#include "cgdelta.h"
#include "config.h"

typedef enum { CGD_COMPARED, CGD_UNREADABLE, CGD_ONLY_BASE, CGD_ONLY_CAND } cgd_scenario_kind;

typedef struct {
    const char *name;
    const char *error; /* if unreadable */
    const char *cause; /* its top one, safe for a terminal; NULL if the rows say as much */
    int64_t cost[2];   /* the lead event's totals */
    cgd_ratio change;  /* their difference, as a share of the base */
    cgd_ratio noise;   /* the threshold that it was judged by */
    bool shows_noise;  /* that threshold decided something */
    char event[22];    /* NUL-terminated, and cut to fit */
    bool significant;
    uint8_t kind;    /* a cgd_scenario_kind */
    uint8_t outcome; /* a cgd_outcome */
} cgd_scenario;

typedef struct cgd_step cgd_step;

typedef struct {
    cgd_scenario *scenarios; /* in order of name */
    uint32_t *order;         /* room for an index for each */
    cgd_step *steps;         /* for a series, one for each scenario; else NULL */
    size_t count;
    size_t compared;
    size_t unreadable;
    size_t skipped; /* files that were not profiles */
    const char *first_skipped;
    cgd_span idle_glob;       /* of a limit that applies to no scenario */
    const cgd_span *suffixes; /* of its files, if nothing was compared */
    size_t suffix_count;
    bool has_limits;
} cgd_suite;

typedef enum { CGD_SIGNIFICANT_FIRST, CGD_TROUBLE_FIRST, CGD_AS_GIVEN } cgd_ranking;

static inline bool cgd_is_series(const cgd_suite *suite)
{
    return CGD_WITH_CI && suite->steps != NULL;
}

static inline int64_t cgd_scenario_delta(const cgd_scenario *scenario)
{
    return scenario->cost[CGD_CAND] - scenario->cost[CGD_BASE];
}

/* What the reports call one of its scenarios, and with `is_further`, one that they leave out. */
static inline const char *cgd_suite_noun(const cgd_suite *suite, bool is_further)
{
    const char *const noun = cgd_is_series(suite) ? "more step" : "more scenario";

    return is_further ? noun : noun + (sizeof "more " - 1);
}

/* Counts a scenario by its kind. */
static inline void cgd_suite_count(cgd_suite *suite, const cgd_scenario *scenario)
{
    suite->compared += scenario->kind == CGD_COMPARED;
    suite->unreadable += scenario->kind == CGD_UNREADABLE;
}

/* Every scenario lacks a side. */
static inline bool cgd_compared_nothing(const cgd_suite *suite)
{
    return suite->compared + suite->unreadable == 0;
}

/* Fills in all but the name and the kind from a finished comparison. */
void cgd_scenario_take(cgd_scenario *scenario, const cgd *d);

/* "+1,200 parse": the top cause of a finished comparison, or else its top row, if it has one. */
void cgd_put_top_change(const cgd_sink *sink, cgd *d);

cgd_ratio cgd_relative_change(const cgd_scenario *scenario);
void cgd_scenario_figures(const cgd_scenario *scenario, cgd_figures *figures);

/* "+631 (+0.03%)", or nothing if it was not compared. */
void cgd_put_scenario_growth(const cgd_sink *sink, const cgd_scenario *scenario);

/* Unreadable, or past a limit. */
bool cgd_is_trouble(const cgd_scenario *scenario);

/* Worth a place in a summary. */
bool cgd_is_notable(const cgd_scenario *scenario);

/* One word for how it went. */
const char *cgd_scenario_word(const cgd_scenario *scenario);

/* Sorts `order`. Within a rank, the larger relative change comes first. */
void cgd_suite_rank(const cgd_suite *suite, cgd_ranking ranking);

/* "12 scenarios: 1 failed, 3 significant", and what follows a scenario's name. */
void cgd_put_tally(const cgd_sink *sink, const cgd_suite *suite);
void cgd_put_absence(const cgd_sink *sink, const cgd_suite *suite, const cgd_scenario *scenario);

/* The suite's own notes. `put_name` writes other people's text. */
void cgd_put_suite_note(const cgd_sink *sink, const cgd_suite *suite, size_t index,
                        void (*put_name)(const cgd_sink *sink, cgd_span text));
void cgd_put_suffixes(const cgd_sink *sink, const cgd_suite *suite,
                      void (*put_name)(const cgd_sink *sink, cgd_span text));
size_t cgd_suite_note_count(const cgd_suite *suite);

#endif
