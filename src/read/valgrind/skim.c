#include "read/valgrind/skim.h"

#include "base/arith.h"
#include "base/keys.h"
#include "read/valgrind/name_line.h"
#include "read/valgrind/window.h"
#include "store/records/shortcuts.h"

/* A 16-bit sum of digits takes 7,281 nines, and a line with a cost has at least four bytes. */
#define LONGEST_RUN 28000U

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

/* ---- Lines that the records want one by one: calls, and the costs of several events ---- */

/* The figures that start at the marked digits of one line. */
static inline void give_figures(cgd_records *records, const char *text, uint64_t firsts,
                                uint64_t digits)
{
    uint32_t figures[CGD_WINDOW / 2];
    uint64_t ends = cgd_pass_run(firsts, digits);
    size_t count = 0;

    for (; firsts != 0; firsts = cgd_without_lowest(firsts), ends = cgd_without_lowest(ends)) {
        const uint32_t first = cgd_lowest_bit(firsts);

        figures[count++] = cgd_read_digits(text + first, cgd_lowest_bit(ends) - first);
    }
    cgd_records_figures(records, figures, count);
}

/* A call's count, or the id of its target. False if that is not plain after all. `digits` is the
 * mask from the line's start on. */
static inline bool give_keyed(cgd_profile *profile, const cgd_feed *feed, const char *line,
                              uint64_t digits)
{
    const cgd_line_key *const key = cgd_likely_key(cgd_load_word(line));
    const bool is_count = (key->flags & CGD_BEGINS_CALL) != 0;

    if (!is_count && (key->role != CGD_CALLEE || !feed->needs->names[key->kind])) {
        return true;
    }
    const size_t first = is_count ? sizeof "calls=" - 1 : sizeof "cfn=(" - 1;
    const uint32_t length = cgd_lowest_bit(~digits >> first);
    const uint32_t number = cgd_read_digits(line + first, length);
    const char after = line[first + length];

    if (length == 0 || length > 8) {
        return false;
    }
    if (is_count) {
        profile->call_count = number;
        return after == ' ';
    }
    if (line[first - 1] != '(' || after != ')') {
        return false;
    }
    cgd_records_callee(feed->records, (cgd_name_kind)key->kind, number);
    return true;
}

/* Gives the lines that start at the marks to the records. Returns the marks of those from the first
 * that was not plain after all, or failed. */
static inline uint64_t give_lines(cgd_profile *profile, const char *text, const cgd_window *window,
                                  uint64_t starts)
{
    const cgd_feed *const feed = profile->context->feed;
    const uint64_t digits = window->is.digits;

    for (; starts != 0; starts = cgd_without_lowest(starts)) {
        const uint64_t start = cgd_only_lowest(starts);
        const uint32_t at = cgd_lowest_bit(starts);

        if ((start & window->key_starts) != 0) {
            if (!give_keyed(profile, feed, text + at, digits >> at)) {
                break;
            }
            continue;
        }
        const uint64_t end = cgd_pass_line(start, &window->is);
        const uint64_t first = window->firsts & cgd_bytes_up_to(end, start);

        if (feed->needs->lone_column == SIZE_MAX) {
            const uint64_t from_first = first != 0 ? cgd_bytes_up_to(end, first) : 0;
            const uint64_t later_digits = digits << 1;

            give_figures(feed->records, text, digits & ~later_digits & from_first, digits);
        } else {
            cgd_records_lone_figure(feed->records,
                                    cgd_join_digits(sum_figures(text, first, digits)));
        }
        if ((start & window->call_bytes) == 0) {
            cgd_records_cost(feed->records);
        } else if (feed->needs->calls && cgd_ok(feed->fault)) {
            cgd_records_call(feed->records, profile->call_count);
        }
        if (!cgd_ok(feed->fault)) {
            break;
        }
    }
    return starts;
}

/* ---- Runs of windows ---- */

/* "fn=" and "fl=" always stop a window, so they are not worth starting one. */
static inline bool names_own_place(const char *line)
{
    return line[0] == 'f' && line[1] >= 'l';
}

/* Takes plain lines until one is not, or the text runs low. Gives where it stopped. */
static const char *skim_windows(cgd_profile *profile, const cgd_line_shape *shape, const char *text,
                                const char *last_window)
{
    cgd_feed *const feed = profile->context->feed;
    const bool wants_calls = feed->needs->calls;
    const bool sums_costs = feed->needs->lone_column != SIZE_MAX;
    const bool wants_lines = wants_calls || !sums_costs;
    const uint64_t all_if_summed = sums_costs ? UINT64_MAX : 0;
    uint64_t after_calls = profile->after_calls;
    cgd_digit_sums sums = {0, 0};
    uint64_t own_costs = 0;
    uint64_t calls = 0;
    size_t lines = 0;

    while (text <= last_window) {
        cgd_window window;

        cgd_window_parse(&window, text, after_calls, shape);

        uint64_t taken = window.is.newlines & cgd_below_lowest(window.stops);

        if (wants_lines && taken != 0) {
            const uint64_t of_calls = window.key_starts | (window.cost_starts & window.call_bytes);
            const uint64_t wanted =
                (wants_calls ? of_calls : 0) | (sums_costs ? 0 : window.cost_starts);
            const uint64_t left =
                give_lines(profile, text, &window, wanted & cgd_below_bit(cgd_highest_bit(taken)));

            if (left != 0) {
                window.stops = left;
                taken &= cgd_below_lowest(left);
                last_window = text;
            }
        }
        if (taken == 0) {
            break;
        }
        const uint32_t last = cgd_highest_bit(taken);
        const uint64_t summed = cgd_below_bit(last) & ~window.call_bytes & all_if_summed;

        cgd_add_digits(&sums, sum_figures(text, window.firsts & summed, window.is.digits));
        own_costs |= window.cost_starts & summed;
        calls |= window.calls & taken;
        after_calls = window.calls >> last & 1U;
        lines += cgd_bit_count(taken);
        if (window.stops ==
            0) { /* the next window's place then waits for nothing but the line feeds */
            const uint32_t end = cgd_highest_bit(window.is.newlines);

            text += end + 1;
            /* "cfn=" with a space after it is likely to define a name. */
            if (names_own_place(text) || (text[1] == 'f' && window.is.spaces >> end != 0)) {
                break;
            }
        } else {
            text += last + 1;
            if (text[1] != 'x') { /* an address is plain on a window's first line */
                break;
            }
        }
    }
    if (own_costs != 0) {
        cgd_records_lone_cost(feed->records, cgd_sum_of_digits(&sums));
    }
    if (calls != 0) {
        cgd_records_expect_calls(feed->records);
    }
    profile->after_calls = after_calls != 0;
    feed->lines.number += lines;
    return text;
}

/* ---- Names ---- */

/* Most lines that stop a window hold a name. Takes one such, and gives where it stopped. */
static const char *skim_name(cgd_profile *profile, cgd_feed *feed, const char *text,
                             const char *end)
{
    const uint64_t word = cgd_load_word(text);
    const cgd_line_key *const key = cgd_likely_key(word);

    if (!cgd_has_line_key(word, key) || (key->flags & CGD_ALWAYS_PLAIN) != 0) {
        return text;
    }
    cgd_label label = {.kind = (cgd_name_kind)key->kind, .role = (cgd_role)key->role};
    cgd_piece name = {{text, 0}, true};
    const char *const newline = cgd_parse_name(text + key->length, end, &label, &name.text);

    if (newline == NULL || (size_t)(newline - text) > feed->lines.capacity) {
        return text;
    }
    if (key->is_main_file && profile->is_cachegrind) {
        cgd_records_unname(feed->records, CGD_FUNCTION, false);
    }
    if (feed->needs->names[label.kind]) {
        (void)cgd_records_name(feed->records, &label, &name);
    }
    feed->lines.number += cgd_ok(feed->fault);
    return newline + 1;
}

/* Whether windows may take lines of costs. They pass over the positions, and give none. Valgrind
 * starts each function with a whole line number, so one function's can be passed over. */
static bool suits_windows(const cgd_profile *profile)
{
    const cgd_context *const context = profile->context;

    return profile->positions > 0 && (!context->feed->needs->lines ||
                                      ((profile->is_cachegrind || context->header.ends_in_totals) &&
                                       !cgd_records_want_function_lines(context->records)));
}

size_t cgd_skim(cgd_profile *profile, cgd_span text)
{
    cgd_feed *const feed = profile->context->feed;
    const cgd_needs *const needs = feed->needs;
    const char *const end = text.text + text.length;
    const char *at = text.text;

    if (profile->context->stray_line != 0 || text.length < CGD_NAME_LINE_REACH) {
        return 0;
    }
    const char *const newline = cgd_find_newline(at + 1, end);
    const cgd_line_shape shape = {.positions = profile->positions,
                                  .column = needs->lone_column != SIZE_MAX ? needs->lone_column : 0,
                                  .columns = needs->columns,
                                  .key_flags =
                                      (uint8_t) ~(needs->names[CGD_FILE] ? CGD_OWN_FILE_ID : 0),
                                  .has_returns = newline[-1] == '\r'};

    for (const char *earlier = NULL; at != earlier && cgd_ok(feed->fault);) {
        if ((size_t)(end - at) >= CGD_WINDOW_REACH && !names_own_place(at) &&
            suits_windows(profile)) {
            const size_t run = cgd_smaller((size_t)(end - at) - CGD_WINDOW_REACH, LONGEST_RUN);

            at = skim_windows(profile, &shape, at, at + run);
        }
        earlier = at;
        if ((size_t)(end - at) >= CGD_NAME_LINE_REACH && !profile->after_calls &&
            cgd_ok(feed->fault)) {
            at = skim_name(profile, feed, at, end);
        }
    }
    return (size_t)(at - text.text);
}
