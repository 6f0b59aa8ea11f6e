/* What is kept of each scenario of a suite once its comparison has made way for the next. */
#ifndef CGD_SUITE_SUITE_H
#define CGD_SUITE_SUITE_H

#include "cgdelta.h"

typedef enum { CGD_COMPARED, CGD_UNREADABLE, CGD_ONLY_BASE, CGD_ONLY_CAND } cgd_scenario_kind;

typedef struct {
    const char *name;
    const char *error; /* if unreadable */
    int64_t cost[2];   /* the lead event's totals */
    cgd_ratio change;  /* their difference, as a share of the base */
    char event[22];    /* NUL-terminated, and cut to fit */
    bool significant;
    uint8_t kind;    /* a cgd_scenario_kind */
    uint8_t outcome; /* a cgd_outcome */
} cgd_scenario;

typedef struct {
    cgd_scenario *scenarios; /* in order of name */
    uint32_t *order;         /* room for an index for each */
    size_t count;
    size_t skipped; /* files that were not profiles */
    const char *first_skipped;
    cgd_span idle_glob; /* of a limit that applies to no scenario */
    bool has_limits;
} cgd_suite;

typedef enum { CGD_SIGNIFICANT_FIRST, CGD_TROUBLE_FIRST } cgd_ranking;

/* Fills in all but the name and the kind from a finished comparison. */
void cgd_scenario_take(cgd_scenario *scenario, const cgd *d);

void cgd_scenario_figures(const cgd_scenario *scenario, cgd_figures *figures);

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
void cgd_put_absence(const cgd_sink *sink, const cgd_scenario *scenario);

/* The suite's own notes. `put_name` writes other people's text. */
void cgd_put_suite_note(const cgd_sink *sink, const cgd_suite *suite, size_t index,
                        void (*put_name)(const cgd_sink *sink, cgd_span text));
size_t cgd_suite_note_count(const cgd_suite *suite);

#endif
