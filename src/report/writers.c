/* A writer that a build leaves out is never called, so the linker drops it. */
#include "report/writers.h"

void cgd_write_opening(const cgd_target *target, const cgd_plan *plan, bool is_first)
{
    if (CGD_WITH_JSON && target->style.format == CGD_FORMAT_JSON) {
        cgd_open_json(target->sink, plan, is_first);
    } else {
        cgd_open_list(target, is_first);
    }
}

void cgd_write_part(const cgd_sink *sink, cgd_page *page)
{
    const cgd_format format = page->style->format;

    if (CGD_WITH_TEXT && format == CGD_FORMAT_TEXT) {
        cgd_text_part(sink, page);
    } else if (CGD_WITH_JSON && format == CGD_FORMAT_JSON) {
        cgd_json_part(sink, page);
    } else if (CGD_WITH_CAUSES && format == CGD_FORMAT_FLAME) {
        cgd_flame_part(sink, page);
    } else if (CGD_WITH_CI && format == CGD_FORMAT_MARKDOWN) {
        cgd_markdown_part(sink, page);
    } else if (CGD_WITH_CI && format == CGD_FORMAT_SVG) {
        cgd_svg_part(sink, page);
    } else if (CGD_WITH_CI && format == CGD_FORMAT_CACHEGRIND) {
        cgd_cachegrind_part(sink, page);
    } else if (CGD_WITH_CI && format == CGD_FORMAT_SNAPSHOT) {
        cgd_write_snapshot(page->d, page->style, sink);
    } else if (CGD_WITH_CI && cgd_audience_of(format) != CGD_FOR_PEOPLE) {
        cgd_list_part(sink, page);
    }
}

void cgd_write_ending(const cgd_sink *sink, const cgd_report *report, size_t target)
{
    const cgd_style *const style = &report->plan->targets[target].style;
    const cgd_format format = style->format;

    if (CGD_WITH_TEXT && format == CGD_FORMAT_TEXT) {
        cgd_end_text(sink, report, target);
    } else if (CGD_WITH_JSON && format == CGD_FORMAT_JSON) {
        cgd_end_json(sink, report);
    } else if (CGD_WITH_CAUSES && format == CGD_FORMAT_FLAME) {
        cgd_end_flame(sink, report, target);
    } else if (format == CGD_FORMAT_MARKDOWN) {
        cgd_end_markdown(sink, report, target);
    } else if (format == CGD_FORMAT_SVG) {
        cgd_end_svg(sink, report, style);
    } else if (format == CGD_FORMAT_ANNOTATIONS || format == CGD_FORMAT_CODEQUALITY) {
        cgd_end_annotations(sink, report, format);
    } else {
        cgd_end_list(sink, format);
    }
}
