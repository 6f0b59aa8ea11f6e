/* The report on one comparison, which is a suite of one. */
#include "report/report.h"
#include "report/writers.h"

/* For its facts, and its findings in words. */
#define PAIR_ROOM 3072U

/* One side alone, with all of its cost in rows and every name whole. */
static bool is_whole_side(const cgd *d)
{
    const cgd_summary *const summary = cgd_result(d);
    bool whole = summary->options->snapshot && summary->whole && !summary->is_diff;

    for (size_t event = 0; event < summary->kept_event_count; event++) {
        cgd_figures unlisted;

        cgd_unlisted(d, event, &unlisted);
        whole = whole && unlisted.cost[CGD_CAND] == 0;
    }
    return whole;
}

bool cgd_can_write(const cgd *d, cgd_format format)
{
    if (cgd_failure(d)->status != CGD_OK || cgd_result(d)->event_count == 0 ||
        !cgd_has_format(format)) {
        return false;
    }
    if (CGD_WITH_CI && cgd_audience_of(format) == CGD_FOR_STORAGE) {
        return is_whole_side(d);
    }
    if (CGD_WITH_CAUSES && format == CGD_FORMAT_FLAME) {
        return cgd_result(d)->has_flame;
    }
    return !CGD_WITH_CI || cgd_audience_of(format) != CGD_FOR_TOTALS || !cgd_result(d)->is_diff;
}

/* These have a form of their own for a pair, which is nothing but its part. */
static bool is_all_in_its_part(cgd_format format)
{
    return format == CGD_FORMAT_TEXT || format == CGD_FORMAT_JSON || format == CGD_FORMAT_SVG ||
           format == CGD_FORMAT_FLAME || !cgd_format_takes(format, CGD_SUITE);
}

static void write_suite_of_one(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    uint64_t room[PAIR_ROOM / sizeof(uint64_t)];
    const char *const name = cgd_result(d)->options->scenario;
    const cgd_run run = {.name = name != NULL ? name : "profile", .d = d};
    const cgd_target target = {*style, sink};
    const cgd_plan plan = {.shape = CGD_PAIR, .targets = &target, .target_count = 1};
    cgd_report *const report = cgd_report_begin(cgd_arena_over(room, sizeof room), &plan, 1);

    report->d = d;
    cgd_pack(&plan, &run, cgd_report_next(report, run.name));
    cgd_report_end(report);
}

bool cgd_write(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    if (!cgd_can_write(d, style->format)) {
        return false;
    }
    if (CGD_WITH_CI && !is_all_in_its_part(style->format)) {
        write_suite_of_one(d, style, sink);
    } else {
        cgd_page page = {.style = style, .d = d, .summary = cgd_result(d)};

        cgd_write_part(sink, &page);
    }
    return true;
}
