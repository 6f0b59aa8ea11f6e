/* Most lines are taken one by one, each with a few operations on whole words. A long run of a
 * function's own costs is taken a window at a time.
 *
 * Each `take_` function is given the start of a line, and gives the start of the next; or NULL,
 * with nothing changed, if the line is not plain. */
#include "read/valgrind/skim.h"

#include "base/arith.h"
#include "input/newline.h"
#include "names/marks.h"
#include "read/valgrind/window.h"
#include "store/records/shortcuts.h"

/* A line is begun only with this much text left: enough for two positions and a window. */
#define REACH (2U * LONGEST_POSITION + CGD_WINDOW_REACH)
#define LONGEST_POSITION 19U /* "0x", 16 digits and a space */
#define MOST_POSITIONS 2U
#define MOST_FIGURES 24U

/* A 16-bit sum of digits takes 7,281 nines, and a line with a cost has at least four bytes. */
#define LONGEST_RUN 28000U

typedef struct {
    cgd_profile *profile;
    cgd_feed *feed;
    cgd_records *records;
    const char *end;
    cgd_line_shape shape;
    bool is_lone;   /* one column is all that is kept */
    bool is_simple; /* and that is the only one */
    bool has_sum;
    uint64_t sum; /* of the own costs that have not been given yet */
} skimmer;

static inline const char *past_line_end(const char *text)
{
    if (text[0] == '\n') {
        return text + 1;
    }
    text += text[0] == ' ';
    text += text[0] == '\r';
    return text[0] == '\n' ? text + 1 : NULL;
}

static inline void give_sum(skimmer *skim)
{
    if (skim->has_sum) {
        cgd_records_lone_cost(skim->records, skim->sum);
        skim->has_sum = false;
        skim->sum = 0;
    }
}

/* ---- Runs of costs ---- */

/* Of the figures that start at the marked digits, place by place. */
static inline uint64_t sum_figures(const char *text, uint64_t firsts, uint64_t digits)
{
    uint64_t ends = cgd_pass_run(firsts, digits);
    uint64_t sum = 0;

    for (; firsts != 0; firsts = cgd_without_lowest(firsts), ends = cgd_without_lowest(ends)) {
        const uint32_t first = cgd_lowest_bit(firsts);

        sum += cgd_align_digits(cgd_load_word(text + first), cgd_lowest_bit(ends) - first);
    }
    return sum;
}

/* Takes lines of costs and jumps until one is neither, or the text runs low. Gives where it
 * stopped.
 */
static const char *skim_windows(skimmer *skim, const char *text)
{
    const char *const last =
        text + cgd_smaller((size_t)(skim->end - text) - CGD_WINDOW_REACH, LONGEST_RUN);
    const cgd_line_shape shape = skim->shape;
    cgd_digit_sums sums = {0, 0};
    uint64_t costs = 0;
    size_t lines = 0;

    while (text <= last) {
        cgd_window window;

        cgd_window_parse(&window, text, &shape);

        const uint64_t taken = window.is.newlines & cgd_below_lowest(window.stops);

        if (taken == 0) {
            break;
        }
        const uint64_t whole = cgd_below_bit(cgd_highest_bit(taken));

        cgd_add_digits(&sums, sum_figures(text, window.firsts & whole, window.is.digits));
        costs |= window.cost_starts & whole;
        lines += cgd_bit_count(taken);
        if (window.stops != 0) {
            text += cgd_highest_bit(taken) + 1;
            break;
        }
        /* The next window's place then waits for nothing but the line feeds. */
        text += cgd_highest_bit(window.is.newlines) + 1;
    }
    skim->sum += cgd_sum_of_digits(&sums);
    skim->has_sum |= costs != 0;
    skim->feed->lines.number += lines;
    return text;
}

/* A window pays once it has some four lines, and so no key in its first bytes. */
static inline bool starts_run(const char *text)
{
    bool has_key = false;

    for (size_t at = 0; at < 16; at += CGD_LANE_COUNT) {
        has_key |= cgd_lanes_any(cgd_lanes_between(cgd_lanes_load(text + at), 'b', 'f'));
    }
    return !has_key;
}

/* ---- A line of costs ---- */

/* Gives the byte after it, or NULL. */
static inline const char *pass_position(const char *text)
{
    const char *const digits = text + !cgd_is_digit(text[0]);
    const char *end = digits + cgd_count_digits(cgd_load_word(digits));

    if (end[0] == 'x' && end == text + 1 && text[0] == '0' && cgd_is_hex(end[1])) {
        for (end++; cgd_is_hex(end[0]) && end < text + LONGEST_POSITION - 1;) {
            end++;
        }
    }
    return (end == digits) == (text[0] == '*') ? end : NULL;
}

static inline bool starts_position(char first)
{
    const uint64_t firsts =
        UINT64_C(0x3FF) << '0' | UINT64_C(1) << '+' | UINT64_C(1) << '-' | UINT64_C(1) << '*';

    return (uint8_t)first < 64 && (firsts >> first & 1U) != 0;
}

/* `text` is the byte after the positions. Gives the next line, and a bit for each figure's start.
 */
static inline const char *find_figures(const char *text, size_t columns, uint64_t *starts)
{
    const uint64_t digits = cgd_bytes_between(text, '0', '9');
    const uint64_t others = ~(digits | cgd_bytes_among(text, ' ', ' '));

    if (others == 0 || (digits & 1U) != 0) {
        return NULL;
    }
    const uint64_t ones = digits & cgd_below_lowest(others);
    const uint64_t twos = ones & ones << 1;
    const uint64_t fours = twos & twos << 2;
    const uint64_t eights = fours & fours << 4;

    *starts = ones & ~(ones << 1);
    return (eights & eights << (CGD_MOST_DIGITS - 7)) == 0 &&
                   cgd_bit_count(*starts) <= cgd_smaller(columns, MOST_FIGURES)
               ? past_line_end(text + cgd_lowest_bit(others))
               : NULL;
}

static void give_figures(cgd_records *records, const char *text, uint64_t starts)
{
    uint64_t figures[MOST_FIGURES];
    size_t count = 0;

    for (; starts != 0; starts = cgd_without_lowest(starts)) {
        (void)cgd_read_number(text + cgd_lowest_bit(starts), &figures[count++]);
    }
    cgd_records_figures(records, figures, count);
}

/* The figure in the wanted column. */
static inline uint64_t pick_figure(const char *text, uint64_t starts, size_t column)
{
    uint64_t figure = 0;

    for (; column > 0; column--) {
        starts = cgd_without_lowest(starts);
    }
    if (starts != 0) {
        (void)cgd_read_number(text + cgd_lowest_bit(starts), &figure);
    }
    return figure;
}

/* False if its line is written in hexadecimal. */
static bool follow_line(cgd_profile *profile, const char *position)
{
    if (profile->line_position == 0) {
        cgd_profile_move(profile, '0', 0);
        return true;
    }
    const char *const digits = position + !cgd_is_digit(position[0]);
    uint64_t number = 0;
    const char *const end = cgd_read_number(digits, &number);

    if (end[0] == 'x') {
        return false;
    }
    cgd_profile_move(profile, position[0], end > digits ? number : 0);
    return true;
}

/* Gives the line to the records as it is. */
static void give_costs(skimmer *skim, const char *figures)
{
    cgd_profile *const profile = skim->profile;
    uint64_t starts = 0;

    (void)find_figures(figures, skim->shape.columns, &starts);
    give_figures(skim->records, figures, starts);
    if (!profile->after_calls) {
        cgd_records_cost(skim->records);
    } else if (cgd_ok(skim->feed->fault)) {
        cgd_records_call(skim->records, profile->call_count);
    }
}

static inline const char *take_costs(skimmer *skim, const char *text)
{
    cgd_profile *const profile = skim->profile;
    const char *last_position = text;
    const char *figures = pass_position(text);

    if (skim->shape.positions > 1 && figures != NULL) {
        last_position = figures + 1;
        figures =
            figures[0] == ' ' && starts_position(figures[1]) ? pass_position(last_position) : NULL;
    }
    if (figures == NULL) {
        return NULL;
    }
    const char *next = NULL;
    uint64_t cost = 0;

    if (skim->is_simple && figures[0] == ' ' && cgd_is_digit(figures[1])) {
        next = past_line_end(cgd_read_number(figures + 1, &cost));
    } else {
        uint64_t starts = 0;

        next = find_figures(figures, skim->shape.columns, &starts);
        cost = pick_figure(figures, starts, skim->shape.column);
    }
    if (next == NULL ||
        (cgd_profile_follows_lines(profile) &&
         !follow_line(profile, profile->line_position > 1 ? last_position : text))) {
        return NULL;
    }
    const bool is_plain = skim->is_lone && !profile->gives_lines;

    if (!profile->after_calls) {
        if (is_plain) {
            skim->sum += cost;
            skim->has_sum = true;
        } else {
            give_costs(skim, figures);
        }
    } else if (skim->feed->needs->calls &&
               !(is_plain && cgd_records_plain_call(skim->records, profile->call_count, cost))) {
        give_costs(skim, figures);
    }
    profile->after_calls = false;
    return next;
}

/* ---- A line with a key ---- */

static inline const char *take_rest(const char *text)
{
    for (const char *const end = text + CGD_WINDOW; text < end; text += CGD_LANE_COUNT) {
        const cgd_lanes newlines = cgd_lanes_equal(cgd_lanes_load(text), '\n');

        if (cgd_lanes_any(newlines)) {
            return text + cgd_lanes_first(newlines) + 1;
        }
    }
    return NULL;
}

static inline const char *take_count(skimmer *skim, const char *text)
{
    const char *const next = take_rest(text);

    if (next == NULL ||
        (skim->feed->needs->calls &&
         (!cgd_is_digit(text[0]) || *cgd_read_number(text, &skim->profile->call_count) != ' '))) {
        return NULL;
    }
    skim->profile->after_calls = true;
    cgd_current_source(skim->records)->has_calls = true;
    return next;
}

/* The first line feed or mark, or a byte too near `end` to have been tested. */
static inline const char *find_stop(const char *text, const char *end)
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

/* `text` is the name, or for a bare id the next line. */
static const char *take_name(skimmer *skim, const cgd_body_key *key, cgd_label *label,
                             const char *text, bool is_bare)
{
    cgd_piece name = {{text, 0}, true};
    const char *next = text;

    if (!is_bare) {
        const char *const stop = find_stop(text, skim->end);
        const char *const newline =
            stop < skim->end && *stop == '\n' ? stop : cgd_find_newline(stop, skim->end);
        const char *const end = newline - (newline[-1] == '\r');

        if (newline == skim->end || (uint8_t)text[0] <= ' ' || (uint8_t)end[-1] <= ' ' ||
            (size_t)(newline - text) + LONGEST_POSITION > skim->feed->lines.capacity) {
            return NULL;
        }
        name.text.length = (size_t)(end - text);
        label->unmarked =
            key->kind == CGD_FUNCTION ? (size_t)((stop < end ? stop : end) - text) : 0;
        next = newline + 1;
    }
    give_sum(skim);
    cgd_profile_label(skim->profile, key, label);
    (void)cgd_records_name(skim->records, label, &name);
    if (skim->feed->needs->lines) {
        cgd_profile_review_lines(skim->profile);
    }
    return next;
}

/* "(7)", "(7) name" or "name". */
static inline const char *take_named(skimmer *skim, const cgd_body_key *key, const char *text)
{
    const cgd_needs *const needs = skim->feed->needs;
    cgd_label label = {.has_id = text[0] == '(' && cgd_is_digit(text[1])};

    if (!label.has_id) {
        return take_name(skim, key, &label, text, false);
    }
    const char *const close = cgd_read_number(text + 1, &label.id);

    if (close[0] != ')') {
        return NULL;
    }
    const char *const next = past_line_end(close + 1);

    if (next == NULL) {
        return close[1] == ' ' ? take_name(skim, key, &label, close + 2, false) : NULL;
    }
    if (key->role == CGD_OWN) {
        return take_name(skim, key, &label, next, true);
    }
    if (key->role == CGD_CALLEE && needs->calls && needs->names[key->kind]) {
        cgd_records_callee(skim->records, (cgd_name_kind)key->kind, label.id);
    }
    return next;
}

static inline const char *take_keyed(skimmer *skim, const char *text)
{
    const cgd_key_word *const key = cgd_find_key_word(cgd_load_word(text));

    if (key == NULL) {
        return past_line_end(text);
    }
    text += key->length;
    return key->says.meaning == CGD_COUNTS_CALLS ? take_count(skim, text)
           : key->says.meaning == CGD_IS_IGNORED ? take_rest(text)
                                                 : take_named(skim, &key->says, text);
}

size_t cgd_skim(cgd_profile *profile, cgd_span text)
{
    cgd_feed *const feed = profile->context->feed;
    const cgd_needs *const needs = feed->needs;
    const char *at = text.text;

    if (profile->context->stray_line != 0 || profile->ended || text.length < REACH ||
        profile->positions - 1 >= MOST_POSITIONS) {
        return 0;
    }
    const bool is_lone = needs->lone_column != SIZE_MAX;
    skimmer skim = {.profile = profile,
                    .feed = feed,
                    .records = feed->records,
                    .end = text.text + text.length,
                    .shape = {profile->positions, is_lone ? needs->lone_column : 0, needs->columns,
                              cgd_find_newline(at + 1, at + text.length)[-1] == '\r'},
                    .is_lone = is_lone,
                    .is_simple = is_lone && needs->columns == 1};

    for (const char *const last = skim.end - REACH; at <= last;) {
        const char *next = NULL;

        if (!starts_position(at[0])) {
            next = profile->after_calls ? NULL : take_keyed(&skim, at);
        } else if (!profile->after_calls && starts_run(at) && is_lone &&
                   !cgd_profile_follows_lines(profile) && (next = skim_windows(&skim, at)) != at) {
            at = next;
            continue;
        } else {
            next = take_costs(&skim, at);
        }
        if (next == NULL) {
            break;
        }
        at = next;
        if (!cgd_ok(feed->fault)) {
            break;
        }
        feed->lines.number++;
    }
    give_sum(&skim);
    return (size_t)(at - text.text);
}
