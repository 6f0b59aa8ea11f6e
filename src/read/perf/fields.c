#include "read/perf/fields.h"

#include "base/mem.h"
#include "input/newline.h"
#include "read/stacks.h"

#define LONGEST_THREAD_NAME 15U

/* The widths of fields, with the blank that ends the field before. */
#define THREAD_WIDTH 6U
#define PERIOD_WIDTH 11U

typedef struct {
    cgd_span text;
    size_t width; /* with the blanks before it */
} field;

static inline field eat_field(cgd_span *line)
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
static inline bool is_figure(cgd_span word)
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
    return word.length > 0 && word.length < CGD_PERF_ADDRESS_WIDTH &&
           cgd_count_hex(word) == word.length;
}

/* Whether the word can stand before the event, though it is past a thread's name: a figure, or the
 * letters of -F misc. The ip cannot, but a thread "dd" under an indent looks like one. */
static bool is_in_heading(field word, cgd_span rest, bool is_in_name, bool is_first)
{
    if (word.width >= CGD_PERF_ADDRESS_WIDTH && rest.length > 0 && is_address(word.text)) {
        return is_first && word.width > CGD_PERF_ADDRESS_WIDTH;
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

    heading->is_wide |= is_figure(latest[1].text) && latest[1].width >= THREAD_WIDTH;
    heading->period = number == CGD_NUMBER ? heading->period : UINT64_MAX;
    heading->fields &= ~(uint32_t)CGD_PERF_PERIOD;
    if (number != CGD_NO_NUMBER && digits.length == 0 &&
        (latest[1].width + (latest[0].width == 0) >= PERIOD_WIDTH ||
         (heading->fields & CGD_PERF_TIME) != 0 || is_figure(latest[0].text))) {
        heading->fields |= CGD_PERF_PERIOD;
    }
}

void cgd_perf_parse_heading(cgd_span line, uint32_t expected, cgd_perf_heading *heading)
{
    field latest[2] = {{{"", 0}, 0}, {{"", 0}, 0}};
    cgd_span rest = line;
    field word = eat_field(&rest);
    const char *const name = word.text.text;

    memset(heading, 0, sizeof *heading);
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
        } else if ((heading->fields & CGD_PERF_EVENT) == 0) {
            heading->rest = rest;
        }
        latest[0] = latest[1];
        latest[1] = word;
    }
    if ((heading->fields & CGD_PERF_EVENT) == 0) {
        take_period(heading, latest);
    }
    heading->fields &= expected;
}

bool cgd_perf_parse_usual(cgd_span line, cgd_span event, cgd_perf_heading *heading)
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

/* -F addr has the same form as the ip, and comes first. If no field is wide enough, the text has
 * lost its blanks. */
cgd_span cgd_perf_find_frame(cgd_span rest, size_t *width)
{
    cgd_span frame = cgd_before(rest, 0);

    *width = 0;
    for (bool is_first = true; rest.length > 0; is_first = false) {
        const field word = eat_field(&rest);

        if ((is_first || word.width >= CGD_PERF_ADDRESS_WIDTH) && is_address(word.text) &&
            (uint8_t)cgd_at(rest, 1) > ' ') {
            frame.text = word.text.text;
            frame.length = word.text.length + rest.length;
            *width = word.width;
        }
    }
    return frame;
}

bool cgd_perf_is_frame(cgd_span line)
{
    const bool has_tab = cgd_at(line, 0) == '\t';
    const field address = eat_field(&line);

    return has_tab && address.width == CGD_PERF_ADDRESS_WIDTH && is_address(address.text) &&
           cgd_at(line, 0) == ' ';
}

cgd_span cgd_perf_eat_address(cgd_span *frame)
{
    cgd_span rest = *frame;
    const field address = eat_field(&rest);

    if (!is_address(address.text) || cgd_at(rest, 0) == '\t') {
        return cgd_before(rest, 0);
    }
    cgd_eat_blanks(&rest);
    *frame = rest;
    return address.text;
}

/* A path may have parentheses, as in "(/tmp/a (deleted))", so the last one is followed by a blank.
 */
static cgd_span path_at(cgd_span text)
{
    size_t length = 0;

    while (length < text.length &&
           (text.text[length] != ')' || (uint8_t)cgd_at(text, length + 1) > ' ')) {
        length++;
    }
    return cgd_before(text, length);
}

/* A symbol may have parentheses too, as in "f(void (*)(int))". An object is the first that hold a
 * path or "[...]", or else the last, if they end the frame and hold no others. */
cgd_span cgd_perf_cut_object(cgd_span *frame)
{
    const cgd_span whole = *frame;

    for (size_t at = 0; at < whole.length; at += 1 + cgd_find_byte(cgd_after(whole, at + 1), ' ')) {
        cgd_span rest = cgd_after(whole, at + (at > 0));

        if (cgd_starts_one_of(rest, "(/|([|") != 0) {
            frame->length = at;
            return path_at(cgd_after(rest, 1));
        }
        if (at > 0 && cgd_starts_one_of(rest, " |ilen: |insn: |ABI:|") != 0) {
            frame->length = at;
            break;
        }
    }
    const size_t start = cgd_past_last(*frame, '(');
    const cgd_span object = cgd_after(*frame, start);

    if (start < 2 || frame->text[start - 2] != ' ' || object.length == 0 ||
        cgd_find_byte(object, ')') != object.length - 1) {
        return cgd_before(object, 0);
    }
    frame->length = start - 2;
    return cgd_before(object, object.length - 1);
}
