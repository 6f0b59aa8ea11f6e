/* A self-contained bar chart. It has no background, and its colours read on light and
 * dark pages. */
#ifndef CGD_REPORT_SVG_H
#define CGD_REPORT_SVG_H

#include "report/formats.h"

/* The parts, for a suite's chart. Line 0 is the title. */
typedef enum {
    CGD_SVG_TITLE,
    CGD_SVG_NAME,
    CGD_SVG_FIGURE,
    CGD_SVG_REMARK,
    CGD_SVG_LEFT,
    CGD_SVG_RIGHT
} cgd_svg_place;

void cgd_svg_begin(const cgd_sink *sink, size_t lines);
void cgd_svg_open(const cgd_sink *sink, size_t width, size_t height, size_t font_size);

/* Writes `name`, with whatever it has before it, and then ="value". */
void cgd_svg_attribute(const cgd_sink *sink, const char *name, size_t value);

void cgd_svg_end(const cgd_sink *sink);

/* What comes between these two must be escaped. */
void cgd_svg_begin_text(const cgd_sink *sink, size_t line, cgd_svg_place place);
void cgd_svg_end_text(const cgd_sink *sink);

void cgd_svg_name(const cgd_sink *sink, size_t line, const cgd_row *row);
void cgd_svg_bar(const cgd_sink *sink, size_t line, bool grows, uint64_t size, uint64_t largest);

#endif
