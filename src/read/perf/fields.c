#include "read/perf/fields.h"

#include "base/mem.h"
#include "input/lines.h"

#define LONGEST_THREAD_NAME 15U

/* The widths of fields, with the blank that ends the field before. */
#define THREAD_WIDTH 6U
#define PERIOD_WIDTH 11U

typedef struct {
    cgd_span text;
    size_t width; /* with the blanks before it */
} field;

static field eat_field(cgd_span *line)
{
    const char *const from = line->text;
    const char *const end = from + line->length;
    const char *start = from;

    while (start < end && (uint8_t)*start <= ' ') {
        start++;
    }
    const char *at = start;

    while (at < end && (uint8_t)*at > ' ') {
        at++;
    }
    const field found = {{start, (size_t)(at - start)}, (size_t)(at - from)};

    *line = cgd_after(*line, found.width);
    return found;
}

/* A process, a thread, a CPU, a date or a period: "12/13", "-1", "[001]". */
static bool is_figure(cgd_span word)
{
    return cgd_is_digit(cgd_at(word, cgd_at(word, 0) == '[' || cgd_at(word, 0) == '-'));
}

static bool is_time(cgd_span word)
{
    size_t points = 0;

    for (size_t at = 0; at + 1 < word.length; at++) {
        points += word.text[at] == '.' ? 1U : cgd_is_digit(word.text[at]) ? 0U : 2U;
    }
    return points == 1 && cgd_is_digit(word.text[0]);
}

static bool is_address(cgd_span word)
{
    size_t digits = 0;

    while (cgd_is_digit(cgd_at(word, digits)) ||
           (cgd_at(word, digits) >= 'a' && word.text[digits] <= 'f')) {
        digits++;
    }
    return digits == word.length && digits > 0 && digits < CGD_PERF_ADDRESS_WIDTH;
}

/* ---- Headings ---- */

/* Whether the word can stand before the event, though it is past a thread's name: a figure, or the
 * letters of -F misc. The ip cannot, but a thread "dd" under an indent looks like one. */
static bool is_in_heading(field word, cgd_span rest, bool is_in_name, bool is_first)
{
    if (word.width >= CGD_PERF_ADDRESS_WIDTH && rest.length > 0 && is_address(word.text)) {
        return is_first && (word.width > CGD_PERF_ADDRESS_WIDTH || cgd_is_digit(cgd_at(rest, 1)));
    }
    return is_in_name || is_first || is_figure(word.text) || word.text.length <= 2;
}

/* Among the bytes of a thread's name, as in "tmux: server", an event needs more than a colon. */
static bool is_event_in_name(const cgd_perf_heading *heading, cgd_span before, cgd_span rest)
{
    const field next = eat_field(&rest);

    return (heading->fields & CGD_PERF_TIME) != 0 || next.text.length == 0 ||
           (is_address(next.text) && (is_figure(before) || next.width >= CGD_PERF_ADDRESS_WIDTH));
}

/* `latest` are the last two words before the event or the ip. A lone narrow number is a thread. */
static void take_period(cgd_perf_heading *heading, const field *latest)
{
    cgd_span digits = latest[1].text;
    const cgd_number number = cgd_eat_number(&digits, &heading->period);

    heading->is_wide |= number != CGD_NO_NUMBER && (digits.length == 0 || digits.text[0] == '/') &&
                        latest[1].width >= THREAD_WIDTH;
    heading->period = number == CGD_NUMBER ? heading->period : UINT64_MAX;
    heading->fields &= ~(uint32_t)CGD_PERF_PERIOD;
    if (number != CGD_NO_NUMBER && digits.length == 0 &&
        (latest[1].width + (latest[0].width == 0) >= PERIOD_WIDTH ||
         (heading->fields & CGD_PERF_TIME) != 0 || is_figure(latest[0].text))) {
        heading->fields |= CGD_PERF_PERIOD;
    }
}

static void parse_words(cgd_span line, uint32_t expected, cgd_perf_heading *heading)
{
    field latest[2] = {{{"", 0}, 0}, {{"", 0}, 0}};
    cgd_span rest = line;
    field word = eat_field(&rest);
    const char *const name = word.text.text;

    memset(heading, 0, sizeof *heading);
    heading->event = cgd_before(line, 0);
    heading->rest = line;
    for (; word.text.length > 0; word = eat_field(&rest)) {
        const bool is_in_name = (size_t)(rest.text - name) <= LONGEST_THREAD_NAME;
        const bool has_colon = word.text.text[word.text.length - 1] == ':';

        if (has_colon && (expected & CGD_PERF_TIME) != 0 && is_time(word.text)) {
            heading->fields = CGD_PERF_TIME;
            heading->is_wide = word.text.length > 8;
            heading->rest = rest;
        } else if (has_colon && (expected & CGD_PERF_EVENT) != 0 &&
                   cgd_is_alnum(word.text.text[0]) &&
                   (!is_in_name || is_event_in_name(heading, latest[1].text, rest))) {
            heading->fields |= CGD_PERF_EVENT;
            heading->event = cgd_before(word.text, word.text.length - 1);
            heading->rest = rest;
            take_period(heading, latest);
            if (!is_in_name) {
                break;
            }
        } else if (!is_in_heading(word, rest, is_in_name,
                                  expected != 0 && word.text.text == name)) {
            break;
        }
        latest[0] = latest[1];
        latest[1] = word;
    }
    if ((heading->fields & CGD_PERF_EVENT) == 0) {
        take_period(heading, latest);
    }
    heading->fields &= expected;
}

/* A quick way for a heading that has all fields, and this event. False for any other. */
static bool parse_usual(cgd_span line, cgd_span event, cgd_perf_heading *heading)
{
    const size_t colon = cgd_find_byte(line, ':');

    if (colon < 8 || colon + event.length + 2 > line.length || line.text[colon - 7] != '.') {
        return false;
    }
    const char *const end = line.text + line.length - event.length - 1;
    const char *at = line.text + colon + 1;
    uint64_t period = 0;

    while (at < end && *at == ' ') {
        at++;
    }
    for (const char *const last = end - at > 18 ? at + 18 : end; at < last && cgd_is_digit(*at);) {
        period = period * 10U + (uint8_t)(*at++ - '0');
    }
    while (at < end && *at == ' ') {
        at++;
    }
    heading->fields = CGD_PERF_ANY;
    heading->period = period;
    heading->event = event;
    heading->rest = cgd_after(line, (size_t)(at - line.text) + event.length + 1);
    return period > 0 && at[-1] == ' ' && at[event.length] == ':' &&
           (at == end || at[event.length + 1] == ' ') && memcmp(at, event.text, event.length) == 0;
}

void cgd_perf_parse_heading(cgd_span line, uint32_t expected, cgd_span usual,
                            cgd_perf_heading *heading)
{
    if (expected != CGD_PERF_ANY || usual.length == 0 || !parse_usual(line, usual, heading)) {
        parse_words(line, expected, heading);
    }
}

/* ---- Frames ---- */

/* Both a symbol and a path may have parentheses: "f(void (*)(int)) (/tmp/a (deleted))". The object
 * is in the first that hold a path, and ends before a blank. Failing that, it is in the last, if
 * they end the frame and hold no others. */
void cgd_perf_split_tail(cgd_perf_frame *frame)
{
    cgd_span symbol = frame->tail;
    size_t start = 0;
    size_t end = 0;

    for (size_t at = 0; at < symbol.length; at += 1 + cgd_find_byte(cgd_after(symbol, at), ' ')) {
        const uint32_t found =
            cgd_starts_one_of(cgd_after(symbol, at), "(/|([|(inlined)| |ilen: |insn: |ABI:|");

        frame->has_path = found >= 1 && found <= 3;
        start = symbol.text[at] == '(' && (at > 0 || frame->has_path) ? at + 1 : start;
        if (found != 0) {
            symbol.length = frame->has_path ? symbol.length : at - (at > 0);
            break;
        }
    }
    for (end = start; end < symbol.length; end++) {
        if (symbol.text[end] == ')' &&
            (!frame->has_path || cgd_at(symbol, end + 1) == ' ' || end + 1 == symbol.length)) {
            break;
        }
    }
    const bool has_object = frame->has_path || (start > 0 && end + 1 == symbol.length);

    frame->object = cgd_after(cgd_before(symbol, end), has_object ? start : end);
    frame->symbol = has_object ? cgd_trim_end(cgd_before(symbol, start - 1)) : symbol;
}

/* -F addr has the same form as the ip, and comes first. If no field is wide enough, the text has
 * lost its blanks. */
void cgd_perf_parse_frame(cgd_span text, cgd_perf_frame *frame)
{
    cgd_span rest = text;

    memset(frame, 0, sizeof *frame);
    frame->address = frame->tail = cgd_before(text, 0);
    for (bool is_first = true; rest.length > 0 && !frame->is_in_chain; is_first = false) {
        const field word = eat_field(&rest);
        const bool is_thread = is_first && cgd_is_digit(cgd_at(rest, 1)) &&
                               cgd_contains(rest, ": "); /* such as "dd" */

        if ((is_first || word.width >= CGD_PERF_ADDRESS_WIDTH) && is_address(word.text) &&
            !is_thread && cgd_at(rest, 0) == ' ' &&
            ((uint8_t)cgd_at(rest, 1) > ' ' || cgd_starts(rest, "  ("))) {
            frame->address = word.text;
            frame->tail =
                cgd_after(rest, rest.text[1] == ' ' ? 2 : 1); /* its symbol may be empty */
            frame->width = word.width;
            frame->is_first = is_first;
            frame->is_in_chain =
                is_first && text.text[0] == '\t' && word.width == CGD_PERF_ADDRESS_WIDTH;
        }
    }
    cgd_perf_split_tail(frame);
}
