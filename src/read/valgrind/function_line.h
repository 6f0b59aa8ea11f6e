/* Takes a plain "fn=" or "cfn=" line apart in place, in one scan. */
#ifndef CGD_READ_VALGRIND_FUNCTION_LINE_H
#define CGD_READ_VALGRIND_FUNCTION_LINE_H

#include "base/hash.h"
#include "base/span.h"
#include "input/newline.h"
#include "names/marks.h"
#include "records/records.h"

/* There must be this much text from the start of the line. */
#define CGD_FUNCTION_LINE_REACH 16U

/* The id at "7)" or "1234567)", which is in the word's low bytes. Gives its digits' number,
 * or 0. */
static inline uint32_t cgd_parse_id(uint64_t word, uint64_t *id)
{
    const uint64_t each = UINT64_C(0x0101010101010101);
    const uint64_t values = word ^ each * '0';
    const uint64_t others = (((values & each * 0x7FU) + each * 0x76U) | values) & each * 0x80U;
    const uint32_t bits = others == 0 ? 0 : cgd_lowest_bit(others) - 7U;

    if (bits == 0 || (uint8_t)(word >> bits) != ')') {
        return 0;
    }
    uint64_t sums = values << (64U - bits);

    sums = (sums * 10U + (sums >> 8)) & UINT64_C(0x00FF00FF00FF00FF);
    sums = (sums * 100U + (sums >> 16)) & UINT64_C(0x0000FFFF0000FFFF);
    *id = (uint32_t)(sums * 10000U + (sums >> 32));
    return bits / 8U;
}

/* The first line feed or mark, or a byte too near `end` to have been tested. */
static inline const char *cgd_find_stop(const char *text, const char *end)
{
    for (; (size_t)(end - text) >= CGD_LANE_COUNT; text += CGD_LANE_COUNT) {
        const cgd_lanes bytes = cgd_lanes_load(text);
        const uint32_t stops = cgd_lanes_bits(cgd_marks(bytes) | cgd_lanes_equal(bytes, '\n'));

        if (stops != 0) {
            return text + cgd_lowest_bit(stops);
        }
    }
    return text;
}

/* Gives the line's line feed; NULL for another kind of line, or one that is not plain or whole. */
static inline const char *cgd_parse_function_line(const char *text, const char *end,
                                                  cgd_label *label, cgd_span *name)
{
    label->role = text[0] == 'c' ? CGD_CALLEE : CGD_OWN;
    text += text[0] == 'c';
    if ((cgd_load_word(text) & 0xFFFFFFU) != ('f' | 'n' << 8 | '=' << 16)) {
        return NULL;
    }
    text += 3;
    label->has_id = text[0] == '(' && cgd_is_digit(text[1]);
    if (label->has_id) {
        const uint32_t digits = cgd_parse_id(cgd_load_word(text + 1), &label->id);

        text += digits + 2;
        if (digits == 0 || (text[0] != ' ' && text[0] != '\n')) {
            return NULL;
        }
        if (*text++ == '\n') {
            name->length = 0;
            return text - 1;
        }
    }
    const char *const stop = cgd_find_stop(text, end);
    const char *const newline = stop < end && *stop == '\n' ? stop : cgd_find_newline(stop, end);

    name->text = text;
    name->length = (size_t)(newline - text);
    label->unmarked = (size_t)(stop - text);
    return newline < end && (uint8_t)text[0] > ' ' && (uint8_t)newline[-1] > ' ' ? newline : NULL;
}

#endif
