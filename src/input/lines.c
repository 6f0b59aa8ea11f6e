#include "input/lines.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "input/newline.h"
#include "read/skim.h"
#include "state.h"

void cgd_lines_begin(cgd *d)
{
    const cgd_lines fresh = {.number = 1, .buffer = d->lines.buffer, .capacity = d->lines.capacity};

    d->lines = fresh;
}

void cgd_lines_take(cgd *d, cgd_span line)
{
    if (!d->lines.mid_line) {
        line = cgd_margin_strip(d, line);
    }
    (void)cgd_read(d, line, true);
    d->lines.mid_line = false;
    d->lines.number += !d->lines.ends_input;
}

static void end_line(cgd *d)
{
    const cgd_span line = {d->lines.buffer, d->lines.length};

    cgd_lines_take(d, line);
    d->lines.length = 0;
    d->lines.escape = CGD_ESCAPE_NONE;
}

static void drain_window(cgd *d)
{
    cgd_lines *const lines = &d->lines;
    cgd_span rest = {lines->buffer, lines->length};

    if (lines->mid_line) {
        rest = cgd_read(d, rest, false);
    } else {
        /* The reader gets its first window only once the margin's room has been filled again. */
        rest = cgd_margin_strip(d, rest);
        lines->mid_line = true;
        if (rest.length == lines->capacity) {
            rest = cgd_read(d, rest, false);
        }
    }
    memmove(lines->buffer, rest.text, rest.length);
    lines->length = cgd_ok(d) ? rest.length : 0;
}

/* In a profile that has had no colour so far, an escape inside a line is part of a name. */
static bool is_colour(cgd *d, char byte)
{
    cgd_lines *const lines = &d->lines;
    const bool is_in_name = !lines->coloured && lines->length > 0 && cgd_in_profile_body(d);

    if (is_in_name || !cgd_is_colour(&lines->escape, byte)) {
        return false;
    }
    lines->coloured = true;
    return true;
}

/* What web pages and editors put into a report, and the byte that each stands for. */
#define STAND_INS                                                                                  \
    "\xC2\xA0|\xE2\x88\x92|&lt;|&gt;|&amp;|&quot;|&#39;|&nbsp;|</pre>|</code>|</details>|"
#define STOOD_FOR " -<>&\"'    "
#define LONGEST_STAND_IN 10U

/* Undoes a stand-in that the line ends with. */
static void restore_ascii(cgd_lines *lines)
{
    for (size_t count = 2; count <= cgd_smaller(lines->length, LONGEST_STAND_IN); count++) {
        char *const start = lines->buffer + lines->length - count;
        cgd_span tail = {start, count};
        const uint32_t found = *start == '&' || *start == '<' || (uint8_t)*start >= 0xC2
                                   ? cgd_eat_one_of(&tail, STAND_INS)
                                   : 0;

        if (found != 0 && tail.length == 0) {
            *start = STOOD_FOR[found - 1];
            lines->length -= count - 1;
            return;
        }
    }
}

static void push_byte(cgd *d, char byte)
{
    cgd_lines *const lines = &d->lines;
    const bool line_has_ended = !lines->newlines && lines->previous == '\r';

    lines->previous = byte;
    if (byte == '\n' || (byte == '\r' && !lines->newlines)) {
        lines->newlines = byte == '\n';
        if (!(byte == '\n' && line_has_ended)) {
            end_line(d);
        }
    } else if (!is_colour(d, byte)) {
        if (lines->length == lines->capacity) {
            drain_window(d);
        }
        lines->buffer[lines->length++] = byte;
        if (((uint8_t)byte >= 0x80 || byte == ';' || byte == '>') && !cgd_in_profile_body(d)) {
            restore_ascii(lines);
        }
    }
}

/* Clean lines of a profile's body, which are nearly all of any large input, need no tidying. */
static bool can_skim(const cgd *d)
{
    return CGD_WITH_FAST_PATH && d->lines.previous == '\n' && !d->lines.coloured &&
           d->margin.length == 0 && cgd_in_profile_body(d);
}

/* Inside a line of such a body, which a chunk's end has cut, bytes need only be copied. */
static cgd_span hold_plain_run(cgd *d, cgd_span text)
{
    cgd_lines *const lines = &d->lines;

    if (lines->length == 0 || !lines->newlines || lines->coloured || !cgd_in_profile_body(d)) {
        return text;
    }
    const size_t room = cgd_smaller(text.length, lines->capacity - lines->length);
    const size_t count = (size_t)(cgd_find_newline(text.text, text.text + room) - text.text);

    memcpy(lines->buffer + lines->length, text.text, count);
    lines->length += count;
    return cgd_after(text, count);
}

void cgd_lines_push(cgd *d, cgd_span text)
{
    while (text.length > 0 && cgd_ok(d)) {
        if (can_skim(d)) {
            text = CGD_WITH_WIDE_LANES && d->has_wide_lanes ? cgd_skim_wide(d, text)
                                                            : cgd_skim(d, text);
        }
        if (CGD_WITH_FAST_PATH) {
            text = hold_plain_run(d, text);
        }
        if (text.length > 0 && cgd_ok(d)) {
            push_byte(d, text.text[0]);
            text = cgd_after(text, 1);
        }
    }
}

void cgd_lines_end(cgd *d)
{
    d->lines.ends_input = true;
    if (d->lines.length > 0 || d->lines.mid_line) {
        end_line(d);
    } else {
        d->lines.number--;
    }
}
