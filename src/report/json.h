/* The report for programs. docs/output.md lists its fields. */
#ifndef CGD_REPORT_JSON_H
#define CGD_REPORT_JSON_H

#include "report/formats.h"

/* An object's members, without its braces, for a suite to put among its own. */
void cgd_put_json_members(cgd *d, const cgd_style *style, const cgd_sink *sink);

/* The members "causes" and "causes_hidden", each after a comma. */
void cgd_put_json_causes(cgd *d, const cgd_style *style, const cgd_sink *sink);

/* "name" with the members that go with it; and after a comma, "short". */
void cgd_put_json_names(const cgd_sink *sink, const cgd_row *row);
void cgd_put_json_short(const cgd_sink *sink, const cgd_row *row);

/* One member of an object with a figure for each event, with the braces where they are due. */
void cgd_put_json_figure(const cgd_sink *sink, const cgd *d, size_t event, int64_t figure);

/* A string in quotes, or null for NULL text. */
void cgd_put_json_string(const cgd_sink *sink, cgd_span text);

#endif
