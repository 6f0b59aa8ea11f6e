/* The spelling of limits, "[GLOB:][EVENT=]X", and which of them apply to a scenario. */
#ifndef CGD_BASE_LIMIT_H
#define CGD_BASE_LIMIT_H

#include "base/fault.h"

typedef struct {
    size_t next; /* counting through all scopes' lists */
    cgd_scope scope;
    cgd_span glob;  /* empty for every scenario */
    cgd_span event; /* empty for the lead event */
    cgd_span text;  /* the X */
    bool is_noise;
    bool has_share;
    cgd_ratio share;
    uint64_t amount; /* 0 if none was given, which asks nothing more than growth */
} cgd_limit;

/* Any but a budget, which needs no base. */
static inline bool cgd_has_limits_on_change(const cgd_options *options)
{
    return options->limits[CGD_SCOPE_TOTAL].count + options->limits[CGD_SCOPE_DROP].count +
               options->limits[CGD_SCOPE_FUNCTION].count + options->limits[CGD_SCOPE_CAUSE].count >
           0;
}

static inline bool cgd_has_limits(const cgd_options *options)
{
    return cgd_has_limits_on_change(options) || options->limits[CGD_SCOPE_BUDGET].count > 0;
}

/* A scenario's name without its ".out"; and gungraun's "X/callgrind.X.out" is "X". */
cgd_span cgd_name_for_people(const char *name);

/* Whether a GLOB matches a scenario's name, whole or as people see it. */
bool cgd_glob_names(cgd_span glob, const char *scenario);

/* Refuses any that is misspelt. */
void cgd_check_limits(const cgd_options *options, cgd_fault *fault);

/* Walk all limits, or those that apply to the options' scenario. Start with `next` at 0. */
bool cgd_next_written_limit(const cgd_options *options, cgd_limit *limit);
bool cgd_next_limit(const cgd_options *options, cgd_limit *limit);

#endif
