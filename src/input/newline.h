#ifndef CGD_INPUT_NEWLINE_H
#define CGD_INPUT_NEWLINE_H

#include "cgdelta.h"
#include "lanes.h"

/* Where the byte first is, or the length. Quick in long text. */
static inline size_t cgd_find_byte(cgd_span text, char byte)
{
    size_t at = 0;

    for (; at + CGD_LANE_COUNT <= text.length; at += CGD_LANE_COUNT) {
        const cgd_lanes found = cgd_lanes_equal(cgd_lanes_load(text.text + at), byte);

        if (cgd_lanes_any(found)) {
            return at + cgd_lanes_first(found);
        }
    }
    while (at < text.length && text.text[at] != byte) {
        at++;
    }
    return at;
}

/* The first line feed, or `end`. */
static inline const char *cgd_find_newline(const char *text, const char *end)
{
    const cgd_span span = {text, (size_t)(end - text)};

    return text + cgd_find_byte(span, '\n');
}

#endif
