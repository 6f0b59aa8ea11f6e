#include "read/valgrind/skim.h"

#include "base/arith.h"
#include "base/hash.h"
#include "read/valgrind/function_line.h"
#include "read/valgrind/window.h"

/* A word is loaded at any byte of a window. */
#define REACH (CGD_WINDOW + 8U)

/* A 16-bit sum of digits takes 7,281 nines, and a line with a cost has at least four bytes. */
#define LONGEST_RUN 28000U

#define EVEN_BYTES UINT64_C(0x00FF00FF00FF00FF)

/* Multiplying a line's start by one of these flags the line, in its own first bits. */
enum { IS_SKIPPED = 1, IS_CALLS = 2, MUST_BE_BARE = 4 };

/* A perfect hash of a key's first four bytes, found by trying multipliers in turn. */
#define SLOT(word) ((uint32_t)(word)*MULTIPLIER >> 29)
#define MULTIPLIER 1768U
#define WORD(a, b, c, d, e, f)                                                                     \
    ((uint64_t)(a) | (b) << 8 | (c) << 16 | (uint64_t)(d) << 24 | (uint64_t)(e) << 32 |            \
     (uint64_t)(f) << 40)
#define KEY(a, b, c, d, e, f, flags)                                                               \
    [SLOT(WORD(a, b, c, d, e, f))] = {WORD(a, b, c, d, e, f),                                      \
                                      WORD(255, 255, 255, 255, 255, (f) ? 255 : 0), flags}

/* The lines that need no reading, unless calls are counted or the line defines an id. */
static const struct {
    uint64_t word;
    uint64_t mask;
    uint64_t flags;
} keys[8] = {
    KEY('c', 'a', 'l', 'l', 's', '=', IS_SKIPPED | IS_CALLS),
    KEY('j', 'u', 'm', 'p', '=', 0, IS_SKIPPED),
    KEY('j', 'c', 'n', 'd', '=', 0, IS_SKIPPED),
    KEY('c', 'f', 'n', '=', '(', 0, MUST_BE_BARE),
    KEY('c', 'f', 'i', '=', '(', 0, MUST_BE_BARE),
    KEY('c', 'f', 'l', '=', '(', 0, MUST_BE_BARE),
    KEY('c', 'o', 'b', '=', '(', 0, MUST_BE_BARE),
};

static inline uint64_t flag_keys(const char *text, uint64_t starts)
{
    uint64_t flags = 0;

    while (starts != 0) {
        const uint64_t start = starts & (0U - starts);
        const uint64_t word = cgd_load_word(text + cgd_lowest_bit(starts));
        const uint32_t slot = SLOT(word);

        if ((word & keys[slot].mask) != keys[slot].word) {
            break;
        }
        flags |= start * keys[slot].flags;
        starts ^= start;
    }
    return flags;
}

/* Adds the figures digit by digit: the last byte has the sum of their units. */
static inline uint64_t sum_digits(const char *text, uint64_t firsts, uint64_t digits)
{
    uint64_t ends = cgd_pass_run(firsts, digits);
    uint64_t sums = 0;

    for (; firsts != 0; firsts &= firsts - 1U, ends &= ends - 1U) {
        const uint32_t first = cgd_lowest_bit(firsts);

        sums += cgd_load_word(text + first) << (8U * (first - cgd_lowest_bit(ends)) & 63U) &
                UINT64_C(0x0F0F0F0F0F0F0F0F);
    }
    return sums;
}

static uint64_t value_of(uint64_t even_sums, uint64_t odd_sums)
{
    const uint64_t halves = UINT64_C(0x0000FFFF0000FFFF);
    const uint64_t fours = (even_sums & halves) * 1000U + (odd_sums & halves) * 100U +
                           (even_sums >> 16 & halves) * 10U + (odd_sums >> 16 & halves);

    return (fours & UINT32_MAX) * 10000U + (fours >> 32);
}

/* What a window's lines are, as masks of their line feeds. */
typedef struct {
    uint64_t plain;
    uint64_t own_costs;
    uint64_t calls;
    uint64_t own_firsts; /* the first digits of the self costs */
} line_kinds;

/* The line feeds of the lines whose starts are marked. */
static inline uint64_t line_ends(uint64_t starts, const cgd_window *window)
{
    return cgd_pass_run(starts, ~window->newlines);
}

static inline line_kinds sort_lines(const char *text, const cgd_window *window,
                                    uint64_t after_calls, bool skips_calls)
{
    const uint64_t blank_lines = window->newlines << 1 | 1U;
    const uint64_t keyed = window->key_starts;
    line_kinds kinds = {window->cost_lines | blank_lines, window->cost_lines, 0, window->firsts};

    if (!skips_calls || (keyed | after_calls) == 0) {
        return kinds;
    }
    const uint64_t flags = flag_keys(text, keyed);
    const uint64_t skipped = line_ends(flags & keyed, window);
    /* In "cfn=(12)", the digits start at the sixth byte, and one byte follows them. */
    const uint64_t id_starts = (flags >> 2 & keyed) << 5 & window->digits;
    const uint64_t bare_ids = cgd_pass_run(id_starts, window->digits) << 1;

    kinds.calls = line_ends(flags >> 1 & keyed, window);

    /* The line after "calls=" is the call's cost. An end less its start is the bytes between. */
    const uint64_t call_starts = kinds.calls << 1 | after_calls;
    const uint64_t call_ends = line_ends(call_starts, window);
    const uint64_t call_bytes = call_ends - call_starts;

    kinds.plain = window->cost_lines | ((skipped | bare_ids | blank_lines) & ~call_ends);
    kinds.own_costs &= ~call_ends;
    kinds.own_firsts &= ~call_bytes;
    return kinds;
}

/* "fn=", or "cfn=" with a blank after it: not worth a window. It is a guess, made without a
 * branch. */
static inline bool may_be_name(const char *line, uint64_t spaces)
{
    return ((uint64_t)(line[0] == 'f') | spaces * (line[1] == 'f')) != 0;
}

/* The bits below the lowest that is set; all of them if none is. */
static inline uint64_t below_lowest(uint64_t bits)
{
    return ~bits & (bits - 1U);
}

/* Takes plain lines until one is not, or the text runs low. Gives where it stopped. */
static const char *skim_windows(cgd_profile *profile, const char *text, const char *last_window)
{
    cgd_feed *const feed = profile->context->feed;
    const cgd_line_shape shape = {profile->positions, feed->needs->lone_column,
                                  feed->needs->columns};
    const bool skips_calls = !feed->needs->calls;
    uint64_t after_calls = profile->after_calls;
    uint64_t even_sums = 0;
    uint64_t odd_sums = 0;
    uint64_t own_costs = 0;
    size_t lines = 0;

    for (bool goes_on = true; goes_on && text <= last_window;) {
        cgd_window window;

        cgd_window_parse(&window, text, &shape);

        const line_kinds kinds = sort_lines(text, &window, after_calls, skips_calls);
        const uint64_t stops = window.newlines & ~kinds.plain;
        const uint64_t taken = window.newlines & below_lowest(stops);

        if (taken == 0) {
            break;
        }
        const uint32_t last = cgd_highest_bit(taken);
        const uint64_t taken_bytes = (UINT64_C(1) << last) - 1U;
        const uint64_t sums = sum_digits(text, kinds.own_firsts & taken_bytes, window.digits);

        even_sums += sums & EVEN_BYTES;
        odd_sums += sums >> 8 & EVEN_BYTES;
        own_costs |= kinds.own_costs & taken;
        after_calls = kinds.calls >> last & 1U;
        lines += cgd_bit_count(taken);
        if (stops == 0) { /* the next window's place then waits for nothing but the line feeds */
            const uint32_t end = cgd_highest_bit(window.newlines);

            text += end + 1;
            goes_on = !may_be_name(text, window.spaces >> end);
        } else {
            text += last + 1;
            goes_on = text[1] == 'x'; /* an address is plain on a window's first line */
        }
    }
    if (own_costs != 0) {
        cgd_records_lone_cost(feed->records, value_of(even_sums, odd_sums));
    }
    profile->after_calls = after_calls != 0;
    feed->lines.number += lines;
    return text;
}

/* Most lines that stop a window name a function. Takes one such, and gives where it stopped. */
static const char *skim_function(cgd_feed *feed, const char *text, const char *end)
{
    cgd_label label = {.kind = CGD_FUNCTION};
    cgd_piece name = {{text, 0}, true};
    const char *const newline = (size_t)(end - text) >= CGD_FUNCTION_LINE_REACH
                                    ? cgd_parse_function_line(text, end, &label, &name.text)
                                    : NULL;

    if (newline == NULL || (size_t)(newline - text) > feed->lines.capacity) {
        return text;
    }
    (void)cgd_records_name(feed->records, &label, &name);
    feed->lines.number += cgd_ok(feed->fault);
    return newline + 1;
}

size_t cgd_skim(cgd_profile *profile, cgd_span text)
{
    cgd_feed *const feed = profile->context->feed;
    const cgd_needs *const needs = feed->needs;
    const bool suits_windows = needs->lone_column != SIZE_MAX && profile->positions > 0;
    const char *const end = text.text + text.length;
    const char *at = text.text;

    if (profile->context->stray_line != 0) {
        return 0;
    }
    for (const char *earlier = NULL; at != earlier && cgd_ok(feed->fault);) {
        if (suits_windows && (size_t)(end - at) >= REACH && at[0] != 'f' &&
            !(needs->calls && (profile->after_calls || at[0] == 'c'))) {
            at = skim_windows(profile, at,
                              at + cgd_smaller((size_t)(end - at) - REACH, LONGEST_RUN));
        }
        earlier = at;
        at = profile->after_calls || !cgd_ok(feed->fault) ? at : skim_function(feed, at, end);
    }
    return (size_t)(at - text.text);
}
