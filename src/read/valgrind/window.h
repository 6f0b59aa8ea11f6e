/* Sorts all the lines in 64 bytes of a profile at once, without a branch for any byte.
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

/* A word is loaded from up to six bytes after the start of any line in a window. */
#define CGD_WINDOW_REACH (CGD_WINDOW + 16U)

typedef struct {
    size_t positions;
    size_t column; /* the first that is wanted */
    size_t columns;
    uint8_t key_flags; /* those that hold */
    bool has_returns;  /* lines may end in CR LF */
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
    uint64_t key_starts;  /* of the other lines that are not blank */
    uint64_t stops;       /* the line feeds of the lines that are not plain */
    uint64_t calls;       /* the line feeds of "calls=" lines */
    uint64_t call_bytes;  /* the lines after those, less their line feeds */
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

/* From each start to just before its end: 00001000 less 01000000 is 01110000. */
static inline uint64_t cgd_bytes_up_to(uint64_t ends, uint64_t starts)
{
    return ends - starts;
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

/* The bytes of an address such as 0x4011f6, or none. Addresses are too rare to be worth a class, so
 * only the first line may start with one. */
static inline uint64_t cgd_address_bytes(const char *text, const cgd_classes *is)
{
    const uint64_t first_digit = 1U << 2;
    uint64_t hex_digits = is->digits;

    for (uint32_t at = 2; at < 2 + 16; at += CGD_LANE_COUNT) {
        const cgd_lanes letters = cgd_lanes_between(cgd_lanes_load(text + at), 'a', 'f');

        hex_digits |= (uint64_t)cgd_lanes_bits(letters) << at;
    }
    const uint64_t end = cgd_pass_run(first_digit, hex_digits) & is->spaces;

    return text[0] == '0' && end > first_digit && end <= first_digit << 16 ? end - 1U : 0U;
}

/* A position is a number, perhaps signed, or a star. */
static inline uint64_t cgd_pass_position(uint64_t markers, const cgd_classes *is, uint64_t numerals)
{
    const uint64_t numbers = cgd_pass_any(markers, is->signs) & is->digits;

    return cgd_pass_run(numbers, numerals) | cgd_pass_one(markers, is->stars);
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
static inline uint64_t cgd_find_costs(cgd_window *window, const char *text, uint64_t starts,
                                      const cgd_line_shape *shape)
{
    const cgd_classes *const is = &window->is;
    const uint64_t numerals = is->digits | (text[1] == 'x' ? cgd_address_bytes(text, is) : 0);
    uint64_t after_field = cgd_pass_position(starts, is, numerals);

    for (size_t more = shape->positions - 1; more > 0; more--) {
        after_field = cgd_pass_position(cgd_pass_one(after_field, is->spaces), is, is->digits);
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

/* ---- Lines with a key ---- */

/* The keys' flags, each in its place, up to the first line that has none. */
static inline uint64_t cgd_flag_keys(const char *text, uint64_t starts, uint8_t holding)
{
    uint64_t flags = 0;

    for (; starts != 0; starts = cgd_without_lowest(starts)) {
        const uint64_t word = cgd_load_word(text + cgd_lowest_bit(starts));
        const cgd_line_key *const key = cgd_likely_key(word);

        if ((key->flags & holding) == 0 || !cgd_has_line_key(word, key)) {
            break;
        }
        flags |= cgd_only_lowest(starts) * key->flags;
    }
    return flags;
}

static inline void cgd_find_keys(cgd_window *window, const char *text, uint64_t after_calls,
                                 const cgd_line_shape *shape)
{
    const cgd_classes *const is = &window->is;
    const uint64_t flags = cgd_flag_keys(text, window->key_starts, shape->key_flags);
    const uint64_t always_plain = cgd_pass_line(flags & window->key_starts, is);
    /* Only the flags of ids fall on digits. One byte, which should be ")", may follow them. */
    const uint64_t bare_ids = cgd_ending_at(cgd_pass_run(flags & is->digits, is->digits) << 1, is);

    window->calls = cgd_pass_line(flags / CGD_BEGINS_CALL & window->key_starts, is);

    const uint64_t call_starts = window->calls << 1 | after_calls;
    const uint64_t missing_costs = cgd_pass_line(call_starts & ~window->cost_starts, is);

    window->call_bytes = cgd_bytes_up_to(cgd_pass_line(call_starts, is), call_starts);
    window->stops = (window->stops & ~(always_plain | bare_ids)) | missing_costs;
}

/* The text starts a line. `after_calls` is 1 if that follows a "calls=" line, and otherwise 0. */
static inline void cgd_window_parse(cgd_window *window, const char *text, uint64_t after_calls,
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
    /* A line that ends at its start is blank. */
    const uint64_t ends = starts | cgd_find_costs(window, text, starts, shape);

    window->stops = is->newlines & (~cgd_ending_at(ends, is) | cgd_overlong_lines(is));
    window->cost_starts = starts & (is->digits | is->signs | is->stars);
    window->key_starts = starts & ~(window->cost_starts | is->newlines | is->returns);
    window->calls = 0;
    window->call_bytes = 0;
    if ((window->key_starts | after_calls) != 0) {
        cgd_find_keys(window, text, after_calls, shape);
    }
}

#endif
