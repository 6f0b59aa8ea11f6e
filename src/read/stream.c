/* Marks cut an input into sections, whatever its format:
 *
 *     boot loader 2       dropped, as is all that stands before a begin mark
 *     # cgdelta begin
 *     fir 51712           a section, which is now known to be whole
 *     # cgdelta end
 *     reset in 5          dropped
 *     Candidate output:   a frame: it starts a section too, and says whose
 *
 * Each section has one format. Until that is chosen, no record is made, and a line is tried in this
 * order:
 *
 *   1. A probe may claim the section by it, unless it is of Valgrind's header; see formats.c.
 *   2. It may be held, as one of folded stacks; see lead_in.h.
 *   3. Valgrind's reader takes it, since those files are found among other text.
 */
#include "read/stream.h"

#include "base/arith.h"
#include "base/mem.h"
#include "read/formats.h"
#include "read/lead_in.h"
#include "read/valgrind/header.h"

/* Room in the line buffer for what stands around a name. */
#define LINE_ROOM 256U

/* Prose comes in windows of at most this, so that a report on one line touches little memory. */
#define PROSE_WINDOW (CGD_FULL ? 8192U : SIZE_MAX)

/* The name buffer is 1/64 of the block, which must hold the inflater and the least block too. */
#define NAME_CAPACITY_FOR_GZIP ((sizeof(cgd_gzip) + CGD_MIN_BLOCK) / 64U)

#define BEGIN_MARK "# cgdelta begin"

typedef enum { NO_MARK, BASE_FRAME, CAND_FRAME, MARK_BEGINS, MARK_ENDS } stream_mark;

/* Where a line stands. */
typedef enum {
    UNMARKED,
    AFTER_FRAME,
    BETWEEN_MARKS,
    OUTSIDE_MARKS /* of an input that has had both: the text is dropped */
} stream_marking;

struct cgd_stream {
    cgd_feed feed;
    cgd_reader reader;     /* `push` is NULL while the section has none */
    cgd_input_kind format; /* that reader's */
    cgd_content earlier;   /* of the sections before this one */
    stream_marking marking;
    uint8_t foreign; /* see formats.h */
    cgd_lead_in lead_in;
    void *states[CGD_INPUT_KINDS];
    uint64_t buffer[]; /* for lines */
};

static size_t line_capacity(const cgd_fault *fault)
{
    return fault->capacity + cgd_smaller(fault->capacity, LINE_ROOM);
}

/* Clears the first `size` bytes, and leaves the `idle` ones after them untouched. */
static void *take_cleared(cgd_records *records, size_t size, size_t idle, cgd_fault *fault)
{
    void *const taken = cgd_records_take(records, size + idle);

    if (taken == NULL) {
        cgd_fail_memory(fault);
        return NULL;
    }
    return memset(taken, 0, size);
}

cgd_stream *cgd_stream_make(cgd_records *records, cgd_fault *fault)
{
    cgd_stream *const stream = take_cleared(records, sizeof *stream, line_capacity(fault), fault);

    if (stream != NULL) {
        stream->feed.records = records;
        stream->feed.needs = cgd_records_needs(records);
        stream->feed.fault = fault;
    }
    return stream;
}

void *cgd_stream_lend(cgd_stream *stream, size_t size)
{
    return size <= line_capacity(stream->feed.fault) ? stream->buffer : NULL;
}

cgd_content cgd_stream_content(const cgd_stream *stream)
{
    if (stream->feed.is_claimed) {
        return stream->format == CGD_INPUT_VALGRIND ? CGD_A_PROFILE : CGD_A_CAPTURE;
    }
    /* What fails between marks was meant for a capture. */
    return CGD_WITH_CAPTURES && stream->marking == BETWEEN_MARKS && !cgd_ok(stream->feed.fault)
               ? CGD_A_CAPTURE
               : stream->earlier;
}

/* ---- Choosing a reader ---- */

static void begin_reader(cgd_stream *stream, cgd_input_kind format, const cgd_reader *reader)
{
    cgd_feed *const feed = &stream->feed;

    if (stream->states[format] == NULL) {
        stream->states[format] = take_cleared(feed->records, reader->state_size, 0, feed->fault);
    }
    stream->reader = *reader;
    stream->format = format;
    if (cgd_ok(feed->fault)) {
        reader->begin(stream->states[format], feed);
    }
}

/* Names may hold any byte, so they are tidied only where the text is quoted. */
static void claim(cgd_stream *stream, cgd_input_kind format, const cgd_reader *reader)
{
    cgd_feed *const feed = &stream->feed;

    feed->is_claimed = true;
    feed->lead_in = cgd_lead_in_text(&stream->lead_in);
    feed->lines.tidying = feed->lines.margin.is_quoted ? CGD_TIDY_PROSE : CGD_TIDY_VERBATIM;
    begin_reader(stream, format, reader);
}

/* The lines that were held are read under their own numbers, at which a failure stays. */
static void claim_for_folded(cgd_stream *stream)
{
    cgd_feed *const feed = &stream->feed;
    const uint64_t number = feed->lines.number;
    cgd_reader reader;

    cgd_folded_reader(&reader);
    feed->lines.number = stream->lead_in.length > 0 ? stream->lead_in.first : number;
    claim(stream, CGD_INPUT_FOLDED, &reader);
    for (cgd_span held = feed->lead_in; held.length > 0 && cgd_ok(feed->fault);) {
        const cgd_piece line = {cgd_before(held, cgd_find_byte(held, '\n')), true};

        (void)reader.push(stream->states[CGD_INPUT_FOLDED], &line);
        held = cgd_after(held, line.text.length + 1);
        feed->lines.number += cgd_ok(feed->fault);
    }
    cgd_fault_locate(feed->fault, feed->lines.number);
    feed->lines.number = number;
}

/* False if the line was held, and so is for no reader yet. */
static bool look_for_capture(cgd_stream *stream, const cgd_piece *line)
{
    cgd_feed *const feed = &stream->feed;
    cgd_reader reader;
    const cgd_span text = cgd_trim(line->text);
    const cgd_input_kind format =
        cgd_starts_header(text)
            ? CGD_INPUT_UNKNOWN
            : cgd_find_reader(line, cgd_lead_in_text(&stream->lead_in), &reader);

    if (stream->foreign == 0) {
        stream->foreign = cgd_foreign_line(text);
    }
    if (format != CGD_INPUT_UNKNOWN) {
        claim(stream, format, &reader);
        return true;
    }
    const cgd_holding holding =
        cgd_lead_in_add(&stream->lead_in, feed, line, stream->marking == BETWEEN_MARKS);

    if (holding == CGD_LINE_OVERFLOWS) {
        claim_for_folded(stream);
    } else if (holding == CGD_LINE_HELD && !feed->lines.margin.is_quoted) {
        feed->lines.tidying = CGD_TIDY_WATCHFUL;
    }
    return holding != CGD_LINE_HELD;
}

/* ---- Sections ---- */

static void begin_section(cgd_stream *stream)
{
    stream->reader.push = NULL;
    stream->reader.skim = NULL;
    stream->feed.is_claimed = false;
    stream->feed.lines.tidying = CGD_TIDY_SEEKING;
    if (CGD_WITH_CAPTURES) {
        cgd_lead_in_clear(&stream->lead_in);
    }
}

/* A section without a claim is folded stacks, if all its lines are. */
static void end_section(cgd_stream *stream)
{
    cgd_feed *const feed = &stream->feed;
    const cgd_lead_in *const lead_in = &stream->lead_in;
    const bool is_marked = stream->marking == BETWEEN_MARKS;

    if (CGD_WITH_CAPTURES && !feed->is_claimed && lead_in->has_stacks && lead_in->misfit == 0) {
        claim_for_folded(stream);
    }
    if (stream->reader.push != NULL && cgd_ok(feed->fault)) {
        stream->reader.end(stream->states[stream->format]);
    }
    cgd_fault_locate(feed->fault, feed->lines.number);
    if (CGD_WITH_CAPTURES && !feed->is_claimed && lead_in->misfit != 0 &&
        (lead_in->has_stacks || is_marked)) {
        cgd_folded_refuse(feed->fault,
                          is_marked || feed->needs->has_document ? CGD_DAMAGED : CGD_NOT_PROFILE);
        cgd_fault_locate(feed->fault, lead_in->misfit);
    }
}

/* In a report that has lost its line breaks, a frame runs on, and is left to the report's reader.
 */
static stream_mark mark_of(const cgd_piece *line)
{
    cgd_span text = line->text;

    cgd_eat_blanks(&text);
    if (!line->last || cgd_starts_plainly(text)) {
        return NO_MARK;
    }
    const uint32_t mark = cgd_eat_one_of(&text, CGD_FRAME_KEYS BEGIN_MARK "|# cgdelta end|");

    return mark == 0 || cgd_contains(text, "--------") ? NO_MARK : (stream_mark)mark;
}

static void refuse_open_end(const cgd_stream *stream)
{
    if (stream->marking == BETWEEN_MARKS) {
        cgd_fail(stream->feed.fault, CGD_CUT_SHORT,
                 "cut short before '# cgdelta end'; capture it again");
    }
}

/* What stands before a begin mark or the first frame is dropped, unless it has been claimed. */
static void read_mark(cgd_stream *stream, stream_mark mark)
{
    cgd_feed *const feed = &stream->feed;

    if (mark != MARK_ENDS) {
        refuse_open_end(stream);
    }
    if (mark == MARK_BEGINS && feed->is_claimed) {
        cgd_fail(feed->fault, CGD_DAMAGED,
                 "the text before this mark was read as costs; remove it, or raise --memory");
    } else if (mark == MARK_ENDS || feed->is_claimed ||
               (mark != MARK_BEGINS &&
                (stream->marking == AFTER_FRAME || stream->earlier != CGD_NOTHING_YET))) {
        end_section(stream);
        stream->earlier = cgd_stream_content(stream);
    }
    if (mark <= CAND_FRAME && cgd_ok(feed->fault)) {
        cgd_records_frame(feed->records, mark == BASE_FRAME ? CGD_BASE : CGD_CAND);
    }
    if (cgd_ok(feed->fault)) {
        stream->marking = mark == MARK_BEGINS                ? BETWEEN_MARKS
                          : stream->marking >= BETWEEN_MARKS ? OUTSIDE_MARKS
                          : mark == MARK_ENDS                ? UNMARKED
                                                             : AFTER_FRAME;
        begin_section(stream);
    }
}

/* Gives how much of the window must come again. */
static size_t read_window(cgd_stream *stream, const cgd_piece *window)
{
    cgd_feed *const feed = &stream->feed;

    if (CGD_WITH_CAPTURES && !feed->lines.continues) {
        const stream_mark mark = mark_of(window);

        if (mark != NO_MARK) {
            read_mark(stream, mark);
            return 0;
        }
        if (!feed->is_claimed && stream->marking != OUTSIDE_MARKS &&
            !look_for_capture(stream, window)) {
            return 0;
        }
    }
    if (stream->reader.push == NULL) {
        cgd_reader reader;

        if (CGD_WITH_CAPTURES && stream->marking == OUTSIDE_MARKS) {
            return 0;
        }
        cgd_valgrind_reader(&reader);
        begin_reader(stream, CGD_INPUT_VALGRIND, &reader);
    }
    return cgd_ok(feed->fault) ? stream->reader.push(stream->states[stream->format], window) : 0;
}

/* ---- Inputs ---- */

static void read_lines(cgd_stream *stream)
{
    cgd_feed *const feed = &stream->feed;
    cgd_lines *const lines = &feed->lines;
    cgd_piece window;

    while (cgd_lines_next(lines, &window)) {
        if (window.last) {
            window.text = cgd_trim_end(window.text);
        }
        cgd_lines_advance(lines, &window, read_window(stream, &window));
        if (CGD_FULL && window.last && lines->tidying < CGD_TIDY_PROSE) {
            lines->capacity = line_capacity(feed->fault);
        }
        if (CGD_FULL && stream->reader.skim != NULL && cgd_lines_are_clean(lines) &&
            lines->text.length > 0 && cgd_ok(feed->fault)) {
            cgd_lines_skip(lines, stream->reader.skim(stream->states[stream->format], lines->text));
        }
    }
    cgd_fault_locate(feed->fault, lines->number);
}

/* Says more of an input that is no profile, if more is known. */
static void explain_refusal(const cgd_stream *stream)
{
    const cgd_feed *const feed = &stream->feed;

    if (CGD_WITH_CAPTURES && feed->fault->error.status == CGD_NOT_PROFILE) {
        cgd_foreign_explain(feed->fault, stream->foreign, feed->lines.source.first);
    }
}

static bool opens_document(cgd_span line)
{
    return cgd_starts_header(line) || (CGD_WITH_CAPTURES && cgd_starts(line, BEGIN_MARK));
}

static void *take_for_gzip(void *records, size_t size)
{
    return cgd_records_take(records, size);
}

void cgd_stream_begin(cgd_stream *stream)
{
    cgd_feed *const feed = &stream->feed;
    cgd_text_source *const source = &feed->lines.source;
    cgd_gzip *const gzip = source->gzip;

    cgd_lines_begin(&feed->lines, (char *)stream->buffer,
                    cgd_smaller(line_capacity(feed->fault), PROSE_WINDOW), feed->fault);
    feed->lines.margin.opens_document = CGD_WITH_TEXT ? opens_document : NULL;
    if (CGD_WITH_CAPTURES && feed->fault->capacity >= NAME_CAPACITY_FOR_GZIP) {
        source->gzip = gzip;
        source->take = take_for_gzip;
        source->context = feed->records;
    }
    if (CGD_WITH_CAPTURES) {
        stream->earlier = CGD_NOTHING_YET;
        stream->marking = UNMARKED;
        stream->foreign = 0;
    }
    begin_section(stream);
}

void cgd_stream_push(cgd_stream *stream, cgd_span bytes)
{
    cgd_lines_give(&stream->feed.lines, bytes);
    read_lines(stream);
    explain_refusal(stream);
}

void cgd_stream_end(cgd_stream *stream)
{
    cgd_feed *const feed = &stream->feed;

    cgd_lines_close(&feed->lines);
    read_lines(stream);
    if (CGD_WITH_CAPTURES) {
        refuse_open_end(stream);
    }
    end_section(stream);
    if (!feed->needs->has_document) {
        cgd_fail(
            feed->fault, CGD_NOT_PROFILE,
            CGD_WITH_TEXT && !feed->lines.has_text ? "the input is empty; did the profiler run?"
            : CGD_WITH_CAPTURES
                ? "not a callgrind or cachegrind profile or report, a QEMU log, perf script or "
                  "folded stacks; give one of those"
                : CGD_NOT_VALGRINDS);
        cgd_fault_locate(feed->fault, 0);
    }
    explain_refusal(stream);
}
