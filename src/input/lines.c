#include "input/lines.h"

#include "base/arith.h"
#include "base/mem.h"
#include "config.h"
#include "lanes.h"

/* What web pages and editors put into text, and the byte that each stands for. */
#define STAND_INS                                                                                  \
    "</pre>|</code>|</details>|\xC2\xA0|&nbsp;|\xE2\x88\x92|&lt;|&gt;|&amp;|&quot;|&#39;|&#x27;|"
#define STOOD_FOR "     -<>&\"''"
#define QUOTE_ENDS 2U /* the first of those */
#define LONGEST_STAND_IN 10U

size_t cgd_find_byte(cgd_span text, char byte)
{
    size_t at = 0;

    for (; at + CGD_LANE_COUNT <= text.length; at += CGD_LANE_COUNT) {
        const cgd_lanes found = cgd_lanes_equal(cgd_lanes_load(text.text + at), byte);

        if (cgd_lanes_any(found)) {
            return at + cgd_lanes_first(found);
        }
    }
    while (at < text.length && text.text[at] != byte) {
        at++;
    }
    return at;
}

void cgd_lines_begin(cgd_lines *lines, char *buffer, size_t capacity, cgd_fault *fault)
{
    memset(lines, 0, sizeof *lines);
    lines->number = 1;
    lines->buffer = buffer;
    lines->capacity = capacity;
    lines->source.fault = fault;
}

static cgd_span tidy_start(cgd_lines *lines, cgd_span line)
{
    if (!CGD_WITH_TEXT) {
        return line;
    }
    if (lines->tidying == CGD_TIDY_NONE) {
        (void)cgd_eat(&line, CGD_BYTE_ORDER_MARK);
    } else {
        if (lines->tidying == CGD_TIDY_SEEKING ||
            (CGD_WITH_CAPTURES && lines->tidying == CGD_TIDY_WATCHFUL)) {
            cgd_margin_learn(&lines->margin, line, lines->tidying == CGD_TIDY_SEEKING);
        }
        line = cgd_margin_strip(&lines->margin, line);
    }
    cgd_span text = line;

    cgd_eat_blanks(&text);
    lines->was_blank = CGD_FULL && text.length == 0;
    lines->has_text = lines->has_text || text.length > 0;
    return line;
}

static cgd_span held_text(const cgd_lines *lines)
{
    const cgd_span held = {lines->buffer, lines->length};

    return held;
}

static bool end_line(cgd_lines *lines, cgd_piece *window)
{
    cgd_span line = held_text(lines);

    line.length -= cgd_at(line, line.length - 1) == '\r';
    window->text = lines->mid_line ? line : tidy_start(lines, line);
    window->last = true;
    return true;
}

static void hold(cgd_lines *lines, cgd_span text)
{
    memmove(lines->buffer, text.text, text.length);
    lines->length = text.length;
    lines->restored = 0;
}

/* The first window waits until the room of the margin and the indent has been filled again. */
static bool is_full(cgd_lines *lines)
{
    if (lines->length == lines->capacity && !lines->mid_line) {
        cgd_span start = tidy_start(lines, held_text(lines));

        if (lines->tidying != CGD_TIDY_NONE) {
            cgd_eat_blanks(&start);
        }
        hold(lines, start);
        lines->mid_line = true;
        lines->was_blank = false;
    }
    return lines->length == lines->capacity;
}

/* Whether the byte belongs to "ESC [ parameters letter" or "ESC ( B". In verbatim text that has had
 * no colour so far, an escape inside a line is part of a name. */
static bool is_colour_code(cgd_lines *lines, char byte)
{
    if (lines->escape == CGD_ESCAPE_BEGUN) {
        lines->escape = byte == '[' || byte == '(' ? CGD_ESCAPE_PARAMETERS : CGD_ESCAPE_NONE;
    } else if (lines->escape == CGD_ESCAPE_PARAMETERS) {
        lines->escape = (uint8_t)byte >= '@' ? CGD_ESCAPE_NONE : CGD_ESCAPE_PARAMETERS;
    } else if (byte == '\x1B' &&
               (lines->coloured || lines->length == 0 || lines->tidying > CGD_TIDY_VERBATIM)) {
        lines->escape = CGD_ESCAPE_BEGUN;
        lines->coloured = true;
    } else {
        return false;
    }
    return true;
}

/* Undoes a stand-in that the line ends with, but only once: "&amp;lt;" is "&lt;". */
static void restore_ascii(cgd_lines *lines)
{
    const size_t most = cgd_smaller(lines->length - lines->restored, LONGEST_STAND_IN);

    for (size_t count = 2; count <= most; count++) {
        char *const start = lines->buffer + lines->length - count;
        cgd_span tail = {start, count};
        const uint32_t found = *start == '&' || *start == '<' || (uint8_t)*start >= 0xC2
                                   ? cgd_eat_one_of(&tail, STAND_INS)
                                   : 0;

        if (found != 0 && tail.length == 0) {
            *start = STOOD_FOR[found - 1];
            lines->restored = lines->length -= count - 1;
            lines->margin.is_quoted &= found > QUOTE_ENDS;
            return;
        }
    }
}

static void append_byte(cgd_lines *lines, char byte)
{
    lines->buffer[lines->length++] = byte;
    if (!CGD_WITH_TEXT || lines->tidying < CGD_TIDY_PROSE) {
        return;
    }
    if (byte == '>' && lines->tidying == CGD_TIDY_SEEKING) {
        const cgd_span line = held_text(lines);
        const size_t tag = cgd_past_last(line, '<');

        lines->margin.is_quoted |=
            tag > lines->restored &&
            cgd_starts_one_of(cgd_after(line, tag), "pre>|pre |code>|code |") != 0;
    }
    if ((uint8_t)byte >= 0x80 || byte == ';' || byte == '>') {
        restore_ascii(lines);
    }
}

/* Past the first byte of a verbatim line, bytes need only be copied. Leaves a byte at least. */
static void hold_plain_run(cgd_lines *lines)
{
    if (lines->length == 0 || !lines->newlines || lines->coloured ||
        lines->tidying > CGD_TIDY_VERBATIM) {
        return;
    }
    const size_t room = cgd_smaller(lines->text.length - 1, lines->capacity - lines->length);
    const size_t count = cgd_find_byte(cgd_before(lines->text, room), '\n');

    memcpy(lines->buffer + lines->length, lines->text.text, count);
    lines->length += count;
    lines->text = cgd_after(lines->text, count);
}

/* After one blank line, those that follow need only be counted. Leaves a byte at least. */
static void skip_blank_lines(cgd_lines *lines)
{
    const cgd_span text = lines->text;
    const char ending = lines->previous;

    for (size_t at = 0; at + 1 < text.length; at++) {
        if (text.text[at] == ending) {
            lines->number++;
            lines->text = cgd_after(text, at + 1);
        } else if (!cgd_is_blank(text.text[at])) {
            break;
        }
    }
}

static bool cut_line(cgd_lines *lines, cgd_piece *window)
{
    if (CGD_FULL && lines->was_blank && lines->tidying != CGD_TIDY_NONE &&
        lines->previous == (lines->newlines ? '\n' : '\r')) {
        skip_blank_lines(lines);
    }
    while (lines->text.length > 0) {
        if (CGD_FULL) {
            hold_plain_run(lines);
        }
        const char byte = lines->text.text[0];
        const bool is_ending = byte == '\n' || (byte == '\r' && !lines->newlines);
        const bool has_ended = byte == '\n' && !lines->newlines && lines->previous == '\r';

        if (is_ending) {
            lines->newlines = byte == '\n';
        } else if (!(CGD_WITH_TEXT && is_colour_code(lines, byte))) {
            if (is_full(lines)) {
                window->text = held_text(lines);
                window->last = false;
                return true;
            }
            append_byte(lines, byte);
        }
        lines->previous = byte;
        lines->text = cgd_after(lines->text, 1);
        if (is_ending && !has_ended) {
            return end_line(lines, window);
        }
    }
    return false;
}

/* At the end of the input: its last line, if that has no line ending. */
static bool cut_last_line(cgd_lines *lines, cgd_piece *window)
{
    if (!lines->source.is_closed || lines->ends_input || !cgd_ok(lines->source.fault)) {
        return false;
    }
    lines->ends_input = true;
    if (lines->length > 0 || lines->mid_line) {
        return end_line(lines, window);
    }
    lines->number--;
    return false;
}

bool cgd_lines_next(cgd_lines *lines, cgd_piece *window)
{
    while (cgd_ok(lines->source.fault)) {
        if (lines->text.length == 0) {
            lines->text = cgd_source_next(&lines->source);
        }
        if (lines->text.length == 0) {
            return cut_last_line(lines, window);
        }
        if (cut_line(lines, window)) {
            return true;
        }
    }
    return false;
}

void cgd_lines_advance(cgd_lines *lines, const cgd_piece *window, size_t left)
{
    if (!cgd_ok(lines->source.fault)) {
        return;
    }
    lines->continues = !window->last;
    if (!window->last) {
        hold(lines, cgd_after(window->text, window->text.length - left));
        return;
    }
    lines->length = lines->restored = 0;
    lines->escape = CGD_ESCAPE_NONE;
    lines->mid_line = false;
    lines->number += !lines->ends_input;
}
