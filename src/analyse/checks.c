#include "analyse/checks.h"

#include "analyse/sampling.h"
#include "base/arith.h"
#include "base/keys.h"
#include "base/limit.h"
#include "base/mem.h"
#include "base/span.h"
#include "store/define.h"

/* ---- Options ---- */

static bool has_rules(const cgd_options *options)
{
    return options->mod_funcname.count + options->mod_filename.count > 0;
}

static bool has_queries(const cgd_options *options)
{
    return options->match.count > 0 || options->callers.count > 0 || options->inclusive ||
           options->defines.count > 0 || has_rules(options);
}

static bool needs_calls(const cgd_options *options)
{
    return options->causes || options->focus.count > 0 || options->ignore.count > 0;
}

static bool is_built_for(const cgd_options *options)
{
    return (CGD_WITH_CAUSES || !needs_calls(options)) && (CGD_WITH_CAPTURES || !options->sampled) &&
           (CGD_WITH_CAUSES || options->by != CGD_BY_LINE) &&
           (CGD_WITH_CAUSES || !has_queries(options)) && (CGD_WITH_CI || !options->snapshot) &&
           (CGD_WITH_LIMITS || !cgd_has_limits(options));
}

void cgd_check_options(const cgd_options *options, cgd_fault *fault)
{
    if (!is_built_for(options)) {
        cgd_fail(fault, CGD_TOO_BIG,
                 "this build leaves out an option that was given; use a full one");
    }
    if (CGD_WITH_CAUSES && options->inclusive &&
        (cgd_row_kind(options) > CGD_BY_FILE_FUNCTION || options->callers.count > 0)) {
        cgd_fail(fault, CGD_BAD_OPTION,
                 "--inclusive needs --by function or file-function, and no --callers");
    }
    if (cgd_wants_lines(options) && (options->callers.count > 0 || options->snapshot)) {
        cgd_fail(fault, CGD_BAD_OPTION,
                 "--by line shows the lines of two profiles; drop --callers and --snapshot");
    }
    if (CGD_WITH_CAUSES) {
        cgd_check_defines(&options->defines, fault);
    }
    if (CGD_WITH_CI && options->snapshot &&
        (options->by != CGD_BY_FUNCTION || cgd_rows_overlap(options) || cgd_has_limits(options) ||
         cgd_is_gated(options) || options->match.count > 0 || options->threshold > 0 ||
         has_rules(options))) {
        cgd_fail(fault, CGD_BAD_OPTION,
                 "a snapshot saves every function as written; give limits, rules and filters "
                 "when you compare");
    }
    if (CGD_WITH_LIMITS && options->limits[CGD_SCOPE_CAUSE].count > 0 &&
        !cgd_wants_causes(options)) {
        cgd_fail(fault, CGD_BAD_OPTION, "--limit-cause needs causes, and --by function");
    }
    if (CGD_WITH_LIMITS) {
        cgd_check_limits(options, fault);
    }
}

/* ---- Sides ---- */

/* What has been asked for that cannot do without calls; NULL if nothing has. */
static const char *user_of_calls(const cgd_view *view, bool has_some)
{
    const cgd_options *const options = view->options;

    if (cgd_rows_overlap(options)) {
        return options->inclusive ? "--inclusive" : "--callers";
    }
    if (options->focus.count > 0) {
        return "--focus";
    }
    /* With no calls it takes out own costs. With one side's, it would take out unlike things. */
    if (options->ignore.count > 0 && has_some) {
        return "--ignore";
    }
    if (options->limits[CGD_SCOPE_CAUSE].count > 0) {
        return "--limit-cause";
    }
    return NULL;
}

static void check_calls(const cgd_view *view, cgd_fault *fault)
{
    const cgd_source *const sources = view->sources;
    const bool base_lacks = sources[CGD_BASE].layouts != 0 && !sources[CGD_BASE].has_calls;
    const bool cand_lacks = !sources[CGD_CAND].has_calls;
    const char *const user = user_of_calls(view, sources[CGD_BASE].has_calls || !cand_lacks);
    cgd_span subjects[] = {cgd_span_of(base_lacks ? "the base has" : "the candidate has"),
                           cgd_span_of(user != NULL ? user : "")};

    for (size_t event = 0; event < view->events.count && subjects[1].length == 0; event++) {
        if (view->events.kept[event].counts_calls) {
            subjects[1] = view->events.kept[event].name;
        }
    }
    if (base_lacks && cand_lacks) {
        subjects[0] = cgd_span_of("the base and the candidate have");
    }
    if ((base_lacks || cand_lacks) && subjects[1].length > 0) {
        cgd_fail_with(fault, CGD_UNSUPPORTED,
                      "% no call data, which % needs; profile with callgrind", subjects);
    }
}

static void check_limits_have_sides(const cgd_view *view, bool is_alone, cgd_fault *fault)
{
    for (cgd_limit limit = {0}; cgd_next_limit(view->options, &limit);) {
        if (is_alone && limit.scope != CGD_SCOPE_BUDGET) {
            cgd_fail(
                fault, CGD_MISMATCH,
                "only one side was found, and a limit needs two; give a base, or use --budget");
        }
        if (view->is_diff && limit.scope == CGD_SCOPE_BUDGET) {
            cgd_fail(fault, CGD_MISMATCH,
                     "a ready-made diff has no total for --budget; give the candidate's profile");
        }
        if (view->is_diff && (limit.has_share || limit.is_noise)) {
            cgd_fail(fault, CGD_MISMATCH,
                     "a ready-made diff has no base to take a percentage of; limit it by a count");
        }
    }
}

static void check_sides(const cgd_view *view, cgd_summary *summary, cgd_fault *fault)
{
    const bool has_base = view->sources[CGD_BASE].layouts != 0;
    const bool takes_no_base =
        (CGD_WITH_VALGRIND && view->is_diff) || (CGD_WITH_CI && view->options->snapshot);

    summary->is_alone = view->options->alone && !has_base && !takes_no_base;
    if (view->sources[CGD_CAND].layouts == 0 || (has_base == takes_no_base && !summary->is_alone)) {
        cgd_fail(fault, CGD_MISMATCH,
                 "only one side was found; give a base and a candidate, or a ready-made diff");
    }
    if (CGD_WITH_LIMITS) {
        check_limits_have_sides(view, summary->is_alone, fault);
    }
    if (CGD_WITH_CAUSES) {
        check_calls(view, fault);
    }
    if (cgd_has_samples(view) && (view->is_diff || view->has_negative)) {
        cgd_fail(
            fault, CGD_UNSUPPORTED,
            "samples are never below 0, and need both sides; give the profiles, or drop --sampled");
    }
    if (cgd_is_gated(view->options) && view->is_diff) {
        cgd_fail(fault, CGD_UNSUPPORTED,
                 "a ready-made diff has no totals to take cost out of; give the profiles");
    }
}

/* Gives whether all cost is in rows. */
static bool check_books(const cgd_view *view, cgd_fault *fault)
{
    bool is_complete = !view->losses.has_folded;

    for (size_t event = 0; event < view->events.count; event++) {
        const cgd_books *const base = cgd_books_of(view, event, CGD_BASE);
        const cgd_books *const cand = cgd_books_of(view, event, CGD_CAND);
        /* No difference between the sides may overflow. The masses bound the rest, but for reports
         * and for rows that overlap. */
        int64_t sums[] = {view->has_negative ? cand->mass : 0, cand->total, cand->omitted};
        const int64_t terms[] = {base->mass, -base->total, -base->omitted};

        for (size_t sum = 0; sum < (CGD_WITH_TEXT + CGD_WITH_CAUSES > 0 ? CGD_COUNT(sums) : 1);
             sum++) {
            if (!cgd_add(&sums[sum], terms[sum])) {
                cgd_fail_overflow(fault);
            }
        }
        is_complete &=
            !CGD_WITH_VALGRIND || (base->lost | cand->lost | base->doubt | cand->doubt) == 0;
    }
    return is_complete;
}

static bool has_doubtful_total(const cgd_view *view)
{
    const cgd_books *const books = view->events.kept[view->events.lead].sides;

    return CGD_WITH_CAPTURES && (books[CGD_BASE].doubt | books[CGD_CAND].doubt) != 0;
}

void cgd_check_view(const cgd_view *view, cgd_summary *summary, cgd_fault *fault)
{
    check_sides(view, summary, fault);
    if (!cgd_ok(fault)) {
        return;
    }
    const bool is_complete = check_books(view, fault);
    const bool is_cut_off = CGD_WITH_TEXT && (cgd_has_note(&view->notes, CGD_NOTE_CUT_OFF) ||
                                              cgd_has_note(&view->notes, CGD_NOTE_DIFF_CUT_OFF));

    summary->gave_up_figures = (view->losses.is_full && !is_complete) || has_doubtful_total(view);
    summary->exact = is_complete && !is_cut_off;
    if (view->has_negative && summary->gave_up_figures) {
        cgd_fail(fault, CGD_TOO_BIG,
                 "negative costs cannot be bounded in this memory; raise --memory");
    }
    if (view->options->exact && !summary->exact) {
        cgd_fail(fault, CGD_INEXACT,
                 CGD_WITH_TEXT && (is_cut_off || !summary->gave_up_figures)
                     ? "a report leaves some cost out; give the raw profiles, or drop --exact"
                     : "only bounds fit in this memory; raise --memory, or drop --exact");
    }
}
