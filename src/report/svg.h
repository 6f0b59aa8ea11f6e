/* What the pictures share. They have no background or script, and read on light and dark pages. */
#ifndef CGD_REPORT_SVG_H
#define CGD_REPORT_SVG_H

#include "report/page.h"

/* In pixels. */
#define CGD_SVG_LINE 22U
#define CGD_SVG_MARGIN 8U

/* Begins the root element, which starts thus, and then has its height. */
#define CGD_SVG_START "<svg xmlns=\"http://www.w3.org/2000/svg\" height=\""
void cgd_open_svg(const cgd_sink *sink, size_t width, size_t height, size_t font_size);

/* Begins a line of text at the left margin, in bold if it is the first. */
void cgd_begin_svg_line(const cgd_sink *sink, size_t line);

#endif
