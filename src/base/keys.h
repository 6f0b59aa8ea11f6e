/* What the options say of the rows. */
#ifndef CGD_BASE_KEYS_H
#define CGD_BASE_KEYS_H

#include "cgdelta.h"
#include "config.h"

/* Whether rows hold the costs of calls, which overlap, so that they do not sum to the total. With
 * --by line, --inclusive is about the lines alone. */
static inline bool cgd_rows_overlap(const cgd_options *options)
{
    return CGD_WITH_CAUSES &&
           ((options->inclusive && options->by != CGD_BY_LINE) || options->callers.count > 0);
}

/* What costs are summed by. Lines are kept beside the functions that they belong to. */
static inline cgd_by cgd_row_kind(const cgd_options *options)
{
    return CGD_WITH_CAUSES && options->by == CGD_BY_LINE ? CGD_BY_FUNCTION : options->by;
}

static inline bool cgd_rows_are_functions(const cgd_options *options)
{
    return cgd_row_kind(options) == CGD_BY_FUNCTION;
}

static inline bool cgd_is_gated(const cgd_options *options)
{
    return CGD_WITH_CAUSES && (options->focus.count > 0 || options->ignore.count > 0);
}

static inline bool cgd_wants_lines(const cgd_options *options)
{
    return CGD_WITH_CAUSES && options->by == CGD_BY_LINE;
}

/* What a pattern follows must not depend on whether causes were asked for. */
static inline bool cgd_pairs_with_calls(const cgd_options *options)
{
    return CGD_WITH_CAUSES && (options->causes || cgd_is_gated(options)) &&
           cgd_rows_are_functions(options);
}

static inline bool cgd_wants_causes(const cgd_options *options)
{
    return CGD_WITH_CAUSES && options->causes && options->by == CGD_BY_FUNCTION;
}

static inline bool cgd_wants_flame(const cgd_options *options)
{
    return CGD_WITH_CAUSES && options->flame && cgd_rows_are_functions(options) &&
           !cgd_rows_overlap(options) && !options->snapshot && !cgd_wants_lines(options);
}

static inline bool cgd_needs_graph(const cgd_options *options)
{
    return cgd_rows_overlap(options) || cgd_is_gated(options) || cgd_pairs_with_calls(options) ||
           cgd_wants_flame(options);
}

#endif
