#ifndef CGD_INPUT_NEWLINE_H
#define CGD_INPUT_NEWLINE_H

#include <stddef.h>

#include "lanes.h"

/* The first line feed, or `end`. */
static inline const char *cgd_find_newline(const char *text, const char *end)
{
    for (; (size_t)(end - text) >= CGD_LANE_COUNT; text += CGD_LANE_COUNT) {
        const cgd_lanes newlines = cgd_lanes_equal(cgd_lanes_load(text), '\n');

        if (cgd_lanes_any(newlines)) {
            return text + cgd_lanes_first(newlines);
        }
    }
    while (text < end && *text != '\n') {
        text++;
    }
    return text;
}

#endif
