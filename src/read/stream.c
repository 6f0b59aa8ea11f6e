#include "read/stream.h"

#include "base/arith.h"
#include "base/mem.h"
#include "config.h"
#include "input/decode.h"
#include "input/gzip/gzip.h"
#include "input/newline.h"
#include "read/captures.h"
#include "read/foreign.h"
#include "read/formats.h"

/* Room in the line buffer for what stands around a name. */
#define LINE_ROOM 256U

/* The name buffer is 1/64 of the block, which must hold the inflater and the least block besides.
 */
#define NAME_CAPACITY_FOR_GZIP ((sizeof(cgd_gzip) + CGD_MIN_BLOCK) / 64U)

struct cgd_stream {
    cgd_feed feed;
    cgd_reader reader; /* `push` is NULL until there is one */
    void *state;
    size_t state_size; /* the most that any reader has asked for */
    bool starts_line;  /* the next window does */
    bool is_packed;
    uint8_t foreign; /* see foreign.h */
    cgd_decoder decoder;
    cgd_gzip *gzip; /* NULL until a file needs it */
    cgd_captures captures;
    char buffer[];
};

static size_t line_capacity(const cgd_fault *fault)
{
    return fault->capacity + cgd_smaller(fault->capacity, LINE_ROOM);
}

static void *take_for_reading(cgd_records *records, size_t size, cgd_fault *fault)
{
    void *const taken = cgd_records_take(records, size);

    if (taken == NULL) {
        cgd_fail_memory(fault);
    }
    return taken;
}

cgd_stream *cgd_stream_make(cgd_records *records, cgd_fault *fault)
{
    cgd_stream *const stream =
        take_for_reading(records, sizeof *stream + line_capacity(fault), fault);

    if (stream != NULL) {
        memset(stream, 0, sizeof *stream);
        stream->feed.records = records;
        stream->feed.needs = cgd_records_needs(records);
        stream->feed.fault = fault;
    }
    return stream;
}

size_t cgd_stream_idle(const cgd_stream *stream)
{
    return line_capacity(stream->feed.fault);
}

void cgd_stream_begin(cgd_stream *stream)
{
    cgd_lines_begin(&stream->feed.lines, stream->buffer, line_capacity(stream->feed.fault),
                    CGD_WITH_TEXT ? cgd_opens_document : NULL);
    memset(&stream->decoder, 0, sizeof stream->decoder);
    memset(&stream->reader, 0, sizeof stream->reader);
    stream->feed.is_committed = false;
    stream->starts_line = true;
    if (CGD_WITH_CAPTURES) {
        stream->is_packed = false;
    }
    if (CGD_WITH_CAPTURES) {
        stream->foreign = 0;
        cgd_captures_begin(&stream->captures);
    }
}

cgd_input_kind cgd_stream_kind(const cgd_stream *stream)
{
    const cgd_input_kind kind = cgd_captures_kind(&stream->captures);

    return kind == CGD_INPUT_UNKNOWN && stream->feed.needs->has_document ? CGD_INPUT_VALGRIND
                                                                         : kind;
}

static void choose_reader(cgd_stream *stream, const cgd_piece *line)
{
    cgd_feed *const feed = &stream->feed;
    cgd_reader found = {0};

    if (!cgd_find_reader(feed, line, &found) || found.push == stream->reader.push) {
        return;
    }
    if (found.state_size > stream->state_size) {
        stream->state = take_for_reading(feed->records, found.state_size, feed->fault);
        stream->state_size = found.state_size;
    }
    if (cgd_ok(feed->fault)) {
        stream->reader = found;
        found.begin(memset(stream->state, 0, found.state_size), feed);
    }
}

/* True if the window was a capture's. A trial's memory may be taken back, so any other reader must
 * have had its own before this. */
static bool read_capture(cgd_stream *stream, cgd_piece *window, size_t *left)
{
    if (!stream->feed.needs->has_document && stream->foreign == 0) {
        stream->foreign = cgd_foreign_line(window->text);
    }
    return cgd_ok(stream->feed.fault) &&
           cgd_captures_push(&stream->captures, &stream->feed, window, stream->starts_line, left);
}

static void read_window(cgd_stream *stream, cgd_piece *window)
{
    cgd_feed *const feed = &stream->feed;
    size_t left = 0;

    if (!feed->is_committed && stream->starts_line) {
        choose_reader(stream, window);
    }
    if (!(CGD_WITH_CAPTURES && read_capture(stream, window, &left)) &&
        stream->reader.push != NULL && cgd_ok(feed->fault)) {
        left = stream->reader.push(stream->state, window);
    }
    if (cgd_ok(feed->fault)) {
        cgd_lines_advance(&feed->lines, window, left);
        stream->starts_line = window->last;
    }
}

static bool has_capture(const cgd_stream *stream)
{
    return CGD_WITH_CAPTURES && cgd_captures_kind(&stream->captures) != CGD_INPUT_UNKNOWN;
}

static bool starts_plainly(cgd_span line)
{
    return line.length == 0 || cgd_is_alnum(line.text[0]) || line.text[0] == '_' ||
           cgd_starts(line, "---");
}

/* Reads the whole lines that need only lose their indent, and gives the rest of the text. */
static cgd_span skim_capture(cgd_stream *stream, cgd_span text)
{
    cgd_feed *const feed = &stream->feed;

    do {
        const char *const end = text.text + cgd_smaller(text.length, feed->lines.capacity + 1);
        const char *const newline = cgd_find_newline(text.text, end);
        const size_t length = (size_t)(newline - text.text);
        cgd_piece line = {cgd_before(text, length), true};

        cgd_eat_blanks(&line.text);
        if (newline == end || !starts_plainly(line.text)) {
            break;
        }
        read_window(stream, &line);
        text = cgd_after(text, length + 1);
    } while (cgd_ok(feed->fault) && cgd_lines_are_clean(&feed->lines));
    return text;
}

static void read_text(cgd_stream *stream, cgd_span text)
{
    cgd_feed *const feed = &stream->feed;
    cgd_piece window;

    while (text.length > 0 && cgd_ok(feed->fault)) {
        if (CGD_FULL && cgd_lines_are_clean(&feed->lines)) {
            if (has_capture(stream)) {
                text = skim_capture(stream, text);
            } else if (stream->reader.skim != NULL) {
                text = cgd_after(text, stream->reader.skim(stream->state, text));
            }
        }
        if (text.length > 0 && cgd_ok(feed->fault) &&
            cgd_lines_next(&feed->lines, &text, &window)) {
            read_window(stream, &window);
        }
    }
}

/* Starts the input anew behind the inflater, if it is gzip and the block has room for that. */
static bool begin_unpacking(cgd_stream *stream)
{
    cgd_span first = {(const char *)stream->decoder.first, sizeof stream->decoder.first};

    if (stream->decoder.packer != CGD_PACKER_GZIP || stream->is_packed) {
        return false;
    }
    if (stream->gzip == NULL && stream->feed.fault->capacity >= NAME_CAPACITY_FOR_GZIP) {
        stream->gzip = cgd_records_take(stream->feed.records, sizeof *stream->gzip);
    }
    if (stream->gzip != NULL) {
        cgd_gzip_begin(stream->gzip);
        (void)cgd_gzip_next(stream->gzip, &first); /* only some of the header */
        memset(&stream->decoder, 0, sizeof stream->decoder);
        stream->is_packed = true;
    }
    return stream->is_packed;
}

/* Leaves some bytes, if they turn out to need unpacking. */
static void read_bytes(cgd_stream *stream, cgd_span *bytes)
{
    cgd_fault *const fault = stream->feed.fault;

    while (bytes->length > 0 && cgd_ok(fault)) {
        read_text(stream, cgd_decode(&stream->decoder, bytes));
        if (CGD_WITH_CAPTURES && begin_unpacking(stream)) {
            break;
        }
        if (stream->decoder.packer != 0) {
            const cgd_span packer = cgd_packer_name(&stream->decoder);

            cgd_fail_with(fault, CGD_UNSUPPORTED,
                          "the file is compressed; pipe it in, as in: % FILE | cgdelta - OTHER",
                          &packer);
            cgd_fault_locate(fault, 0);
        }
    }
}

static void check_unpacking(cgd_gzip_fault found, cgd_fault *fault)
{
    if (found != CGD_GZIP_OK && cgd_ok(fault)) {
        cgd_fail(fault, found == CGD_GZIP_CUT_SHORT ? CGD_CUT_SHORT : CGD_DAMAGED,
                 found == CGD_GZIP_CUT_SHORT ? "the gzip data is cut short; copy it again"
                                             : "the gzip data is damaged; copy it again");
        cgd_fault_locate(fault, 0);
    }
}

static void unpack_bytes(cgd_stream *stream, cgd_span bytes)
{
    cgd_fault *const fault = stream->feed.fault;

    for (cgd_span run; cgd_ok(fault) && (run = cgd_gzip_next(stream->gzip, &bytes)).length > 0;) {
        read_bytes(stream, &run);
    }
    check_unpacking(stream->gzip->fault, fault);
}

/* Says more of an input that is no profile, if more is known. */
static void explain_refusal(const cgd_stream *stream)
{
    cgd_fault *const fault = stream->feed.fault;

    if (CGD_WITH_CAPTURES && fault->error.status == CGD_NOT_PROFILE) {
        cgd_foreign_explain(fault, stream->foreign, stream->decoder.first);
    }
}

void cgd_stream_push(cgd_stream *stream, cgd_span bytes)
{
    if (!(CGD_WITH_CAPTURES && stream->is_packed)) {
        read_bytes(stream, &bytes);
    }
    if (CGD_WITH_CAPTURES && stream->is_packed) {
        unpack_bytes(stream, bytes);
    }
    cgd_fault_locate(stream->feed.fault, stream->feed.lines.number);
    explain_refusal(stream);
}

void cgd_stream_end(cgd_stream *stream)
{
    cgd_feed *const feed = &stream->feed;
    cgd_piece window;

    if (CGD_WITH_CAPTURES && stream->is_packed) {
        check_unpacking(cgd_gzip_end(stream->gzip), feed->fault);
    }
    read_text(stream, cgd_decode_end(&stream->decoder));
    if (cgd_ok(feed->fault) && cgd_lines_last(&feed->lines, &window)) {
        read_window(stream, &window);
    }
    if (CGD_WITH_CAPTURES && cgd_ok(feed->fault)) {
        cgd_captures_end(&stream->captures, feed);
    }
    if (cgd_ok(feed->fault) && stream->reader.push != NULL && !has_capture(stream)) {
        stream->reader.end(stream->state);
    }
    cgd_fault_locate(feed->fault, feed->lines.number);
    if (!feed->needs->has_document) {
        if (CGD_WITH_CAPTURES) {
            cgd_captures_blame(&stream->captures, feed->fault);
        }
        cgd_fail(
            feed->fault, CGD_NOT_PROFILE,
            !feed->lines.has_text ? "the input is empty; did the profiler run?"
            : CGD_WITH_CAPTURES
                ? "not a callgrind or cachegrind profile or report, a QEMU log, perf script or "
                  "folded stacks; give one of those"
                : "not a callgrind or cachegrind profile, nor a report of one; give the file "
                  "that Valgrind wrote");
        cgd_fault_locate(feed->fault, 0);
    }
    explain_refusal(stream);
}
