#include "read/perf/perf.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/keys.h"
#include "base/mem.h"
#include "input/marks.h"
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

/* What the first sample had, and all must. */
typedef struct {
    uint32_t fields;
    bool is_known;
    bool has_heading; /* any text before the frames */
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
static size_t name_frame(perf_reader *perf, cgd_piece symbol)
{
    const cgd_feed *const feed = perf->feed;
    cgd_frame_place place = {{"", 0}, {"", 0}, 0};

    perf->is_in_name = !symbol.last;
    if (!symbol.last) {
        return cgd_name_function(feed->records, &symbol, feed->lines.capacity / 2);
    }
    place.object = cgd_bare_symbol(cgd_perf_cut_object(&symbol.text));
    if (cgd_is(place.object, "inlined")) {
        place.object.length = 0;
    } else if (place.object.length > 0) {
        perf->layout.has_objects = true;
        perf->inlined_at = 0;
    }
    symbol.text = cgd_bare_symbol(symbol.text);
    (void)cgd_name_function(feed->records, &symbol, 0);
    cgd_stacks_add(&perf->stacks, &place);
    return 0;
}

static bool wants_frame(const perf_reader *perf)
{
    return cgd_stacks_want_callers(&perf->stacks) ||
           (perf->event.is_kept && perf->stacks.depth == 0);
}

/* An inlined frame has no object. For rows by object, it gives way to the next at its address. */
static size_t read_frame(perf_reader *perf, cgd_piece frame)
{
    const cgd_span address = cgd_perf_eat_address(&frame.text);

    if (perf->feed->lines.ends_input && perf->layout.has_objects &&
        !cgd_contains(frame.text, ")")) {
        cgd_fail(perf->feed->fault, CGD_CUT_SHORT, "cut short in a line; capture it again");
    }
    if (cgd_row_kind(perf->feed->needs->options) == CGD_BY_OBJECT) {
        const uint64_t at = cgd_hash(address);

        perf->stacks.depth -= at == perf->inlined_at;
        perf->inlined_at = wants_frame(perf) ? at : 0;
    }
    if (!wants_frame(perf) || !cgd_ok(perf->feed->fault)) {
        perf->stacks.depth++;
        return 0;
    }
    return name_frame(perf, frame);
}

static void end_sample(perf_reader *perf)
{
    if (perf->stage >= AFTER_HEADING && perf->event.is_kept && cgd_ok(perf->feed->fault)) {
        const cgd_piece unknown = {{"", 0}, true};

        if (perf->stacks.depth == 0) {
            (void)name_frame(perf, unknown);
        }
        cgd_stacks_charge(&perf->stacks, perf->event.column, perf->period);
        cgd_records_samples(perf->feed->records, perf->event.is_lead);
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

static cgd_span latest_event(const perf_reader *perf)
{
    const cgd_span event = {perf->event_name, perf->event_length};

    return event;
}

/* A sample without a period counts 1. */
static void begin_sample(perf_reader *perf, const cgd_perf_heading *heading)
{
    const bool has_period = (heading->fields & CGD_PERF_PERIOD) != 0;
    const cgd_span event = (heading->fields & CGD_PERF_EVENT) != 0
                               ? heading->event
                               : cgd_span_of(has_period ? "Period" : "Samples");

    end_sample(perf);
    if (perf->stray_line != 0) {
        refuse_stray(perf);
    }
    if (event.text != perf->event_name && !cgd_equal(event, latest_event(perf)) &&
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

static cgd_span frame_in(cgd_span rest)
{
    size_t width = 0;

    return cgd_perf_find_frame(rest, &width);
}

static bool is_record(cgd_span line)
{
    return cgd_find_byte(line, 'P') < line.length && cgd_contains(line, "PERF_RECORD_");
}

/* After a time, a number can only be a period, which tracepoints lack. */
static void parse_heading(perf_reader *perf, cgd_span line, cgd_perf_heading *heading)
{
    perf_layout *const layout = &perf->layout;
    const bool has_time = (layout->fields & CGD_PERF_TIME) != 0;

    cgd_perf_parse_heading(
        line, !layout->is_known ? CGD_PERF_ANY : layout->fields | (has_time ? CGD_PERF_PERIOD : 0U),
        heading);
    if (!layout->is_known) {
        layout->is_known = true;
        layout->fields = heading->fields;
        layout->has_heading = line.length > 0;
    }
}

/* Without a time or an event, a heading may be any text, and only its place tells it. */
static bool fits_layout(const perf_reader *perf, const cgd_perf_heading *heading)
{
    const perf_layout *const layout = &perf->layout;
    const uint32_t lacking = layout->fields & ~heading->fields;

    if ((layout->fields & (CGD_PERF_TIME | CGD_PERF_EVENT)) != 0) {
        return lacking == 0 ||
               (lacking == CGD_PERF_PERIOD && heading->fields == (CGD_PERF_TIME | CGD_PERF_EVENT));
    }
    return lacking == 0 &&
           (layout->has_chains
                ? layout->has_heading && perf->stage != AFTER_HEADING && perf->stage != IN_CHAIN
                : frame_in(heading->rest).length > 0);
}

/* The frame on the heading's own line, if it has one. */
static size_t read_rest(perf_reader *perf, cgd_span rest, bool is_whole)
{
    const cgd_piece frame = {frame_in(rest), is_whole};

    if (frame.text.length == 0) {
        return 0;
    }
    perf->stage = AFTER_SAMPLE;
    return read_frame(perf, frame);
}

/* False if the frame has no sample to belong to. */
static bool begin_frame(perf_reader *perf)
{
    const cgd_perf_heading none = {0};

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

/* Text below the last sample is harmless, unless it has the look of cost. */
static void note_stray(perf_reader *perf, bool has_cost)
{
    if (perf->stray_line == 0) {
        perf->stray_line = perf->feed->lines.number;
    }
    if (has_cost) {
        refuse_stray(perf);
    }
}

/* A line that is no heading. Pasting may have taken a frame's tab and blanks. */
static size_t read_other(perf_reader *perf, const cgd_piece *line, const cgd_perf_heading *heading)
{
    cgd_span symbol = line->text;
    const bool has_address = cgd_perf_eat_address(&symbol).length > 0 && symbol.length > 0;
    const bool has_cost =
        heading->fields != 0 && heading->fields != CGD_PERF_PERIOD && heading->is_wide;

    if (has_address && !has_cost && perf->stage != AFTER_SAMPLE &&
        (perf->stage != AFTER_BLANK || has_path(symbol)) && begin_frame(perf)) {
        return read_frame(perf, *line);
    }
    if (has_cost || has_path(frame_in(line->text)) ||
        cgd_starts_one_of(line->text, "events:|Events shown:|") != 0) {
        note_stray(perf, true);
    } else if (!read_detail(perf, line->text)) {
        note_stray(perf, false);
    }
    return 0;
}

/* Any line but a blank one, and a frame just as perf prints it. */
static size_t read_line(perf_reader *perf, const cgd_piece *line)
{
    cgd_perf_heading heading;

    if (perf->layout.fields != CGD_PERF_ANY ||
        !cgd_perf_parse_usual(line->text, latest_event(perf), &heading)) {
        if (is_record(line->text)) {
            end_sample(perf);
            perf->stage = AFTER_RECORD;
            if (cgd_contains(line->text, "PERF_RECORD_LOST")) {
                cgd_records_note(perf->feed->records, CGD_NOTE_LOST_SAMPLES);
            }
            return 0;
        }
        parse_heading(perf, line->text, &heading);
    }
    if (!fits_layout(perf, &heading)) {
        return read_other(perf, line, &heading);
    }
    if (cgd_is(heading.event, "metric")) { /* -F metric repeats the start of the heading */
        return 0;
    }
    begin_sample(perf, &heading);
    return read_rest(perf, heading.rest, line->last);
}

static void read_blank(perf_reader *perf)
{
    if (perf->stage == AFTER_HEADING) {
        perf->stage = AFTER_BLANK;
    } else if (perf->stage != AFTER_BLANK) {
        end_sample(perf);
    }
}

/* A frame of a chain, perhaps without its indent. A lone frame of -F ip,sym,dso starts with a
 * blank. */
static bool is_surely_frame(cgd_span line)
{
    cgd_span symbol = line;
    size_t width = 0;
    const cgd_span frame = cgd_perf_find_frame(line, &width);
    const cgd_span address = cgd_perf_eat_address(&symbol);
    cgd_perf_heading heading;

    cgd_perf_parse_heading(line, CGD_PERF_TIME | CGD_PERF_EVENT, &heading);
    return cgd_perf_is_frame(line) ||
           (address.length > 0 && frame.text == address.text && width != CGD_PERF_ADDRESS_WIDTH &&
            heading.fields == 0 && cgd_ends(line, ")") && has_path(symbol));
}

/* If a frame claimed the section, the line before it was its heading. */
static void read_first_heading(perf_reader *perf)
{
    cgd_span line = perf->feed->lead_in;
    cgd_perf_heading heading;

    line.length -= line.length > 0;
    parse_heading(perf, cgd_after(line, cgd_past_last(line, '\n')), &heading);
    begin_sample(perf, &heading);
}

static size_t push_perf(void *state, const cgd_piece *window)
{
    perf_reader *const perf = state;
    const cgd_lines *const lines = &perf->feed->lines;
    const cgd_span text = window->text;
    size_t left = 0;

    if (lines->continues) {
        return perf->is_in_name ? name_frame(perf, *window) : 0;
    }
    if (!perf->layout.is_known && is_surely_frame(text)) {
        read_first_heading(perf);
    }
    if (text.length == 0) {
        read_blank(perf);
    } else if (!cgd_perf_is_frame(text)) {
        left = read_line(perf, window);
    } else if (begin_frame(perf)) {
        left = read_frame(perf, *window);
    } else {
        note_stray(perf, true);
    }
    return left;
}

/* ---- The fast way, for perf's usual fields ---- */

static void remember_frame(perf_reader *perf)
{
    if (perf->stacks.depth > 0 && perf->inlined_at == 0) {
        cgd_stacks_remember(&perf->stacks);
    }
}

/* These two give the length of the line with its ending, or 0 to leave it to push_perf. */
static size_t skim_frame(perf_reader *perf, cgd_span text)
{
    const size_t depth = perf->stacks.depth;
    const size_t length = cgd_stacks_recall(&perf->stacks, text, '\n');

    if (length == text.length) {
        perf->stacks.depth = depth;
        return 0;
    }
    if (perf->stacks.missed != 0) {
        const cgd_piece frame = {cgd_trim_end(cgd_before(text, length)), true};

        if (length > perf->feed->lines.capacity || !cgd_perf_is_frame(frame.text)) {
            return 0;
        }
        (void)read_frame(perf, frame);
        remember_frame(perf);
    }
    perf->stage = IN_CHAIN;
    return length + 1;
}

static size_t skim_heading(perf_reader *perf, cgd_span text)
{
    cgd_perf_heading heading;
    cgd_span line;
    const size_t length = cgd_skim_line(&perf->feed->lines, text, &line);

    cgd_span start = line;

    cgd_eat_blanks(&start);
    if (length == 0 || perf->layout.fields != CGD_PERF_ANY || !cgd_starts_plainly(start) ||
        !cgd_perf_parse_usual(line, latest_event(perf), &heading)) {
        return 0;
    }
    begin_sample(perf, &heading);
    if (heading.rest.length > 1) {
        (void)cgd_stacks_recall(&perf->stacks, heading.rest, '\n');
        if (perf->stacks.missed == 0) {
            perf->stage = AFTER_SAMPLE;
        } else {
            (void)read_rest(perf, cgd_trim_end(heading.rest), true);
            remember_frame(perf);
        }
    }
    return length;
}

static size_t skim_perf(void *state, cgd_span text)
{
    perf_reader *const perf = state;
    cgd_feed *const feed = perf->feed;
    cgd_span rest = text;

    while (rest.length > CGD_SKIM_PADDING && perf->stacks.remembers &&
           (perf->inlined_at | perf->stray_line) == 0 && cgd_ok(feed->fault)) {
        size_t length = 1U + (rest.text[0] == '\r');

        if (rest.text[length - 1] == '\n') {
            read_blank(perf);
        } else if (rest.text[0] != '\t') {
            length = skim_heading(perf, rest);
        } else if (perf->stage == IN_CHAIN ||
                   (perf->stage == AFTER_HEADING && perf->layout.has_chains)) {
            length = skim_frame(perf, cgd_before(rest, rest.length - CGD_SKIM_PADDING));
        } else {
            length = 0;
        }
        if (length == 0) {
            break;
        }
        feed->lines.number += cgd_ok(feed->fault);
        rest = cgd_after(rest, length);
    }
    return text.length - rest.length;
}

/* ---- Sections ---- */

static void begin_perf(void *state, cgd_feed *feed)
{
    perf_reader *const perf = state;

    memset(&perf->layout, 0, sizeof perf->layout);
    perf->feed = feed;
    perf->stage = BETWEEN_SAMPLES;
    perf->stray_line = 0;
    perf->event_length = 0;
}

static void end_perf(void *state)
{
    perf_reader *const perf = state;

    /* Where any text is a heading, perf ends each with a frame or a blank line. */
    if (perf->layout.fields != 0 || perf->stage != AFTER_HEADING) {
        end_sample(perf);
    }
    if (perf->event_length > 0 && cgd_ok(perf->feed->fault)) {
        cgd_stacks_close(&perf->stacks);
        cgd_samples_close(&perf->samples, perf->feed->records);
    }
}

/* "Found 3 errors:", "1.5: boot: done" and "BM_sort    12345 ns" have the form of a heading, but
 * not perf's widths. Nor does perf start a sample of one line with a letter, unless with its event.
 */
static bool is_surely_heading(cgd_span line)
{
    cgd_perf_heading heading;
    size_t width = 0;

    cgd_perf_parse_heading(line, CGD_PERF_ANY, &heading);
    cgd_span symbol = cgd_perf_find_frame(heading.rest, &width);
    const cgd_span address = cgd_perf_eat_address(&symbol);

    if (heading.is_wide && (heading.fields & CGD_PERF_EVENT) != 0 &&
        (heading.rest.length == 0 || heading.fields == CGD_PERF_ANY)) {
        return true;
    }
    if (has_path(symbol)) {
        return width >= CGD_PERF_ADDRESS_WIDTH ||
               (heading.fields & ~(uint32_t)CGD_PERF_PERIOD) != 0;
    }
    cgd_span letters = address;
    uint64_t number = 0;

    (void)cgd_eat_number(&letters, &number);
    const char before = cgd_at(line, line.length - heading.rest.length - 1);
    const size_t padding = before == 'K' || before == 'U' ? 6 : 1; /* those are of -F misc */

    return width >= CGD_PERF_ADDRESS_WIDTH && width <= CGD_PERF_ADDRESS_WIDTH + padding &&
           address.length > 4 && address.text[0] != '0' && !cgd_is_digit(symbol.text[0]) &&
           (letters.length > 0 || !cgd_is_letter(line.text[0]) || heading.event.text == line.text);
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
