/* Names are other people's text. These write one so that it stays text where it lands. */
#ifndef CGD_BASE_ESCAPE_H
#define CGD_BASE_ESCAPE_H

#include "cgdelta.h"

/* For a terminal. Controls, bytes that are not UTF-8, characters that reorder or break a line, and
 * the first byte of what a CI runner would obey become \xNN. */
void cgd_put_safe(const cgd_sink *sink, cgd_span text);

/* Inside a JSON string. */
void cgd_put_json_text(const cgd_sink *sink, cgd_span text);

typedef struct {
    char byte;
    char text[7]; /* NUL-terminated */
} cgd_swap;

/* A sink that replaces some bytes on their way, for text that cgd_put_safe has been over. It drops
 * the marks that it has no swap for. */
typedef struct {
    cgd_sink sink; /* write to this */
    const cgd_sink *next;
    const cgd_swap *swaps; /* the last is all zero */
} cgd_escaper;

const cgd_sink *cgd_escaper_begin(cgd_escaper *escaper, const cgd_sink *next,
                                  const cgd_swap *swaps);

const cgd_sink *cgd_escape_xml(cgd_escaper *escaper, const cgd_sink *next);
const cgd_sink *cgd_escape_json(cgd_escaper *escaper, const cgd_sink *next);

#endif
