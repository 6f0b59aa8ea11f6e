#include "options/check.h"

#include "options/define.h"
#include "options/limit.h"
#include "options/rows.h"

static bool has_rules(const cgd_options *options)
{
    return options->mod_funcname.count + options->mod_filename.count > 0;
}

static bool has_queries(const cgd_options *options)
{
    return options->match != NULL || options->callers != NULL || options->inclusive ||
           options->defines.count > 0 || has_rules(options);
}

static bool needs_calls(const cgd_options *options)
{
    return options->causes || options->focus != NULL || options->ignore != NULL;
}

static bool is_built_for(const cgd_options *options)
{
    return (CGD_WITH_CAUSES || !needs_calls(options)) && (CGD_WITH_SAMPLES || !options->sampled) &&
           (CGD_WITH_LINES || !options->lines) && (CGD_WITH_QUERIES || !has_queries(options)) &&
           (CGD_WITH_CI || !options->snapshot) && (CGD_WITH_LIMITS || !cgd_has_limits(options));
}

void cgd_check_options(const cgd_options *options, cgd_fault *fault)
{
    if (!is_built_for(options)) {
        cgd_fail(fault, CGD_TOO_BIG,
                 "this build leaves out an option that was given; use a full one");
    }
    if (CGD_WITH_QUERIES && options->inclusive &&
        (options->by > CGD_BY_FILE_FUNCTION || options->callers != NULL)) {
        cgd_fail(fault, CGD_BAD_OPTION,
                 "--inclusive needs --by function or file-function, and no --callers");
    }
    if (cgd_wants_lines(options) &&
        (options->by != CGD_BY_FUNCTION || cgd_rows_overlap(options) || options->snapshot)) {
        cgd_fail(fault, CGD_BAD_OPTION,
                 "--by line shows own costs of two profiles; drop --inclusive, --callers and "
                 "--snapshot");
    }
    if (CGD_WITH_QUERIES) {
        cgd_check_defines(&options->defines, fault);
    }
    if (CGD_WITH_CI && options->snapshot &&
        (options->by != CGD_BY_FUNCTION || cgd_rows_overlap(options) || cgd_has_limits(options) ||
         cgd_is_gated(options) || options->match != NULL || options->threshold > 0 ||
         has_rules(options))) {
        cgd_fail(fault, CGD_BAD_OPTION,
                 "a snapshot saves every function as written; give limits, rules and filters "
                 "when you compare");
    }
    if (CGD_WITH_LIMITS && options->limit_cause.count > 0 && !cgd_wants_causes(options)) {
        cgd_fail(fault, CGD_BAD_OPTION, "--limit-cause needs causes, and --by function");
    }
    if (CGD_WITH_LIMITS) {
        cgd_check_limits(options, fault);
    }
}
