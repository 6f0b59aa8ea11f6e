/* Takes what follows a key such as "fn=" apart in place, in one scan. */
#ifndef CGD_READ_VALGRIND_NAME_LINE_H
#define CGD_READ_VALGRIND_NAME_LINE_H

#include "base/span.h"
#include "input/newline.h"
#include "names/marks.h"
#include "read/valgrind/digits.h"
#include "store/records/records.h"

/* There must be this much text from the start of the line. */
#define CGD_NAME_LINE_REACH 32U

/* The first line feed or mark, or a byte too near `end` to have been tested. */
static inline const char *cgd_find_stop(const char *text, const char *end)
{
    for (const char *const last = end - CGD_LANE_COUNT; text <= last; text += CGD_LANE_COUNT) {
        const cgd_lanes bytes = cgd_lanes_load(text);
        const cgd_lanes stops = cgd_marks(bytes) | cgd_lanes_equal(bytes, '\n');

        if (cgd_lanes_any(stops)) {
            return text + cgd_lanes_first(stops);
        }
    }
    return text;
}

/* Reads "(7)", "(7) name" or "name". Gives the line feed; NULL if the line is not plain or whole.
 */
static inline const char *cgd_parse_name(const char *text, const char *end, cgd_label *label,
                                         cgd_span *name)
{
    label->has_id = text[0] == '(' && cgd_is_digit(text[1]);
    if (label->has_id) {
        const uint32_t count = cgd_count_digits(cgd_load_word(text + 1));

        label->id = cgd_read_digits(text + 1, count);
        text += count + 2;
        if (text[-1] != ')') {
            return NULL;
        }
        if (text[0] != ' ') {
            name->text = text;
            name->length = 0;
            text += text[0] == '\r';
            return text[0] == '\n' ? text : NULL;
        }
        text++;
    }
    const char *const stop = cgd_find_stop(text, end);
    const char *const newline = stop < end && *stop == '\n' ? stop : cgd_find_newline(stop, end);
    const char *const name_end = newline - (newline[-1] == '\r');

    name->text = text;
    name->length = (size_t)(name_end - text);
    label->unmarked =
        label->kind == CGD_FUNCTION ? (size_t)((stop < name_end ? stop : name_end) - text) : 0;
    return newline < end && (uint8_t)text[0] > ' ' && (uint8_t)name_end[-1] > ' ' ? newline : NULL;
}

#endif
