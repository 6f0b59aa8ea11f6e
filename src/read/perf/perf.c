/* What `perf script` prints. A sample is one line, or with -g, a heading and a line for each frame:
 *
 *     json 26591 [001] 1264.229800:     500250 cpu-clock:u:
 *                9782d _int_malloc+0xdad (/usr/lib/libc.so.6)
 *                    0 [unknown] ([unknown])
 */
#include "base/arith.h"
#include "base/hash.h"
#include "base/keys.h"
#include "base/mem.h"
#include "read/formats.h"
#include "read/perf/fields.h"
#include "read/stacks.h"
#include "store/records/samples.h"

/* What perf writes on standard error, which may have been sent to the same file. */
#define PERF_MESSAGES                                                                              \
    "Processed |Warning:|Check IO/CPU|Failed to open |no symbols found |[ perf record:|"

/* A CPU with two kinds of core has an event for each: "cpu_atom/cycles/P", "cpu_core/cycles/P". */
#define CORE_KINDS "cpu_|armv8_|armv9_|apple_|"

#define EVENT_SIZE 96U

typedef enum {
    BETWEEN_SAMPLES,
    AFTER_HEADING, /* with no frame. A tracepoint's may follow a blank line */
    AFTER_SAMPLE,  /* a heading with a frame. If frames follow, it was that of -F addr */
    IN_CHAIN
} perf_stage;

typedef struct {
    cgd_feed *feed;
    perf_stage stage;
    uint32_t fields;  /* of the first sample, which all must have */
    bool has_heading; /* that sample had any text before its frames */
    bool has_chains;
    bool has_objects;
    bool is_in_name; /* the rest of the line is a frame that is wanted */
    uint64_t period;
    uint64_t inlined_at; /* with rows by object: a hash of the address of a frame without one */
    uint64_t stray_line; /* the first that made no sense; harmless if no sample follows */
    cgd_sample_event event;
    cgd_span written; /* the latest event, as perf wrote it; empty before the first */
    char event_room[EVENT_SIZE];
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

    if (perf->written.length == 0) {
        cgd_samples_open(&perf->samples, feed->records, event);
        if (cgd_ok(feed->fault)) {
            cgd_stacks_open(&perf->stacks, feed, CGD_LEAF_FIRST);
        }
    }
    perf->written.text = memcpy(perf->event_room, written.text, written.length);
    perf->written.length = written.length;
    if (cgd_ok(feed->fault)) {
        perf->event = cgd_samples_event(&perf->samples, feed->records, event);
    }
    if (!perf->event.is_kept) {
        cgd_records_note(feed->records, CGD_NOTE_OTHER_EVENTS);
    }
}

static void end_sample(perf_reader *perf)
{
    if (perf->stage != BETWEEN_SAMPLES && perf->event.is_kept && cgd_ok(perf->feed->fault)) {
        const cgd_frame_text unknown = {{"", 0}, {"", 0}, {"", 0}, 0};

        if (perf->stacks.depth == 0) {
            cgd_stacks_add(&perf->stacks, &unknown);
        }
        cgd_stacks_charge(&perf->stacks, perf->event.column, perf->period);
        cgd_records_samples(perf->feed->records, perf->event.is_lead);
    }
    perf->stacks.depth = 0;
    perf->inlined_at = 0;
    perf->stage = BETWEEN_SAMPLES;
}

/* Text below the last sample is harmless, unless it has the look of cost. */
static void note_stray(perf_reader *perf, bool has_cost)
{
    perf->stray_line = perf->stray_line != 0 ? perf->stray_line : perf->feed->lines.number;
    if (has_cost) {
        cgd_fail(perf->feed->fault, CGD_DAMAGED,
                 "this is no line of perf script, or has other fields than the first; is the text "
                 "wrapped, edited or mixed with other output?");
        cgd_fault_locate(perf->feed->fault, perf->stray_line);
    }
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
        note_stray(perf, true);
    }
    if (event.text != perf->written.text && !cgd_equal(event, perf->written) &&
        cgd_ok(perf->feed->fault)) {
        change_event(perf, event);
    }
    perf->period = has_period ? heading->period : 1;
    perf->stage = AFTER_HEADING;
}

/* ---- Frames ---- */

/* Of a line that goes on, half a window waits, as it may be the object. */
static size_t name_frame(perf_reader *perf, const cgd_perf_frame *frame, bool is_whole)
{
    const cgd_feed *const feed = perf->feed;
    const bool has_object = frame->object.length > 0 && !cgd_is(frame->object, "inlined");
    const cgd_frame_text text = {frame->symbol,
                                 cgd_before(frame->object, has_object ? frame->object.length : 0),
                                 {"", 0},
                                 0};
    const cgd_piece start = {frame->tail, false};

    perf->is_in_name = !is_whole;
    if (!is_whole) {
        return cgd_name_function(feed->records, &start, feed->lines.capacity / 2);
    }
    perf->has_objects = perf->has_objects || has_object;
    perf->inlined_at = has_object ? 0 : perf->inlined_at;
    cgd_stacks_add(&perf->stacks, &text);
    return 0;
}

/* An inlined frame has no object. For rows by object, it gives way to the next at its address. */
static size_t read_frame(perf_reader *perf, const cgd_perf_frame *frame, bool is_whole)
{
    const cgd_feed *const feed = perf->feed;
    const uint64_t at =
        cgd_row_kind(feed->needs->options) == CGD_BY_OBJECT ? cgd_hash(frame->address) : 0;

    if (feed->lines.ends_input && perf->has_objects && !cgd_contains(frame->tail, ")")) {
        cgd_fail(feed->fault, CGD_CUT_SHORT, "cut short in a line; capture it again");
    }
    perf->stacks.depth -= at != 0 && at == perf->inlined_at;
    if (!cgd_ok(feed->fault) || !(cgd_stacks_want_callers(&perf->stacks) ||
                                  (perf->event.is_kept && perf->stacks.depth == 0))) {
        perf->stacks.depth++;
        return 0;
    }
    perf->inlined_at = at;
    return name_frame(perf, frame, is_whole);
}

/* The frame that was read is what the stacks missed, unless it may yet give way. */
static void read_and_remember(perf_reader *perf, const cgd_perf_frame *frame)
{
    (void)read_frame(perf, frame, true);
    if (perf->inlined_at == 0) {
        cgd_stacks_remember(&perf->stacks);
    }
}

static size_t read_chained(perf_reader *perf, const cgd_perf_frame *frame, bool is_whole)
{
    const cgd_perf_heading none = {0};

    if (perf->stage == BETWEEN_SAMPLES && perf->fields == 0) {
        begin_sample(perf, &none);
    }
    if (perf->stage == BETWEEN_SAMPLES || perf->stray_line != 0) {
        note_stray(perf, frame->is_in_chain || frame->has_path);
        return 0;
    }
    if (perf->stage != IN_CHAIN) {
        perf->stacks.depth = 0;
        perf->inlined_at = 0;
    }
    perf->has_chains = true;
    perf->stage = IN_CHAIN;
    return read_frame(perf, frame, is_whole);
}

/* ---- Lines ---- */

static bool has_time_or_event(uint32_t fields)
{
    return (fields & (CGD_PERF_TIME | CGD_PERF_EVENT)) != 0;
}

/* After a time, a number can only be a period, which tracepoints lack. */
static void parse_heading(perf_reader *perf, cgd_span line, cgd_perf_heading *heading)
{
    const bool is_first = perf->written.length == 0;
    const uint32_t extra = (perf->fields & CGD_PERF_TIME) != 0 ? CGD_PERF_PERIOD : 0U;

    cgd_perf_parse_heading(line, is_first ? CGD_PERF_ANY : perf->fields | extra, perf->written,
                           heading);
    if (is_first) {
        perf->fields = heading->fields;
        perf->has_heading = line.length > 0;
    }
}

/* Without a time or an event, a heading may be any text, and only its place or its frame tells it.
 */
static bool is_heading(const perf_reader *perf, const cgd_perf_heading *heading,
                       const cgd_perf_frame *frame)
{
    const uint32_t lacking = perf->fields & ~heading->fields;

    if (has_time_or_event(perf->fields)) {
        return lacking == 0 || heading->fields == (CGD_PERF_TIME | CGD_PERF_EVENT);
    }
    return lacking == 0 && (perf->has_chains ? perf->has_heading && perf->stage != IN_CHAIN
                                             : frame->address.length > 0);
}

/* Lines without cost. -F srcline puts one under each frame, and -F srccode one after the sample.
 * The fields that follow the ip end a chain in place of the blank line. */
static bool read_detail(perf_reader *perf, cgd_span line)
{
    const cgd_span text = cgd_trim(line);
    const size_t indent = line.length - text.length;

    if (cgd_starts_one_of(line, "#|\t\t|") != 0 ||
        (text.text[0] == '|' && cgd_is_digit(cgd_at(text, 1))) ||
        (perf->stage >= AFTER_SAMPLE && indent == 2)) {
        return true;
    }
    if (cgd_starts_one_of(text, "ilen: |insn: |ABI:|") != 0 ||
        (perf->stage == IN_CHAIN && (indent > 0 || cgd_is_hex(text.text[0])))) {
        end_sample(perf);
        return true;
    }
    return false;
}

/* A record other than a sample, such as PERF_RECORD_COMM, or one of perf's own messages. */
static bool read_message(perf_reader *perf, cgd_span line)
{
    const bool is_record = cgd_contains(line, "PERF_RECORD_");
    const bool is_message = cgd_starts_one_of(line, PERF_MESSAGES) != 0;

    if (is_record) {
        end_sample(perf);
    }
    if ((is_record && cgd_contains(line, "PERF_RECORD_LOST")) ||
        (is_message && cgd_contains(line, " and lost "))) {
        cgd_records_note(perf->feed->records, CGD_NOTE_LOST_SAMPLES);
    }
    return is_record || is_message;
}

static size_t read_line(perf_reader *perf, const cgd_piece *line)
{
    const cgd_span text = line->text;
    cgd_perf_heading heading;
    cgd_perf_frame frame;

    cgd_perf_parse_frame(text, &frame);
    if (frame.is_in_chain || (frame.is_first && perf->has_chains && text.text[0] == '\t')) {
        return read_chained(perf, &frame, line->last);
    }
    parse_heading(perf, text, &heading);
    const bool is_sample = heading.fields == CGD_PERF_ANY;

    if (!is_sample && read_message(perf, text)) {
        return 0;
    }
    if (cgd_is(heading.event, "metric")) { /* -F metric repeats the start of the heading */
        return 0;
    }
    if (is_heading(perf, &heading, &frame)) {
        begin_sample(perf, &heading);
        cgd_perf_parse_frame(heading.rest, &frame);
        perf->stage = frame.address.length > 0 ? AFTER_SAMPLE : AFTER_HEADING;
        return perf->stage == AFTER_SAMPLE ? read_frame(perf, &frame, line->last) : 0;
    }
    const bool has_fields = has_time_or_event(heading.fields) && heading.is_wide;

    if (frame.is_first && !has_fields && perf->stage != AFTER_SAMPLE) { /* it lost its tab */
        return read_chained(perf, &frame, line->last);
    }
    const bool has_cost =
        has_fields || frame.has_path || cgd_starts_one_of(text, "events:|Events shown:|") != 0;

    if (has_cost || !read_detail(perf, text)) {
        note_stray(perf, has_cost);
    }
    return 0;
}

/* ---- The first line ---- */

/* What a line shows itself to be. "Found 3 errors:", "1.5: boot: done" and "BM_sort    12345 ns"
 * have the form of a heading, but not perf's widths. */
typedef enum { UNSURE, SURELY_HEADING, SURELY_FRAME } perf_sign;

static cgd_span last_line_of(cgd_span lead_in)
{
    lead_in.length -= lead_in.length > 0;
    return cgd_after(lead_in, cgd_past_last(lead_in, '\n'));
}

/* An ip has at most a blank before its field, or five after -F misc. A word such as "added" is
 * none. One in figures alone may be a table's, if a word or a unit says so: "Dirty:   123456 kB".
 */
static bool is_surely_ip(cgd_span line, cgd_span event, const cgd_perf_frame *frame)
{
    const cgd_span address = frame->address;
    cgd_span symbol = frame->tail;
    const bool is_in_table =
        (cgd_is_letter(line.text[0]) && cgd_at(line, 1) != ' ' &&
         (event.length == 0 || event.text != line.text)) ||
        (cgd_eat_one_of(&symbol, "kB|ns|us|ms|") != 0 && (uint8_t)cgd_at(symbol, 0) <= ' ');
    size_t figures = 0;

    for (size_t at = 0; at < address.length; at++) {
        figures += cgd_is_digit(address.text[at]);
    }
    return frame->width >= CGD_PERF_ADDRESS_WIDTH && frame->width <= CGD_PERF_ADDRESS_WIDTH + 6 &&
           (cgd_starts(frame->tail, "[unknown]") ||
            (address.length > 4 && address.text[0] != '0' && !cgd_is_digit(frame->tail.text[0]) &&
             figures > 0 && (figures < address.length || !is_in_table)));
}

static perf_sign sign_of(cgd_span line, cgd_span lead_in)
{
    cgd_perf_heading heading;
    cgd_perf_frame frame;

    cgd_perf_parse_heading(line, CGD_PERF_ANY, cgd_before(line, 0), &heading);
    cgd_perf_parse_frame(heading.rest, &frame);
    const bool has_fields = has_time_or_event(heading.fields);

    if (frame.is_in_chain) {
        return SURELY_FRAME;
    }
    /* A frame that has lost some blanks. With none, it is like "a file (/etc/hosts)". */
    if (frame.is_first && !has_fields && frame.has_path && frame.width != CGD_PERF_ADDRESS_WIDTH &&
        cgd_ends(line, ")")) {
        cgd_perf_parse_heading(last_line_of(lead_in), CGD_PERF_ANY, cgd_before(line, 0), &heading);
        return line.text[0] == '\t' || frame.width > CGD_PERF_ADDRESS_WIDTH ||
                       has_time_or_event(heading.fields)
                   ? SURELY_FRAME
                   : UNSURE;
    }
    const bool is_tracepoint =
        (heading.fields & CGD_PERF_TIME) != 0 && cgd_contains(heading.event, ":");
    const bool is_wide_event =
        heading.is_wide && (heading.fields & CGD_PERF_EVENT) != 0 &&
        (heading.rest.length == 0 || heading.fields == CGD_PERF_ANY || is_tracepoint);

    return is_wide_event ||
                   (frame.address.length > 0 && is_surely_ip(line, heading.event, &frame)) ||
                   (frame.has_path && (has_fields || frame.width >= CGD_PERF_ADDRESS_WIDTH))
               ? SURELY_HEADING
               : UNSURE;
}

static size_t push_perf(void *state, const cgd_piece *window)
{
    perf_reader *const perf = state;
    const cgd_span lead_in = perf->feed->lead_in;

    if (perf->feed->lines.continues) {
        cgd_perf_frame rest = {.tail = window->text};

        cgd_perf_split_tail(&rest);
        return perf->is_in_name ? name_frame(perf, &rest, window->last) : 0;
    }
    if (perf->written.length == 0 && sign_of(window->text, lead_in) == SURELY_FRAME) {
        cgd_perf_heading heading;

        parse_heading(perf, last_line_of(lead_in), &heading);
        begin_sample(perf, &heading);
        perf->has_chains = true;
    }
    if (window->text.length > 0) {
        return read_line(perf, window);
    }
    if (perf->stage != AFTER_HEADING) {
        end_sample(perf);
    }
    return 0;
}

/* ---- The fast way. Each gives the length of a line with its ending, or 0 to leave it. ---- */

static size_t skim_frame(perf_reader *perf, cgd_span text)
{
    const size_t depth = perf->stacks.depth;
    const size_t length = cgd_stacks_recall(&perf->stacks, text, '\n');
    cgd_perf_frame frame;

    if (length == text.length || length > perf->feed->lines.capacity) {
        perf->stacks.depth = depth;
        return 0;
    }
    if (perf->stacks.missed != 0) {
        cgd_perf_parse_frame(cgd_trim_end(cgd_before(text, length)), &frame);
        if (!frame.is_in_chain) {
            return 0;
        }
        read_and_remember(perf, &frame);
    }
    perf->stage = IN_CHAIN;
    return length + 1;
}

/* For headings with all the usual fields. */
static size_t skim_heading(perf_reader *perf, cgd_span text)
{
    cgd_perf_heading heading;
    cgd_perf_frame frame;
    cgd_span line;
    const size_t length = cgd_skim_line(&perf->feed->lines, text, &line);

    if (length == 0 || perf->fields != CGD_PERF_ANY) {
        return 0;
    }
    cgd_perf_parse_heading(line, CGD_PERF_ANY, perf->written, &heading);
    cgd_eat_blanks(&line);
    if (heading.event.text != perf->written.text || !cgd_starts_plainly(line)) {
        return 0;
    }
    begin_sample(perf, &heading);
    if (heading.rest.length > 1) {
        (void)cgd_stacks_recall(&perf->stacks, heading.rest, '\n');
        if (perf->stacks.missed != 0) {
            cgd_perf_parse_frame(cgd_trim_end(heading.rest), &frame);
            if (frame.address.length > 0) {
                read_and_remember(perf, &frame);
            }
        }
        perf->stage = perf->stacks.depth > 0 ? AFTER_SAMPLE : AFTER_HEADING;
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

        if (rest.text[length - 1] == '\n' && perf->stage == IN_CHAIN) {
            end_sample(perf);
        } else if (rest.text[0] != '\t') {
            length = skim_heading(perf, rest);
        } else if (perf->stage == IN_CHAIN || (perf->stage == AFTER_HEADING && perf->has_chains)) {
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

    perf->feed = feed;
    perf->has_chains = perf->has_objects = false;
    perf->stray_line = 0;
    perf->written.length = 0;
}

static void end_perf(void *state)
{
    perf_reader *const perf = state;

    end_sample(perf);
    if (perf->written.length > 0 && cgd_ok(perf->feed->fault)) {
        cgd_stacks_close(&perf->stacks);
        cgd_samples_close(&perf->samples, perf->feed->records);
    }
}

bool cgd_perf_probe(const cgd_piece *line, cgd_span lead_in, cgd_reader *reader)
{
    *reader = (cgd_reader){sizeof(perf_reader), begin_perf, push_perf, CGD_FULL ? skim_perf : NULL,
                           end_perf};
    return sign_of(line->text, lead_in) != UNSURE;
}
