#include "read/skim.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/span.h"
#include "read/calls.h"
#include "read/function_line.h"
#include "read/place.h"
#include "read/window.h"
#include "state.h"

/* A word is loaded at any byte of a window. */
#define REACH (CGD_WINDOW + 8U)

/* Below this, a run of 8-digit costs cannot overflow a block's sum. */
#define SAFE_SUM (INT64_MAX / 2)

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

typedef struct {
    cgd *d;
    const char *start; /* of the chunk's first whole line */
    cgd_line_shape shape;
    uint32_t hint_shift; /* a call's cost gives no hint unless it has a digit this far in */
    bool uses_windows;
    bool reads_functions;
} skimmer;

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
    uint64_t large;      /* a digit of each call's cost that is worth a hint */
} line_kinds;

static inline line_kinds sort_lines(const char *text, const cgd_window *window,
                                    uint64_t after_calls, uint32_t hint_shift)
{
    const uint64_t blank = window->newlines << 1 | 1U;
    const uint64_t keyed = window->key_starts;
    line_kinds kinds = {window->cost_lines | blank, window->cost_lines, 0, window->firsts, 0};

    if ((keyed | after_calls) == 0) {
        return kinds;
    }
    const uint64_t in_line = ~window->newlines;
    const uint64_t digits = window->digits;
    const uint64_t flags = flag_keys(text, keyed);
    const uint64_t skipped = cgd_pass_run(flags & keyed, in_line);
    /* Five bytes, a number and one byte more: an id with no name. */
    const uint64_t bare = cgd_pass_run((flags >> 2 & keyed) << 5 & digits, digits) << 1;

    kinds.calls = cgd_pass_run(flags >> 1 & keyed, in_line);
    /* The line after "calls=" is the call's cost, and matters only if it is large. */
    const uint64_t call_starts = kinds.calls << 1 | after_calls;
    const uint64_t call_ends = cgd_pass_run(call_starts, in_line);
    const uint64_t call_firsts = window->firsts & (call_ends - call_starts);

    kinds.plain = window->cost_lines | ((skipped | bare | blank) & ~call_ends);
    kinds.own_costs &= ~call_ends;
    kinds.own_firsts ^= call_firsts;
    kinds.large = call_firsts << hint_shift & digits & ~(call_firsts + digits);
    return kinds;
}

/* "fn=", or "cfn=" with a blank after it: not worth a window. It is a guess, made without
 * a branch. */
static inline bool may_be_name(const char *line, uint64_t spaces)
{
    return ((uint64_t)(line[0] == 'f') | spaces * (line[1] == 'f')) != 0;
}

/* Takes plain lines until one is not, or the text runs low. Gives where it stopped. */
static const char *skim_windows(const skimmer *s, const char *text, const char *last_window)
{
    cgd *const d = s->d;
    const uint32_t hint_shift = cgd_wants_hints(d) ? s->hint_shift : CGD_WINDOW - 1U;
    uint64_t after_calls = d->profile.after_calls;
    uint64_t even_sums = 0;
    uint64_t odd_sums = 0;
    uint64_t own_costs = 0;
    size_t lines = 0;

    for (bool goes_on = true; goes_on && text <= last_window;) {
        cgd_window window;

        cgd_window_parse(&window, text, &s->shape);
        const line_kinds kinds = sort_lines(text, &window, after_calls, hint_shift);
        const uint64_t stops = (window.newlines & ~kinds.plain) | kinds.large;
        const uint64_t taken = window.newlines & ~stops & (stops - 1U);

        if (taken == 0) {
            break;
        }
        const uint32_t last = cgd_highest_bit(taken);
        const uint64_t sums =
            sum_digits(text, kinds.own_firsts & ((UINT64_C(1) << last) - 1U), window.digits);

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
    d->events.kept[0].pending += (int64_t)value_of(even_sums, odd_sums);
    d->profile.after_calls = after_calls != 0;
    d->profile.has_pending |= own_costs != 0;
    d->lines.number += lines;
    return text;
}

/* Tells the reader of a "cfn=(7)" among the last two lines, which a large call will need. */
static void catch_up(const skimmer *s, const char *at)
{
    const char *const limit = at - cgd_smaller((size_t)(at - s->start), (size_t)2 * CGD_WINDOW + 1);

    for (uint32_t back = 1; back <= 2 && at > limit; back++) {
        cgd_span line = {at - 1, 0};

        for (; line.text > limit && line.text[-1] != '\n'; line.length++) {
            line.text--;
        }
        at = line.text;
        if ((at > limit || at == s->start) && cgd_eat(&line, "cfn=")) {
            cgd_place_note_callee(s->d, line, s->d->lines.number - back);
            return;
        }
    }
}

/* Most lines that stop a window name a function. Takes one such, and gives where it stopped. */
static const char *skim_function(const skimmer *s, const char *text, const char *end)
{
    cgd *const d = s->d;
    cgd_function_line line;

    if (d->profile.after_calls || (size_t)(end - text) < CGD_FUNCTION_LINE_REACH) {
        return text;
    }
    const char *const newline = cgd_parse_function_line(text, end, &line);

    if (newline == NULL || (size_t)(newline - text) > d->lines.capacity) {
        return text;
    }
    cgd_profile_function(d, &line);
    d->lines.number++;
    return newline + 1;
}

/* Takes lines until one needs the general reader. Gives where it stopped. */
static const char *skim_plain_lines(const skimmer *s, const char *text, const char *end)
{
    cgd *const d = s->d;

    for (const char *earlier = NULL; text != earlier && cgd_ok(d);) {
        if (s->uses_windows && (size_t)(end - text) >= REACH && text[0] != 'f' &&
            cgd_magnitude(d->events.kept[0].pending) < SAFE_SUM) {
            text = skim_windows(s, text,
                                text + cgd_smaller((size_t)(end - text) - REACH, LONGEST_RUN));
        }
        earlier = text;
        text = s->reads_functions ? skim_function(s, text, end) : text;
    }
    return text;
}

/* Windows sum one column as it stands, and pass over calls. */
static bool suits_windows(const cgd *d)
{
    return d->events.term_count == 1 && d->events.terms[0].weight == 1 &&
           d->events.terms[0].column < d->events.columns && !cgd_calls_are_counted(d) &&
           d->profile.positions > 0;
}

static uint32_t count_digits(uint64_t value)
{
    cgd_digits digits;

    return (uint32_t)cgd_format_number(&digits, value, false).length;
}

cgd_span cgd_skim(cgd *d, cgd_span text)
{
    const char *const end = text.text + text.length;
    const skimmer s = {d,
                       text.text,
                       {d->profile.positions, d->events.terms[0].column, d->events.columns},
                       count_digits(cgd_least_hinted_cost(d)) - 1U,
                       suits_windows(d),
                       cgd_ledger_needs(d, CGD_FUNCTION)};
    const char *at = text.text;

    while (cgd_ok(d) && cgd_in_profile_body(d)) {
        at = d->reader.stray_line == 0 ? skim_plain_lines(&s, at, end) : at;
        const cgd_span line = {at, (size_t)(cgd_find_newline(at, end) - at)};

        if (at + line.length == end || line.length > d->lines.capacity || at[0] == '\x1B' ||
            !cgd_ok(d)) {
            break;
        }
        if (cgd_wants_hints(d) && (d->profile.after_calls || at[0] == 'c')) {
            catch_up(&s, at);
        }
        cgd_lines_take(d, line);
        at += line.length + 1;
    }
    catch_up(&s, at);
    return cgd_after(text, (size_t)(at - text.text));
}
