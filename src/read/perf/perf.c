#include "read/perf/perf.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/keys.h"
#include "base/mem.h"
#include "input/newline.h"
#include "read/perf/fields.h"
#include "read/stacks.h"
#include "store/records/samples.h"

/* What perf writes on standard error, which may have been sent to the same file. */
#define PERF_MESSAGES                                                                              \
    "Processed |Warning:|Check IO/CPU overload|Failed to open |no symbols found in |[ perf "       \
    "record:|"

/* A CPU with two kinds of core has an event for each: "cpu_atom/cycles/P", "cpu_core/cycles/P". */
#define CORE_KINDS "cpu_|armv8_|armv9_|apple_|"

#define EVENT_SIZE 96U

typedef enum {
    BETWEEN_SAMPLES,
    AFTER_RECORD,  /* a line such as PERF_RECORD_COMM, which may go on in indented ones */
    AFTER_HEADING, /* with no frame */
    AFTER_BLANK,   /* ... and a blank line; a tracepoint's frames may yet follow */
    AFTER_SAMPLE,  /* a heading with a frame; if frames follow, it was that of -F addr */
    IN_CHAIN
} perf_stage;

/* The fields of the first heading, which all must have. */
typedef struct {
    bool is_known;
    bool has_time;
    bool has_event;
    bool has_period;
    bool has_heading; /* it has any text at all */
    bool has_chains;
    bool has_objects;
} perf_layout;

typedef struct {
    cgd_feed *feed;
    perf_stage stage;
    perf_layout layout;
    bool is_in_name; /* the rest of the line is a frame that is wanted */
    uint64_t period;
    uint64_t inlined_at; /* with rows by object: a hash of the address of a frame without one */
    uint64_t stray_line; /* the first that made no sense; harmless if no sample follows */
    cgd_sample_event event;
    size_t event_length;
    char event_name[EVENT_SIZE]; /* as it was written */
    cgd_samples samples;
    cgd_stacks stacks;
} perf_reader;

/* ---- Samples ---- */

/* "cpu_core/cycles/P" becomes "cycles:P", as a CPU with one kind of core has it. */
static cgd_span plain_event(cgd_span event, char *room)
{
    cgd_span rest = event;

    if (cgd_starts_one_of(event, CORE_KINDS) == 0) {
        return event;
    }
    (void)cgd_eat_field(&rest, '/');
    const size_t slash = cgd_find_byte(rest, '/');
    const cgd_span plain = {room, rest.length - (slash + 1 == rest.length)};

    if (slash == 0 || slash == rest.length || !cgd_is_alnum(rest.text[0])) {
        return event;
    }
    memcpy(room, rest.text, rest.length);
    room[slash] = ':';
    return plain;
}

static void change_event(perf_reader *perf, cgd_span written)
{
    cgd_feed *const feed = perf->feed;
    char room[EVENT_SIZE];

    if (written.length > EVENT_SIZE) {
        cgd_fail(feed->fault, CGD_TOO_BIG, "this event's name is too long; record it with name=");
        return;
    }
    const cgd_span event = plain_event(written, room);

    if (perf->event_length == 0) {
        cgd_samples_open(&perf->samples, feed->records, event);
        if (cgd_ok(feed->fault)) {
            cgd_stacks_open(&perf->stacks, feed, CGD_LEAF_FIRST);
        }
    }
    memcpy(perf->event_name, written.text, written.length);
    perf->event_length = written.length;
    if (cgd_ok(feed->fault)) {
        perf->event = cgd_samples_event(&perf->samples, feed->records, event);
    }
    if (!perf->event.is_kept) {
        cgd_records_note(feed->records, CGD_NOTE_OTHER_EVENTS);
    }
}

/* What follows a frame's address, in any number of windows. Half of one waits for the object. */
static size_t name_frame(perf_reader *perf, cgd_piece symbol, uint64_t key)
{
    const cgd_feed *const feed = perf->feed;
    cgd_frame_place place = {{"", 0}, {"", 0}, 0};

    perf->is_in_name = !symbol.last;
    if (symbol.last) {
        place.object = cgd_bare_symbol(cgd_perf_cut_object(&symbol.text));
        place.object.length = cgd_is(place.object, "inlined") ? 0 : place.object.length;
        perf->layout.has_objects |= place.object.length > 0;
        symbol.text = cgd_bare_symbol(symbol.text);
    }
    const size_t left = cgd_name_function(feed->records, &symbol, feed->lines.capacity / 2);

    if (symbol.last && cgd_ok(feed->fault)) {
        perf->inlined_at = place.object.length == 0 ? perf->inlined_at : 0;
        cgd_stacks_add(&perf->stacks, &place, perf->inlined_at == 0 ? key : 0);
    }
    return left;
}

static bool wants_frame(const perf_reader *perf)
{
    return perf->event.is_kept &&
           (perf->stacks.depth == 0 || cgd_stacks_want_callers(&perf->stacks));
}

/* An inlined frame has no object. For rows by object, it gives way to the next at its address. */
static size_t read_frame(perf_reader *perf, cgd_piece frame, uint64_t key)
{
    const cgd_span address = cgd_perf_eat_address(&frame.text);

    if (cgd_row_kind(perf->feed->needs->options) == CGD_BY_OBJECT && perf->event.is_kept) {
        const uint64_t at = cgd_hash(address);

        perf->stacks.depth -= at == perf->inlined_at;
        perf->inlined_at = wants_frame(perf) ? at : 0;
    }
    if (!wants_frame(perf)) {
        perf->stacks.depth++;
        return 0;
    }
    return cgd_ok(perf->feed->fault) ? name_frame(perf, frame, frame.last ? key : 0) : 0;
}

static void end_sample(perf_reader *perf)
{
    if (perf->stage >= AFTER_HEADING && perf->event.is_kept && cgd_ok(perf->feed->fault)) {
        const cgd_piece unknown = {{"", 0}, true};

        if (perf->stacks.depth == 0) {
            (void)name_frame(perf, unknown, 0);
        }
        if (cgd_ok(perf->feed->fault)) {
            cgd_stacks_charge(&perf->stacks, perf->event.column, perf->period);
            cgd_records_samples(perf->feed->records, perf->event.is_lead);
        }
    }
    perf->stacks.depth = 0;
    perf->inlined_at = 0;
    perf->stage = BETWEEN_SAMPLES;
}

static void refuse_stray(const perf_reader *perf)
{
    cgd_fail(perf->feed->fault, CGD_DAMAGED,
             "this is no line of perf script, or has other fields than the first; is the text "
             "wrapped, edited or mixed with other output?");
    cgd_fault_locate(perf->feed->fault, perf->stray_line);
}

/* A sample without a period counts 1. */
static void begin_sample(perf_reader *perf, const cgd_perf_heading *heading)
{
    const bool has_period = heading->period_sign == CGD_PERIOD ||
                            (heading->period_sign != CGD_NO_PERIOD && perf->layout.has_period);
    const cgd_span event = perf->layout.has_event
                               ? heading->event
                               : cgd_span_of(perf->layout.has_period ? "Period" : "Samples");

    end_sample(perf);
    if (perf->stray_line != 0) {
        refuse_stray(perf);
    }
    if ((event.length != perf->event_length ||
         memcmp(event.text, perf->event_name, event.length) != 0) &&
        cgd_ok(perf->feed->fault)) {
        change_event(perf, event);
    }
    perf->period = has_period ? heading->period : 1;
    perf->stage = AFTER_HEADING;
}

/* ---- Lines ---- */

static bool has_path(cgd_span frame)
{
    return cgd_starts_one_of(cgd_perf_cut_object(&frame), "/|[|inlined|") != 0;
}

/* Whether the text has an address as wide as perf prints it, and then a symbol. */
static bool has_wide_frame(cgd_span rest)
{
    cgd_span symbol = cgd_perf_find_frame(rest);
    const cgd_span address = cgd_perf_eat_address(&symbol);
    const size_t width = (size_t)(address.text - rest.text) + address.length;

    return address.length > 2 && address.text[0] != '0' && (width == 17 || width == 18) &&
           !cgd_is_digit(cgd_at(symbol, 0));
}

static bool is_record(const cgd_perf_heading *heading)
{
    cgd_span rest = heading->event.length > 0 ? heading->event : heading->rest;

    cgd_eat_blanks(&rest);
    return cgd_at(rest, 0) == 'P' && cgd_starts(rest, "PERF_RECORD_");
}

static void learn_layout(perf_layout *layout, const cgd_perf_heading *heading, cgd_span line)
{
    layout->is_known = true;
    layout->has_time = heading->time.length > 0;
    layout->has_event = heading->event.length > 0;
    layout->has_period = heading->period_sign != CGD_NO_PERIOD;
    layout->has_heading = line.length > 0;
}

/* Without a time or an event, a heading may be any text, and only its place tells it. */
static bool fits_layout(const perf_reader *perf, const cgd_perf_heading *heading)
{
    const perf_layout *const layout = &perf->layout;

    if (layout->has_time || layout->has_event) {
        return (!layout->has_time || heading->time.length > 0) &&
               (!layout->has_event || heading->event.length > 0);
    }
    if (layout->has_period && heading->period_sign == CGD_NO_PERIOD) {
        return false;
    }
    return layout->has_chains
               ? layout->has_heading && (perf->stage == BETWEEN_SAMPLES ||
                                         perf->stage == AFTER_RECORD || perf->stage == AFTER_BLANK)
               : cgd_perf_find_frame(heading->rest).length > 0;
}

static size_t read_sample(perf_reader *perf, const cgd_perf_heading *heading, bool is_whole)
{
    cgd_piece frame = {heading->rest, is_whole};

    begin_sample(perf, heading);
    if (frame.text.length == 0 || !cgd_ok(perf->feed->fault)) {
        return 0;
    }
    const uint64_t key = cgd_hash(frame.text);

    if (is_whole && cgd_stacks_recall(&perf->stacks, key)) {
        perf->stage = AFTER_SAMPLE;
        return 0;
    }
    frame.text = cgd_perf_find_frame(frame.text);
    if (frame.text.length == 0) {
        return 0;
    }
    perf->stage = AFTER_SAMPLE;
    return read_frame(perf, frame, key);
}

/* False if the frame has no sample to belong to. */
static bool begin_frame(perf_reader *perf)
{
    const cgd_perf_heading none = {.period_sign = CGD_NO_PERIOD};

    if (perf->stage < AFTER_HEADING && !perf->layout.has_heading) {
        begin_sample(perf, &none);
    }
    if (perf->stage < AFTER_HEADING || perf->stray_line != 0) {
        return false;
    }
    if (perf->stage != IN_CHAIN) {
        perf->stacks.depth = 0;
        perf->inlined_at = 0;
    }
    perf->layout.has_chains = true;
    perf->stage = IN_CHAIN;
    return true;
}

/* -F srcline puts a line under each frame, and -F srccode one after the sample. The fields that
 * follow the ip end a chain in place of the blank line. */
static bool read_detail(perf_reader *perf, cgd_span line)
{
    const cgd_span text = cgd_trim(line);
    const size_t indent = line.length - text.length;

    if (text.text[0] == '#' || (text.text[0] == '|' && cgd_is_digit(cgd_at(text, 1))) ||
        (perf->stage == AFTER_RECORD && line.text[0] == '\t') ||
        (perf->stage >= AFTER_SAMPLE && indent == 2)) {
        return true;
    }
    if (cgd_starts_one_of(text, "ilen: |insn: |ABI:|") != 0 ||
        (perf->stage == IN_CHAIN && (indent > 0 || cgd_count_hex(text) == text.length))) {
        end_sample(perf);
        return true;
    }
    if (cgd_starts(text, "Processed ") && cgd_contains(text, " lost ")) {
        cgd_records_note(perf->feed->records, CGD_NOTE_LOST_SAMPLES);
    }
    return cgd_starts_one_of(text, PERF_MESSAGES) != 0;
}

/* Text below the last sample is harmless, unless it has the look of one. */
static void note_stray(perf_reader *perf, bool has_cost)
{
    if (perf->stray_line == 0) {
        perf->stray_line = perf->feed->lines.number;
    }
    if (has_cost) {
        refuse_stray(perf);
    }
}

/* Any line but a blank one, and a frame just as perf prints it. */
static size_t read_line(perf_reader *perf, const cgd_piece *line)
{
    cgd_perf_heading heading;

    cgd_perf_parse_heading(line->text, &heading);
    if (is_record(&heading)) {
        end_sample(perf);
        perf->stage = AFTER_RECORD;
        if (cgd_contains(line->text, "PERF_RECORD_LOST")) {
            cgd_records_note(perf->feed->records, CGD_NOTE_LOST_SAMPLES);
        }
        return 0;
    }
    if (!perf->layout.is_known) {
        learn_layout(&perf->layout, &heading, line->text);
    }
    if (fits_layout(perf, &heading)) {
        /* -F metric repeats a heading's start. */
        return heading.event.length == 6 && cgd_is(heading.event, "metric")
                   ? 0
                   : read_sample(perf, &heading, line->last);
    }
    cgd_span symbol = line->text;
    const bool is_frame =
        cgd_perf_eat_address(&symbol).length > 0 && symbol.length > 0 && heading.time.length == 0;

    if (is_frame && perf->stage != AFTER_SAMPLE &&
        (perf->stage != AFTER_BLANK || has_path(symbol)) && begin_frame(perf)) {
        return read_frame(perf, *line, cgd_hash(line->text));
    }
    const bool has_cost = heading.time.length > 0 || has_path(line->text) ||
                          cgd_starts_one_of(line->text, "events:|Events shown:|") != 0;

    if (has_cost || !read_detail(perf, line->text)) {
        note_stray(perf, has_cost);
    }
    return 0;
}

static void read_blank(perf_reader *perf)
{
    if (perf->stage == AFTER_HEADING) {
        perf->stage = AFTER_BLANK;
    } else if (perf->stage != AFTER_BLANK) {
        end_sample(perf);
    }
}

/* In a file whose frames have objects, a last line that stops before its own has been cut. */
static void refuse_cut(const perf_reader *perf, cgd_span line)
{
    if (perf->layout.has_objects && perf->stage >= AFTER_SAMPLE && !cgd_contains(line, ")") &&
        cgd_perf_find_frame(line).length > 0) {
        cgd_fail(perf->feed->fault, CGD_CUT_SHORT, "cut short in a line; capture it again");
    }
}

/* A frame of a chain, perhaps without its indent. */
static bool is_surely_frame(cgd_span line)
{
    cgd_span symbol = line;
    cgd_perf_heading heading;

    cgd_perf_parse_heading(line, &heading);
    return cgd_perf_is_frame(line) ||
           (cgd_perf_eat_address(&symbol).length > 0 && heading.time.length == 0 &&
            heading.event.length == 0 && !has_wide_frame(heading.rest) && has_path(symbol));
}

/* If a frame claimed the section, the line before it was its heading. */
static void read_first_heading(perf_reader *perf)
{
    cgd_span line = perf->feed->lead_in;
    cgd_perf_heading heading;

    line.length -= line.length > 0;
    line = cgd_after(line, cgd_past_last(line, '\n'));
    cgd_perf_parse_heading(line, &heading);
    learn_layout(&perf->layout, &heading, line);
    begin_sample(perf, &heading);
}

static size_t push_perf(void *state, const cgd_piece *window)
{
    perf_reader *const perf = state;
    const cgd_lines *const lines = &perf->feed->lines;
    size_t left = 0;

    if (lines->continues) {
        return perf->is_in_name ? name_frame(perf, *window, 0) : 0;
    }
    if (!perf->layout.is_known && perf->stage == BETWEEN_SAMPLES && is_surely_frame(window->text)) {
        read_first_heading(perf);
    }
    if (window->text.length == 0) {
        read_blank(perf);
    } else if (!cgd_perf_is_frame(window->text)) {
        left = read_line(perf, window);
    } else if (begin_frame(perf)) {
        left = read_frame(perf, *window, cgd_hash(window->text));
    } else {
        note_stray(perf, true);
    }
    if (lines->ends_input) {
        refuse_cut(perf, window->text);
    }
    return left;
}

/* Takes the frames that are remembered, or not wanted, and the blank lines between samples. */
static size_t skim_perf(void *state, cgd_span text)
{
    perf_reader *const perf = state;
    cgd_lines *const lines = &perf->feed->lines;
    cgd_span rest = text;

    while (perf->inlined_at == 0 && perf->stray_line == 0 && cgd_ok(perf->feed->fault)) {
        const size_t length = cgd_find_byte(rest, '\n');
        cgd_span line = cgd_before(rest, length);

        line.length -= cgd_at(line, length - 1) == '\r';
        if (length == rest.length || length > lines->capacity) {
            break;
        }
        if (line.length == 0) {
            read_blank(perf);
        } else if (line.text[0] != '\t' ||
                   (perf->stage != IN_CHAIN && perf->stage != AFTER_HEADING)) {
            break;
        } else if (cgd_stacks_recall(&perf->stacks, cgd_hash(line))) {
            perf->stage = IN_CHAIN;
        } else if (!wants_frame(perf) && perf->stage == IN_CHAIN && cgd_perf_is_frame(line)) {
            perf->stacks.depth++;
        } else {
            break;
        }
        lines->number += cgd_ok(perf->feed->fault);
        rest = cgd_after(rest, length + 1);
    }
    return text.length - rest.length;
}

static void begin_perf(void *state, cgd_feed *feed)
{
    perf_reader *const perf = state;
    const perf_layout unknown = {0};

    perf->feed = feed;
    perf->layout = unknown;
    perf->stage = BETWEEN_SAMPLES;
    perf->stray_line = 0;
    perf->event_length = 0;
}

static void end_perf(void *state)
{
    perf_reader *const perf = state;

    end_sample(perf);
    if (perf->event_length > 0 && cgd_ok(perf->feed->fault)) {
        cgd_stacks_close(&perf->stacks);
        cgd_samples_close(&perf->samples, perf->feed->records);
    }
}

/* "Found 3 errors:" and "1.5: boot: done" have the form of a heading, but not perf's widths. */
static bool is_surely_heading(cgd_span line)
{
    cgd_perf_heading heading;

    cgd_perf_parse_heading(line, &heading);
    const bool has_time = heading.time.length > 8;
    const bool has_event = heading.event.length > 0;

    return is_record(&heading) || has_wide_frame(heading.rest) ||
           ((has_time || has_event) && has_path(cgd_perf_find_frame(heading.rest))) ||
           (has_event && has_time &&
            (heading.rest.length == 0 || heading.period_sign == CGD_PERIOD)) ||
           (has_event && heading.has_thread && heading.rest.length == 0);
}

bool cgd_perf_probe(const cgd_piece *line, cgd_reader *reader)
{
    reader->state_size = sizeof(perf_reader);
    reader->begin = begin_perf;
    reader->push = push_perf;
    reader->skim = CGD_FULL ? skim_perf : NULL;
    reader->end = end_perf;
    return is_surely_frame(line->text) || is_surely_heading(line->text);
}
