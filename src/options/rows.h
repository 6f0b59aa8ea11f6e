/* What the options say of the rows. */
#ifndef CGD_OPTIONS_ROWS_H
#define CGD_OPTIONS_ROWS_H

#include "cgdelta.h"
#include "config.h"

/* Whether rows hold the costs of calls, which overlap, so that they do not sum to the total. */
static inline bool cgd_rows_overlap(const cgd_options *options)
{
    return CGD_WITH_QUERIES && (options->inclusive || options->callers != NULL);
}

/* Whether each function has a bucket with its figures. */
static inline bool cgd_rows_are_functions(const cgd_options *options)
{
    return options->by == CGD_BY_FUNCTION;
}

static inline bool cgd_is_gated(const cgd_options *options)
{
    return CGD_WITH_CAUSES && (options->focus != NULL || options->ignore != NULL);
}

static inline bool cgd_wants_lines(const cgd_options *options)
{
    return CGD_WITH_LINES && options->lines;
}

static inline bool cgd_pairs_with_calls(const cgd_options *options)
{
    return CGD_WITH_CAUSES && options->causes && options->by == CGD_BY_FUNCTION;
}

static inline bool cgd_wants_causes(const cgd_options *options)
{
    return cgd_pairs_with_calls(options) && !cgd_wants_lines(options);
}

static inline bool cgd_wants_flame(const cgd_options *options)
{
    return CGD_WITH_FLAME && options->flame && options->by == CGD_BY_FUNCTION &&
           !cgd_rows_overlap(options) && !options->snapshot && !cgd_wants_lines(options);
}

static inline bool cgd_needs_cycles(const cgd_options *options)
{
    return cgd_rows_overlap(options) || (CGD_WITH_CAUSES && options->limit_cause.count > 0) ||
           cgd_wants_flame(options);
}

static inline bool cgd_needs_graph(const cgd_options *options)
{
    return cgd_rows_overlap(options) || cgd_is_gated(options) || cgd_pairs_with_calls(options) ||
           cgd_wants_flame(options);
}

#endif
