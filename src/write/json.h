/* The report for programs. docs/output.md lists its fields. */
#ifndef CGD_WRITE_JSON_H
#define CGD_WRITE_JSON_H

#include "write/formats.h"

/* An object's members, without its braces, for a suite to put among its own. */
void cgd_put_json_members(cgd *d, const cgd_style *style, const cgd_sink *sink);

/* A string in quotes, or null for NULL text. */
void cgd_put_json_string(const cgd_sink *sink, cgd_span text);

#endif
