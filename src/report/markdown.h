/* A pull-request comment or a job summary, in GitHub's Markdown. */
#ifndef CGD_REPORT_MARKDOWN_H
#define CGD_REPORT_MARKDOWN_H

#include "report/formats.h"

/* GitHub takes 65,536 bytes. This leaves room for closing lines, and for a bot's own. */
#define CGD_MARKDOWN_BUDGET 60000U

/* The exceeded limits, the table of rows and the notes. Rows stop at about `budget` bytes. */
void cgd_put_markdown_details(cgd *d, const cgd_style *style, const cgd_sink *sink, size_t budget);

/* Other people's text, as a code span of bounded length. */
void cgd_put_markdown_code(const cgd_sink *sink, cgd_span text);

#endif
