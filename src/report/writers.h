/* A format's report is its opening, a part for each benchmark, and its ending. A format for people
 * has no opening: its parts are kept, for the ending to place. */
#ifndef CGD_REPORT_WRITERS_H
#define CGD_REPORT_WRITERS_H

#include "report/model.h"

/* Each calls the writer of the style's format. The first starts a part of a format for programs:
 * with the opening, or with what stands between two parts. */
void cgd_write_opening(const cgd_target *target, const cgd_plan *plan, bool is_first);
void cgd_write_part(const cgd_sink *sink, cgd_page *page);
void cgd_write_ending(const cgd_sink *sink, const cgd_report *report, size_t target);

void cgd_open_json(const cgd_sink *sink, const cgd_plan *plan, bool is_first);
void cgd_open_list(const cgd_target *target, bool is_first);

void cgd_text_part(const cgd_sink *sink, cgd_page *page);
void cgd_json_part(const cgd_sink *sink, cgd_page *page);
void cgd_markdown_part(const cgd_sink *sink, cgd_page *page);
void cgd_list_part(const cgd_sink *sink, const cgd_page *page);
void cgd_svg_part(const cgd_sink *sink, cgd_page *page);
void cgd_cachegrind_part(const cgd_sink *sink, cgd_page *page);
void cgd_flame_part(const cgd_sink *sink, const cgd_page *page);

void cgd_end_text(const cgd_sink *sink, const cgd_report *report, size_t target);
void cgd_end_json(const cgd_sink *sink, const cgd_report *report);
void cgd_end_markdown(const cgd_sink *sink, const cgd_report *report, size_t target);
void cgd_end_list(const cgd_sink *sink, cgd_format format);
void cgd_end_svg(const cgd_sink *sink, const cgd_report *report, const cgd_style *style);
void cgd_end_flame(const cgd_sink *sink, const cgd_report *report, size_t target);
void cgd_end_annotations(const cgd_sink *sink, const cgd_report *report, cgd_format format);

#endif
