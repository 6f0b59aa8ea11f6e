/* Parses all the lines of costs in 64 bytes of a profile at once, without a branch for any byte.
 *
 * Each class of byte becomes a mask with a bit for each byte. A marker is a bit that says how far a
 * line has been parsed. Shifting moves all markers on by a byte, and adding a class's mask carries
 * each past a run of that class. A line that is not as expected loses its marker on the way. */
#ifndef CGD_READ_VALGRIND_WINDOW_H
#define CGD_READ_VALGRIND_WINDOW_H

#include <stddef.h>

#include "base/span.h"
#include "lanes.h"

#define CGD_WINDOW 64U

typedef struct {
    uint64_t newlines;
    uint64_t spaces;
    uint64_t digits;
    uint64_t key_starts; /* of the lines that cannot be costs, and are not blank */
    uint64_t cost_lines; /* the newlines of plain lines of costs */
    uint64_t firsts;     /* the first digits of the wanted column's figures */
} cgd_window;

typedef struct {
    size_t positions;
    size_t column; /* the wanted one */
    size_t columns;
} cgd_line_shape;

typedef struct {
    uint64_t newlines;
    uint64_t spaces;
    uint64_t digits;
    uint64_t signs;
    uint64_t stars;
} cgd_classes;

static inline uint64_t cgd_pass_run(uint64_t markers, uint64_t run)
{
    return (markers + run) & ~run;
}

static inline void cgd_classify(cgd_classes *classes, const char *text, uint32_t at)
{
    const cgd_lanes bytes = cgd_lanes_load(text + at);

    classes->newlines |= (uint64_t)cgd_lanes_bits(cgd_lanes_equal(bytes, '\n')) << at;
    classes->spaces |= (uint64_t)cgd_lanes_bits(cgd_lanes_equal(bytes, ' ')) << at;
    classes->digits |= (uint64_t)cgd_lanes_bits(cgd_lanes_between(bytes, '0', '9')) << at;
    classes->signs |=
        (uint64_t)cgd_lanes_bits(cgd_lanes_equal(bytes, '+') | cgd_lanes_equal(bytes, '-')) << at;
    classes->stars |= (uint64_t)cgd_lanes_bits(cgd_lanes_equal(bytes, '*')) << at;
}

/* Addresses are too rare to be worth a class, so only the first line may start with one. */
static inline uint64_t cgd_address_mask(const char *text, uint64_t digits, uint64_t spaces)
{
    uint64_t letters = 0;

    for (uint32_t at = 0; at < 24; at += CGD_LANE_COUNT) {
        letters |= (uint64_t)cgd_lanes_bits(cgd_lanes_between(cgd_lanes_load(text + at), 'a', 'f'))
                   << at;
    }
    const uint64_t end = cgd_pass_run(1U << 2, digits | letters) & spaces;

    return text[0] == '0' && end > 1U << 2 && end <= 1U << 18 ? end - 1U : 0U;
}

static inline uint64_t cgd_pass_position(uint64_t markers, const cgd_classes *is, uint64_t numerals)
{
    const uint64_t numbers = (markers + (markers & is->signs)) & is->digits;

    return cgd_pass_run(numbers, numerals) | (markers & is->stars) << 1;
}

/* Moves the markers on to the next column. Gives the places where a line may end after this one. */
static inline uint64_t cgd_pass_cost(uint64_t *markers, const cgd_classes *is)
{
    const uint64_t after_field = cgd_pass_run(*markers & is->digits, is->digits);

    *markers = (after_field & is->spaces) << 1;
    return after_field | *markers;
}

/* The text starts a line. Plain lines have decimal numbers of up to 8 digits, single spaces, and
 * no negative cost. */
static inline void cgd_window_parse(cgd_window *window, const char *text,
                                    const cgd_line_shape *shape)
{
    cgd_classes is = {0, 0, 0, 0, 0};

    /* Written out, as compilers would not unroll it. */
    for (uint32_t at = 0; at < CGD_WINDOW; at += 4 * CGD_LANE_COUNT) {
        cgd_classify(&is, text, at);
        cgd_classify(&is, text, at + CGD_LANE_COUNT);
        if (2 * CGD_LANE_COUNT < CGD_WINDOW) {
            cgd_classify(&is, text, (at + 2 * CGD_LANE_COUNT) % CGD_WINDOW);
            cgd_classify(&is, text, (at + 3 * CGD_LANE_COUNT) % CGD_WINDOW);
        }
    }
    const uint64_t digits = is.digits;
    uint64_t markers = is.newlines << 1 | 1U;

    window->key_starts = markers & ~(digits | is.signs | is.stars | is.newlines);
    const uint64_t numerals =
        digits | (text[1] == 'x' ? cgd_address_mask(text, digits, is.spaces) : 0);

    uint64_t after_field = cgd_pass_position(markers, &is, numerals);

    for (size_t more = shape->positions - 1; more > 0; more--) {
        after_field = cgd_pass_position((after_field & is.spaces) << 1, &is, digits);
    }
    markers = (after_field & is.spaces) << 1;
    uint64_t ends = after_field | markers;
    size_t column = 0;

    for (; column < shape->column; column++) {
        ends |= cgd_pass_cost(&markers, &is);
    }
    window->firsts = markers & digits;
    do {
        ends |= cgd_pass_cost(&markers, &is);
    } while (++column < shape->columns);

    uint64_t nine_digits = digits & digits << 1;

    nine_digits &= nine_digits << 2;
    nine_digits &= nine_digits << 4;
    nine_digits &= nine_digits << 1;
    window->newlines = is.newlines;
    window->spaces = is.spaces;
    window->digits = digits;
    window->cost_lines = ends & is.newlines & ~(nine_digits + ~is.newlines);
}

#endif
