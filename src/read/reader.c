#include "read/reader.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "failure.h"
#include "read/place.h"
#include "read/reflow.h"
#include "read/row.h"
#include "state.h"

/* In a long window, reading goes on while this much is left, to save refilling it for each row. */
#define AMPLE_WINDOW 8192U

/* Keys that no ordinary text would hold: after one of them, a document must follow. */
#define TELLING_KEYS                                                                               \
    (1U << CGD_KEY_FORMAT | 1U << CGD_KEY_CREATOR | 1U << CGD_KEY_DESCRIPTION |                    \
     1U << CGD_KEY_PART | 1U << CGD_KEY_DATA_FILE | 1U << CGD_KEY_INVOCATION |                     \
     1U << CGD_KEY_COMPARED | 1U << CGD_KEY_RECORDED)

bool cgd_in_profile_body(const cgd *d)
{
    return d->reader.state == CGD_IN_PROFILE && d->profile.has_body && !d->profile.ended;
}

bool cgd_awaits_document(const cgd *d)
{
    return (d->reader.state == CGD_SEEKING && (d->reader.header.keys & TELLING_KEYS) == 0) ||
           (d->reader.state == CGD_IN_PROFILE && d->profile.ended);
}

bool cgd_opens_document(cgd_span line)
{
    return cgd_rule_length(line) > 0 || cgd_eat_key(&line) != CGD_NO_KEY;
}

void cgd_note_stray(cgd *d)
{
    if (d->reader.stray_line == 0) {
        d->reader.stray_line = d->lines.number;
    }
}

void cgd_refuse_strays(cgd *d)
{
    if (d->reader.stray_line != 0) {
        d->lines.number = d->reader.stray_line;
        cgd_fail(d, CGD_DAMAGED,
                 "this line does not belong here; is the text wrapped, edited or mixed with other "
                 "output?");
    }
}

/* A later part's header says only what has changed; any other starts afresh. */
static void close_document(cgd *d, cgd_key next)
{
    cgd_reader *const reader = &d->reader;

    reader->resumable = reader->state == CGD_IN_PROFILE && next <= CGD_KEY_EVENTS;
    if (reader->state == CGD_IN_PROFILE) {
        cgd_profile_close(d);
    } else if (reader->state == CGD_IN_REPORT) {
        cgd_report_close(d);
    }
    if (next != CGD_KEY_PART && next != CGD_KEY_THREAD) {
        memset(&reader->header, 0, sizeof reader->header);
    }
    reader->header.keys &= ~(1U << CGD_KEY_BANNER);
    reader->header.is_interim = false;
    reader->stray_line = 0;
    reader->state = CGD_SEEKING;
}

static bool belongs_to_document(const cgd *d, cgd_key key)
{
    if (d->reader.state == CGD_IN_PROFILE) { /* a profile's header may go on after its events */
        return key < CGD_KEY_EVENTS && !d->profile.has_body && !d->profile.ended &&
               (key >= CGD_KEY_DESCRIPTION || !cgd_has_key(&d->reader.header, key));
    }
    return d->reader.state == CGD_SEEKING;
}

static void read_key(cgd *d, cgd_key key, cgd_piece value)
{
    if (!belongs_to_document(d, key)) {
        close_document(d, key);
    }
    cgd_header_take(d, key, value.text);
    if (key <= CGD_KEY_EVENTS && cgd_contains(value.text, " fl=") &&
        cgd_contains(value.text, " fn=")) {
        cgd_fail(d, CGD_UNSUPPORTED, "this profile has lost its line breaks; use the file itself");
    } else if (key == CGD_KEY_BASE || key == CGD_KEY_CANDIDATE) {
        cgd_sides_frame(d, key == CGD_KEY_BASE ? CGD_BASE : CGD_CAND);
    } else if (key != CGD_KEY_EVENTS && key != CGD_KEY_SHOWN) {
        return;
    } else if (!value.last) {
        cgd_fail(d, CGD_TOO_BIG, "the list of events is too long; raise --memory");
    } else if (key == CGD_KEY_EVENTS) {
        cgd_profile_open(d, value.text);
    } else {
        cgd_report_open(d, value.text);
    }
}

/* Any line but a profile's costs and names, and a report's rows. */
static void read_other(cgd *d, cgd_piece line)
{
    cgd_piece value = line;
    const cgd_key key = cgd_eat_key(&value.text);
    const cgd_reader_state state = d->reader.state;

    value.text = cgd_trim(value.text);
    if (key != CGD_NO_KEY && (key <= CGD_KEY_SHOWN || state != CGD_IN_PROFILE) &&
        !(state == CGD_IN_REPORT && key > CGD_KEY_SHOWN)) {
        read_key(d, key, value);
    } else if (cgd_starts(line.text, "-- ") && cgd_contains(line.text, "nnotated source")) {
        close_document(d, CGD_KEY_SHOWN);
        d->reader.state = CGD_IN_SOURCE;
    } else if (state == CGD_IN_REPORT && cgd_report_line(d, key, value.text)) {
        close_document(d, CGD_KEY_SHOWN);
    } else if (state == CGD_IN_PROFILE) {
        cgd_profile_other(d, line.text);
    } else if (state == CGD_SEEKING && cgd_past_last(line.text, '\0') > 0) {
        cgd_fail(d, d->sides.in_document ? CGD_DAMAGED : CGD_NOT_PROFILE,
                 "binary data, not a profile or a report; give the file that Valgrind wrote");
    } else if (state == CGD_SEEKING && !d->sides.in_document &&
               (cgd_starts(line.text, "fn=") || cgd_ends(line.text, "PROGRAM TOTALS"))) {
        cgd_fail(d, CGD_DAMAGED,
                 "the header that lists the events is missing; give the whole file");
    }
}

/* Reads from the front of the window, and gives what is left. */
static cgd_span read_some(cgd *d, cgd_piece window)
{
    cgd_reader *const reader = &d->reader;

    if (reader->rest == CGD_REST_NAME) {
        return cgd_place_continue(d, window);
    }
    if (reader->rest == CGD_REST_NONE) {
        cgd_eat_blanks(&window.text);
        if (reader->state == CGD_IN_REPORT ? cgd_row_begin(d, &window)
                                           : cgd_profile_line(d, &window)) {
            return window.text;
        }
    }
    cgd_piece line = cgd_reflow(d, window);
    size_t taken = line.text.length;

    if (line.last) {
        line.text.length =
            (size_t)(cgd_trim(line.text).text - line.text.text) + cgd_trim(line.text).length;
    }
    if (reader->rest >= CGD_REST_ROW_FILE) {
        const size_t left = cgd_row_continue(d, line, window.last && taken == window.text.length);

        taken = left == 0 ? taken : line.text.length - left;
    } else {
        if (reader->rest == CGD_REST_NONE) {
            read_other(d, line);
        }
        reader->rest = line.last ? CGD_REST_NONE : CGD_REST_SKIPPED;
    }
    return cgd_after(window.text, taken);
}

cgd_span cgd_read(cgd *d, cgd_span text, bool last)
{
    const size_t ample = cgd_smaller(d->lines.capacity, AMPLE_WINDOW);
    cgd_piece window = {text, last};

    while (last && window.text.length > 0 && cgd_is_blank(text.text[window.text.length - 1])) {
        window.text.length--;
    }
    do {
        window.text = read_some(d, window);
    } while (cgd_ok(d) && (last ? window.text.length > 0 || d->reader.rest != CGD_REST_NONE
                                : window.text.length >= ample));
    return window.text;
}

void cgd_reader_end(cgd *d)
{
    if (d->reader.state == CGD_SEEKING && (d->reader.header.keys & TELLING_KEYS) != 0) {
        cgd_fail(d, CGD_CUT_SHORT, "cut short in a header; profile or copy it again");
    }
    close_document(d, CGD_KEY_SHOWN);
    if (!d->sides.in_document) {
        d->lines.number = 0;
        cgd_fail(d, CGD_NOT_PROFILE,
                 d->lines.has_text ? "not a callgrind or cachegrind profile, nor a report of one; "
                                     "give the file that Valgrind wrote"
                                   : "the input is empty; did the profiler run?");
    }
}
