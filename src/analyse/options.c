#include "analyse/options.h"

#include "base/keys.h"
#include "base/limit.h"
#include "store/define.h"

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
