/* Checks all the lines of costs in 64 bytes of a profile at once, without a branch for any byte.
 *
 * Each class of byte becomes a mask with a bit for each byte. A marker is a bit that says how far a
 * line has been parsed. Shifting moves all markers on by a byte, and adding a class's mask carries
 * each past a run of that class. A line that is not as expected loses its marker on the way. With
 * the lowest bit on the left, and $ for a line feed:
 *
 *     the text          +12 384$7 x$
 *     line starts       1.......1...
 *     past a position   ...1.....1..
 *     past a space      ....1.....1.
 *     past a cost       .......1....   on a line feed, so the first line is plain
 */
#ifndef CGD_READ_VALGRIND_WINDOW_H
#define CGD_READ_VALGRIND_WINDOW_H

#include "read/valgrind/digits.h"
#include "read/valgrind/keys.h"

#define CGD_WINDOW 64U

/* A word is loaded from any byte of a window. */
#define CGD_WINDOW_REACH (CGD_WINDOW + 8U)

typedef struct {
    size_t positions;
    size_t column; /* the one that is wanted */
    size_t columns;
    bool has_returns; /* lines may end in CR LF */
} cgd_line_shape;

typedef struct {
    uint64_t newlines;
    uint64_t returns;
    uint64_t spaces;
    uint64_t digits;
    uint64_t signs;
    uint64_t stars;
} cgd_classes;

typedef struct {
    cgd_classes is;
    uint64_t cost_starts; /* of the lines that start as costs do */
    uint64_t stops;       /* the line feeds of the lines that are not plain */
    uint64_t firsts;      /* the first digits of the wanted column's figures */
} cgd_window;

/* ---- Masks ---- */

static inline uint64_t cgd_without_lowest(uint64_t bits)
{
    return bits & (bits - 1U);
}

static inline uint64_t cgd_only_lowest(uint64_t bits)
{
    return bits & (0U - bits);
}

static inline uint64_t cgd_below_bit(uint32_t place)
{
    return (UINT64_C(1) << place) - 1U;
}

/* All of them if none is set. */
static inline uint64_t cgd_below_lowest(uint64_t bits)
{
    return ~bits & (bits - 1U);
}

static inline uint64_t cgd_pass_run(uint64_t markers, uint64_t run)
{
    return (markers + run) & ~run;
}

/* Moves on the markers that stand on a byte of the class, and loses the others. */
static inline uint64_t cgd_pass_one(uint64_t markers, uint64_t class_bytes)
{
    return (markers & class_bytes) << 1;
}

/* Moves on the markers that stand on a byte of the class, and leaves the others. */
static inline uint64_t cgd_pass_any(uint64_t markers, uint64_t class_bytes)
{
    return markers + (markers & class_bytes);
}

/* Moves each marker to its line's line feed. A line may have only one. */
static inline uint64_t cgd_pass_line(uint64_t markers, const cgd_classes *is)
{
    return cgd_pass_run(markers, ~is->newlines);
}

/* The line feeds of the lines that end at a marker. */
static inline uint64_t cgd_ending_at(uint64_t markers, const cgd_classes *is)
{
    return (markers | cgd_pass_one(markers, is->returns)) & is->newlines;
}

/* ---- Lines of costs ---- */

/* A position is a number, perhaps signed, or a star. */
static inline uint64_t cgd_pass_position(uint64_t markers, const cgd_classes *is)
{
    const uint64_t numbers = cgd_pass_any(markers, is->signs) & is->digits;

    return cgd_pass_run(numbers, is->digits) | cgd_pass_one(markers, is->stars);
}

/* Moves the markers on to the next column. Gives the places where a line may end after this one. */
static inline uint64_t cgd_pass_cost(uint64_t *markers, const cgd_classes *is)
{
    const uint64_t after_field = cgd_pass_run(*markers & is->digits, is->digits);

    *markers = cgd_pass_one(after_field, is->spaces);
    return after_field | *markers;
}

/* Has the line feeds of the lines with nine digits in a row, and none of the other line feeds: a
 * carry out of such a digit runs to its line's end. */
static inline uint64_t cgd_overlong_lines(const cgd_classes *is)
{
    const uint64_t second_digits = is->digits & is->digits << 1;
    const uint64_t fourth_digits = second_digits & second_digits << 2;
    const uint64_t eighth_digits = fourth_digits & fourth_digits << 4;

    return (eighth_digits & eighth_digits << 1) + ~is->newlines;
}

/* Plain costs are decimal, with single spaces, and none is negative. Gives the places where a line
 * of them may end. */
static inline uint64_t cgd_find_costs(cgd_window *window, uint64_t starts,
                                      const cgd_line_shape *shape)
{
    const cgd_classes *const is = &window->is;
    uint64_t after_field = cgd_pass_position(starts, is);

    for (size_t more = shape->positions - 1; more > 0; more--) {
        after_field = cgd_pass_position(cgd_pass_one(after_field, is->spaces), is);
    }
    uint64_t markers = cgd_pass_one(after_field, is->spaces);
    uint64_t ends = after_field | markers;
    size_t column = 0;

    for (; column < shape->column; column++) {
        ends |= cgd_pass_cost(&markers, is);
    }
    window->firsts = markers & is->digits;
    do {
        ends |= cgd_pass_cost(&markers, is);
    } while (++column < shape->columns);
    return ends;
}

/* ---- Windows ---- */

/* The starts of the jumps, which are of no use, up to the first line that is neither one nor costs.
 */
static inline uint64_t cgd_find_jumps(const char *text, uint64_t starts)
{
    uint64_t rest = starts;

    for (; rest != 0; rest = cgd_without_lowest(rest)) {
        const cgd_key_word *const key =
            cgd_find_key_word(cgd_load_word(text + cgd_lowest_bit(rest)));

        if (key == NULL || key->says.meaning != CGD_IS_IGNORED) {
            break;
        }
    }
    return starts ^ rest;
}

/* The text starts a line. */
static inline void cgd_window_parse(cgd_window *window, const char *text,
                                    const cgd_line_shape *shape)
{
    cgd_classes *const is = &window->is;

    is->newlines = cgd_bytes_among(text, '\n', '\n');
    is->spaces = cgd_bytes_among(text, ' ', ' ');
    is->digits = cgd_bytes_between(text, '0', '9');
    is->signs = cgd_bytes_among(text, '+', '-');
    is->stars = cgd_bytes_among(text, '*', '*');
    is->returns = shape->has_returns ? cgd_bytes_among(text, '\r', '\r') : 0;

    const uint64_t starts = is->newlines << 1 | 1U;
    const uint64_t ends = cgd_ending_at(cgd_find_costs(window, starts, shape), is);

    window->cost_starts = starts & (is->digits | is->signs | is->stars);
    window->stops = is->newlines & (~ends | cgd_overlong_lines(is)) &
                    ~cgd_pass_line(cgd_find_jumps(text, starts & ~window->cost_starts), is);
}

#endif
