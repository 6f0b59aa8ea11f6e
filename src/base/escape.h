/* Names are other people's text. These write one so that it stays text where it lands. */
#ifndef CGD_BASE_ESCAPE_H
#define CGD_BASE_ESCAPE_H

#include "cgdelta.h"

/* For a terminal. Controls, bytes that are not UTF-8, characters that reorder or break a line, and
 * the first byte of what a CI runner would obey become \xNN. */
void cgd_put_safe(const cgd_sink *sink, cgd_span text);

/* Inside a JSON string. */
void cgd_put_json_text(const cgd_sink *sink, cgd_span text);

/* A sink that replaces some ASCII bytes on their way, for text that cgd_put_safe has been over. */
typedef struct {
    cgd_sink sink; /* write to this */
    const cgd_sink *next;
    const char *bytes;
    const char *replacements; /* a word list, in the order of `bytes`, with '!' standing for '|' */
} cgd_escaper;

const cgd_sink *cgd_escape_xml(cgd_escaper *escaper, const cgd_sink *next);
const cgd_sink *cgd_escape_table_cell(cgd_escaper *escaper, const cgd_sink *next);
const cgd_sink *cgd_escape_csv(cgd_escaper *escaper, const cgd_sink *next);

#endif
