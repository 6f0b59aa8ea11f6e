#include "input/lines.h"

#include "base/arith.h"
#include "base/mem.h"
#include "config.h"
#include "input/newline.h"

/* What web pages and editors put into text, and the byte that each stands for. */
#define STAND_INS                                                                                  \
    "</pre>|</code>|</details>|\xC2\xA0|&nbsp;|\xE2\x88\x92|&lt;|&gt;|&amp;|&quot;|&#39;|&#x27;|"
#define STOOD_FOR "     -<>&\"''"
#define QUOTE_ENDS 2U /* the first of those */
#define LONGEST_STAND_IN 10U

void cgd_lines_begin(cgd_lines *lines, char *buffer, size_t capacity,
                     bool (*opens_document)(cgd_span line))
{
    memset(lines, 0, sizeof *lines);
    lines->number = 1;
    lines->buffer = buffer;
    lines->capacity = capacity;
    lines->margin.opens_document = opens_document;
}

static cgd_span tidy_start(cgd_lines *lines, cgd_span line)
{
    if (CGD_FULL && lines->tidying == CGD_TIDY_VERBATIM && lines->margin.length == 0 &&
        cgd_is_alnum(cgd_at(line, 0))) {
        return line;
    }
    if (CGD_WITH_TEXT) {
        line = cgd_margin_strip(&lines->margin, line, lines->tidying == CGD_TIDY_SEEKING);
    } else {
        cgd_eat_blanks(&line);
    }
    lines->has_text = lines->has_text || line.length > 0;
    return line;
}

static bool end_line(cgd_lines *lines, cgd_piece *window)
{
    const cgd_span line = {lines->buffer, lines->length};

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

/* The first window waits until the margin's room has been filled again. */
static bool is_full(cgd_lines *lines)
{
    const cgd_span held = {lines->buffer, lines->length};

    if (lines->length == lines->capacity && !lines->mid_line) {
        hold(lines, tidy_start(lines, held));
        lines->mid_line = true;
    }
    return lines->length == lines->capacity;
}

/* In verbatim text that has had no colour so far, an escape inside a line is part of a name. */
static bool is_colour_code(cgd_lines *lines, char byte)
{
    const bool is_in_name =
        !lines->coloured && lines->length > 0 && lines->tidying == CGD_TIDY_VERBATIM;

    if (!CGD_WITH_TEXT || is_in_name || !cgd_is_colour(&lines->escape, byte)) {
        return false;
    }
    lines->coloured = true;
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
    if (!CGD_WITH_TEXT || lines->tidying == CGD_TIDY_VERBATIM) {
        return;
    }
    if (byte == '>' && lines->tidying == CGD_TIDY_SEEKING) {
        const cgd_span line = {lines->buffer, lines->length};
        const size_t tag = cgd_past_last(line, '<');

        lines->margin.is_quoted |=
            tag > lines->restored &&
            cgd_starts_one_of(cgd_after(line, tag), "pre>|pre |code>|code |") != 0;
    }
    if ((uint8_t)byte >= 0x80 || byte == ';' || byte == '>') {
        restore_ascii(lines);
    }
}

/* A clean line that is all there is read where it lies. */
static bool take_in_place(cgd_lines *lines, cgd_span *text, cgd_piece *window)
{
    const char *const end = text->text + cgd_smaller(text->length, lines->capacity + 1);
    const char *const newline = cgd_find_newline(text->text, end);
    const cgd_span line = cgd_before(*text, (size_t)(newline - text->text));

    if (newline == end || line.text[0] == '\x1B') {
        return false;
    }
    *text = cgd_after(*text, line.length + 1);
    window->text = tidy_start(lines, line);
    window->last = true;
    return true;
}

/* Inside such a line, which a chunk's end has cut, bytes need only be copied. */
static void hold_plain_run(cgd_lines *lines, cgd_span *text)
{
    if (lines->length == 0 || !lines->newlines || lines->coloured ||
        lines->tidying != CGD_TIDY_VERBATIM) {
        return;
    }
    const size_t room = cgd_smaller(text->length - 1, lines->capacity - lines->length);
    const size_t count = (size_t)(cgd_find_newline(text->text, text->text + room) - text->text);

    memcpy(lines->buffer + lines->length, text->text, count);
    lines->length += count;
    *text = cgd_after(*text, count);
}

bool cgd_lines_next(cgd_lines *lines, cgd_span *text, cgd_piece *window)
{
    if (CGD_FULL && cgd_lines_are_clean(lines) && take_in_place(lines, text, window)) {
        return true;
    }
    while (text->length > 0) {
        if (CGD_FULL) {
            hold_plain_run(lines, text);
        }
        const char byte = text->text[0];
        const bool is_ending = byte == '\n' || (byte == '\r' && !lines->newlines);
        const bool has_ended = byte == '\n' && !lines->newlines && lines->previous == '\r';

        if (is_ending) {
            lines->newlines = byte == '\n';
        } else if (!is_colour_code(lines, byte)) {
            if (is_full(lines)) {
                window->text.text = lines->buffer;
                window->text.length = lines->length;
                window->last = false;
                return true;
            }
            append_byte(lines, byte);
        }
        lines->previous = byte;
        *text = cgd_after(*text, 1);
        if (is_ending && !has_ended) {
            return end_line(lines, window);
        }
    }
    return false;
}

bool cgd_lines_last(cgd_lines *lines, cgd_piece *window)
{
    lines->ends_input = true;
    if (lines->length > 0 || lines->mid_line) {
        return end_line(lines, window);
    }
    lines->number--;
    return false;
}

void cgd_lines_advance(cgd_lines *lines, const cgd_piece *window, size_t left)
{
    if (!window->last) {
        hold(lines, cgd_after(window->text, window->text.length - left));
        return;
    }
    lines->length = lines->restored = 0;
    lines->escape = CGD_ESCAPE_NONE;
    lines->mid_line = false;
    lines->number += !lines->ends_input;
}
