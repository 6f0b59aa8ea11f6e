#include "read/perf/fields.h"

#include "base/mem.h"
#include "input/newline.h"
#include "read/stacks.h"

#define LONGEST_THREAD_NAME 15U

/* The widths of fields, with the blank that ends the field before. */
#define THREAD_WIDTH 6U
#define PERIOD_WIDTH 11U
#define ADDRESS_WIDTH 17U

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
    return word.length > 0 && word.length < ADDRESS_WIDTH && cgd_count_hex(word) == word.length;
}

/* Among the bytes of a thread's name, such as "tmux: server", an event needs more than its colon.
 */
static bool is_event_in_name(const cgd_perf_heading *heading, cgd_span before, cgd_span rest)
{
    const field next = eat_field(&rest);

    return heading->time.length > 0 || next.text.length == 0 ||
           (is_address(next.text) && (is_figure(before) || next.width >= ADDRESS_WIDTH));
}

/* `fields` are the last two before the event, or before the address. */
static void take_period(cgd_perf_heading *heading, const field *fields, bool starts_line)
{
    cgd_span digits = fields[1].text;
    const cgd_number number = cgd_eat_number(&digits, &heading->period);

    heading->has_thread = is_figure(fields[1].text) && fields[1].width >= THREAD_WIDTH;
    heading->period_sign = CGD_NO_PERIOD;
    if (number == CGD_NO_NUMBER || digits.length > 0) {
        return;
    }
    if (number == CGD_NUMBER_OVERFLOWS) {
        heading->period = UINT64_MAX;
    }
    if (fields[1].width + starts_line >= PERIOD_WIDTH || heading->time.length > 0) {
        heading->period_sign = CGD_PERIOD;
    } else if (is_figure(fields[0].text)) {
        heading->period_sign = CGD_PERIOD_OR_THREAD;
    }
}

void cgd_perf_parse_heading(cgd_span line, cgd_perf_heading *heading)
{
    field latest[2] = {{{"", 0}, 0}, {{"", 0}, 0}};
    cgd_span rest = line;
    field word = eat_field(&rest);
    const char *const name = word.text.text;

    memset(heading, 0, sizeof *heading);
    heading->rest = line;
    for (; word.text.length > 0; word = eat_field(&rest)) {
        const bool is_in_name = (size_t)(rest.text - name) <= LONGEST_THREAD_NAME;

        if (word.text.text[word.text.length - 1] != ':') {
            /* The letters of -F misc are no figure, but as short. */
            if ((word.width >= ADDRESS_WIDTH && rest.length > 0 && is_address(word.text) &&
                 word.text.text != name) ||
                !(is_in_name || word.text.text == name || is_figure(word.text) ||
                  word.text.length <= 2)) {
                break;
            }
            heading->rest = heading->event.length == 0 ? rest : heading->rest;
        } else if (is_time(word.text)) {
            heading->time = word.text;
            heading->event.length = 0;
            heading->rest = rest;
        } else if (cgd_is_alnum(word.text.text[0]) &&
                   (!is_in_name || is_event_in_name(heading, latest[1].text, rest))) {
            heading->event = cgd_before(word.text, word.text.length - 1);
            heading->rest = rest;
            take_period(heading, latest, latest[1].text.text == name);
            if (!is_in_name) {
                return;
            }
        }
        latest[0] = latest[1];
        latest[1] = word;
    }
    if (heading->event.length == 0) {
        take_period(heading, latest, latest[1].text.text == name);
    }
}

/* -F addr has the same form as the ip, and comes first. If no field is wide enough, the text has
 * lost its blanks. */
cgd_span cgd_perf_find_frame(cgd_span rest)
{
    cgd_span frame = rest;
    field word = eat_field(&rest);

    if (!is_address(word.text) || rest.length == 0) {
        frame.length = 0;
    }
    for (; rest.length > 0; word = eat_field(&rest)) {
        if (word.width >= ADDRESS_WIDTH && is_address(word.text) && cgd_at(rest, 1) != ' ') {
            frame.text = word.text.text;
            frame.length = word.text.length + rest.length;
        }
    }
    return frame;
}

bool cgd_perf_is_frame(cgd_span line)
{
    const bool has_tab = cgd_at(line, 0) == '\t';
    const field address = eat_field(&line);

    return has_tab && address.width == ADDRESS_WIDTH && is_address(address.text) &&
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

    while (length < text.length && (text.text[length] != ')' || cgd_at(text, length + 1) > ' ')) {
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
