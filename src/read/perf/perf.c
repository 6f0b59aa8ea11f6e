#include "read/perf/perf.h"

#include "base/mem.h"

typedef struct {
    cgd_span event;
    cgd_span rest;
    uint64_t period;
    bool has_time;
} perf_heading;

/* Takes the last word off the text. */
static cgd_span cut_word(cgd_span *text)
{
    size_t end = text->length;

    while (end > 0 && (uint8_t)text->text[end - 1] <= ' ') {
        end--;
    }
    for (text->length = end; text->length > 0 && (uint8_t)text->text[text->length - 1] > ' ';) {
        text->length--;
    }
    const cgd_span word = {text->text + text->length, end - text->length};

    return word;
}

/* A process, a thread, a CPU, a time or a period: "12/13", "-1", "[001]", "5.000001:". */
static bool is_figure(cgd_span word)
{
    return cgd_is_digit(cgd_at(word, cgd_at(word, 0) == '[' || cgd_at(word, 0) == '-'));
}

/* Seconds with six decimals or nine. */
static bool ends_in_time(cgd_span text)
{
    return cgd_is_digit(cgd_at(text, text.length - 1)) &&
           (cgd_at(text, text.length - 7) == '.' || cgd_at(text, text.length - 10) == '.');
}

/* A number just before the event is the period, unless it alone follows the command, as a thread.
 */
static bool parse_figures(cgd_span front, perf_heading *heading)
{
    cgd_span last = cut_word(&front);

    if (!is_figure(last)) {
        return false;
    }
    if (cgd_eat_number(&last, &heading->period) == CGD_NO_NUMBER || last.length > 0 ||
        !(heading->has_time || front.length == 0 || is_figure(cut_word(&front)))) {
        heading->period = 1;
    }
    return true;
}

/* The command's name may be any words, so the event is found as the first word that follows a
 * figure and ends in a colon. */
static bool parse_heading(cgd_span line, perf_heading *heading)
{
    heading->has_time = false;
    for (size_t at = 0; (at += cgd_find_byte(cgd_after(line, at), ':')) < line.length; at++) {
        cgd_span front = cgd_before(line, at);

        if ((uint8_t)cgd_at(line, at + 1) > ' ') {
            continue;
        }
        if (!heading->has_time && ends_in_time(front)) {
            heading->has_time = true;
            continue;
        }
        heading->event = cut_word(&front);
        if (cgd_is_letter(cgd_at(heading->event, 0)) && parse_figures(front, heading)) {
            heading->rest = cgd_after(line, at + 1);
            cgd_eat_blanks(&heading->rest);
            return true;
        }
    }
    return false;
}

bool cgd_perf_probe(cgd_span line)
{
    perf_heading heading;

    return parse_heading(line, &heading);
}

/* Takes the address off the front of a frame. */
static bool eat_address(cgd_span *frame)
{
    const size_t digits = cgd_count_hex(*frame);

    if (digits == 0 || (digits < frame->length && !cgd_is_blank(frame->text[digits]))) {
        return false;
    }
    *frame = cgd_after(*frame, digits);
    cgd_eat_blanks(frame);
    return true;
}

/* Takes " (OBJECT)" off the end of a frame. Both may have parentheses, so it starts with the first
 * " (/", or else with the last " (". */
static cgd_span cut_object(cgd_span *frame)
{
    cgd_span object = cgd_before(*frame, 0);

    if (cgd_at(*frame, frame->length - 1) != ')') {
        return object;
    }
    const cgd_span whole = cgd_before(*frame, frame->length - 1);

    for (size_t at = 0; (at += cgd_find_byte(cgd_after(whole, at), '(')) < whole.length; at++) {
        if (at == 0 || cgd_is_blank(whole.text[at - 1])) {
            *frame = cgd_before(whole, at - (at > 0));
            object = cgd_after(whole, at + 1);
            if (cgd_at(object, 0) == '/') {
                break;
            }
        }
    }
    return object;
}

static bool has_object(cgd_span frame)
{
    const cgd_span object = cut_object(&frame);

    return cgd_starts_one_of(object, "/|[|inlined|") != 0;
}

/* What follows a frame's address, in any number of windows. */
static void read_symbol(cgd_perf *perf, cgd_capture *capture, cgd_piece symbol)
{
    if (!symbol.last) {
        cgd_capture_name(capture, &symbol, capture->feed->lines.capacity / 2);
        return;
    }
    const cgd_span object = cut_object(&symbol.text);

    perf->has_objects = perf->has_objects || object.length > 0;
    symbol.text = cgd_bare_symbol(symbol.text);
    cgd_capture_name(capture, &symbol, 0);
    if (cgd_capture_records(capture)) {
        cgd_stack_add(
            &capture->stack, capture->records,
            cgd_before(object, cgd_at(object, 0) != '/' &&
                                       cgd_starts_one_of(object, "[unknown]|inlined|") != 0
                                   ? 0
                                   : object.length));
    }
}

/* Without a use for calls, only the first frame, which is the leaf, needs its name. */
static void begin_frame(cgd_perf *perf, cgd_capture *capture, const cgd_piece *symbol)
{
    if (perf->stage == CGD_PERF_IN_SAMPLE && cgd_capture_records(capture)) {
        perf->names_frame = capture->stack.depth == 0 || capture->stack.frames != NULL;
        if (perf->names_frame) {
            read_symbol(perf, capture, *symbol);
        } else {
            capture->stack.depth++;
        }
    }
}

static void end_sample(cgd_perf *perf, cgd_capture *capture)
{
    if (perf->stage == CGD_PERF_IN_SAMPLE && cgd_capture_records(capture)) {
        const cgd_piece unknown = {{perf->first_event, 0}, true};

        if (capture->stack.depth == 0) {
            read_symbol(perf, capture, unknown);
        }
        cgd_stack_charge(&capture->stack, capture->records, CGD_LEAF_FIRST);
    }
}

static void begin_sample(cgd_perf *perf, cgd_capture *capture, cgd_span event, uint64_t period)
{
    if (capture->stage == CGD_CAPTURE_CLOSED && cgd_capture_begin(capture, CGD_INPUT_PERF, event)) {
        perf->has_objects = false;
        cgd_samples_open(&perf->samples, capture->records, event);
        if (cgd_ok(capture->fault)) {
            cgd_stack_prepare(&capture->stack, capture->records);
        }
    }
    perf->stage = cgd_capture_records(capture) &&
                          cgd_samples_take(&perf->samples, capture->records, event, period)
                      ? CGD_PERF_IN_SAMPLE
                      : CGD_PERF_IN_UNUSED_SAMPLE;
}

static void begin_first_sample(cgd_perf *perf, cgd_capture *capture)
{
    const cgd_span event = {perf->first_event, perf->first_event_length};

    begin_sample(perf, capture, event, perf->first_period);
}

/* "Found 3 errors:" could be a heading too, so the first needs a time, or a frame with an object.
 */
static bool read_heading(cgd_perf *perf, cgd_capture *capture, const cgd_piece *line)
{
    perf_heading heading;

    if (!parse_heading(line->text, &heading) || heading.event.length > sizeof perf->first_event) {
        return false;
    }
    /* Such a line opens no capture in the first input, and both sides must read alike. */
    if (capture->stage == CGD_CAPTURE_CLOSED && cgd_is_other_text(line->text)) {
        return false;
    }
    cgd_piece symbol = {heading.rest, line->last};
    const bool has_frame = eat_address(&symbol.text);

    if (capture->stage != CGD_CAPTURE_CLOSED) {
        if (perf->has_times && !heading.has_time) {
            return false;
        }
        end_sample(perf, capture);
        begin_sample(perf, capture, heading.event, heading.period);
    } else {
        perf->stage = CGD_PERF_DOUBTFUL;
        perf->has_times = heading.has_time;
        perf->first_period = heading.period;
        perf->first_event_length = heading.event.length;
        memcpy(perf->first_event, heading.event.text, heading.event.length);
        if (heading.has_time || (has_frame && has_object(symbol.text))) {
            begin_first_sample(perf, capture);
        }
    }
    if (has_frame) {
        begin_frame(perf, capture, &symbol);
    }
    return true;
}

bool cgd_perf_push(cgd_perf *perf, cgd_capture *capture, const cgd_piece *window)
{
    if (capture->continues_line) {
        if (perf->names_frame) {
            read_symbol(perf, capture, *window);
        }
        return true;
    }
    cgd_piece symbol = *window;
    const bool has_address = eat_address(&symbol.text);
    /* A command such as "dd" looks like an address, but no name looks like a thread. */
    const bool is_surely_frame = has_address && !perf->follows_blank &&
                                 perf->stage > CGD_PERF_DOUBTFUL &&
                                 !cgd_is_digit(cgd_at(symbol.text, 0));

    if (capture->feed->lines.ends_input && perf->has_objects &&
        capture->stage != CGD_CAPTURE_CLOSED && !cgd_ends(window->text, ")") &&
        (has_address || cgd_perf_probe(window->text))) {
        cgd_fail(capture->fault, CGD_CUT_SHORT, "cut short in a line; capture it again");
    }
    perf->names_frame = false;
    if (is_surely_frame || !read_heading(perf, capture, window)) {
        const bool is_frame =
            is_surely_frame || (has_address && (has_object(symbol.text) || !symbol.last));

        if (perf->stage == CGD_PERF_DOUBTFUL) {
            perf->stage = CGD_PERF_BETWEEN;
            if (is_frame) {
                begin_first_sample(perf, capture);
            }
        }
        if (!is_frame) {
            return false;
        }
        begin_frame(perf, capture, &symbol);
    }
    perf->follows_blank = false;
    return true;
}

void cgd_perf_close(cgd_perf *perf, cgd_capture *capture)
{
    end_sample(perf, capture);
    cgd_samples_close(&perf->samples, capture->records);
}
