#include "read/stream.h"

#include "base/arith.h"
#include "base/mem.h"
#include "config.h"
#include "input/decode.h"
#include "read/formats.h"

/* Room in the line buffer for what stands around a name. */
#define LINE_ROOM 256U

struct cgd_stream {
    cgd_feed feed;
    cgd_reader reader; /* `push` is NULL until there is one */
    void *state;
    size_t state_size; /* the most that any reader has asked for */
    bool starts_line;  /* the next window does */
    cgd_decoder decoder;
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
                    CGD_WITH_PASTED ? cgd_opens_document : NULL);
    memset(&stream->decoder, 0, sizeof stream->decoder);
    memset(&stream->reader, 0, sizeof stream->reader);
    stream->feed.is_committed = false;
    stream->starts_line = true;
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

static void read_window(cgd_stream *stream, const cgd_piece *window)
{
    cgd_feed *const feed = &stream->feed;
    size_t left = 0;

    if (!feed->is_committed && stream->starts_line) {
        choose_reader(stream, window);
    }
    if (stream->reader.push != NULL && cgd_ok(feed->fault)) {
        left = stream->reader.push(stream->state, window);
    }
    if (cgd_ok(feed->fault)) {
        cgd_lines_advance(&feed->lines, window, left);
        stream->starts_line = window->last;
    }
}

static void read_text(cgd_stream *stream, cgd_span text)
{
    cgd_feed *const feed = &stream->feed;
    cgd_piece window;

    while (text.length > 0 && cgd_ok(feed->fault)) {
        if (CGD_WITH_FAST_PATH && stream->reader.skim != NULL &&
            cgd_lines_are_clean(&feed->lines)) {
            text = cgd_after(text, stream->reader.skim(stream->state, text));
        }
        if (text.length > 0 && cgd_ok(feed->fault) &&
            cgd_lines_next(&feed->lines, &text, &window)) {
            read_window(stream, &window);
        }
    }
}

void cgd_stream_push(cgd_stream *stream, cgd_span bytes)
{
    cgd_fault *const fault = stream->feed.fault;

    while (bytes.length > 0 && cgd_ok(fault)) {
        read_text(stream, cgd_decode(&stream->decoder, &bytes));
        if (stream->decoder.packer != 0) {
            const cgd_span packer = cgd_packer_name(&stream->decoder);

            cgd_fail_with(fault, CGD_UNSUPPORTED,
                          "the file is compressed; pipe it in, as in: % FILE | cgdelta - OTHER",
                          &packer);
            cgd_fault_locate(fault, 0);
        }
    }
    cgd_fault_locate(fault, stream->feed.lines.number);
}

void cgd_stream_end(cgd_stream *stream)
{
    cgd_feed *const feed = &stream->feed;
    cgd_piece window;

    read_text(stream, cgd_decode_end(&stream->decoder));
    if (cgd_ok(feed->fault) && cgd_lines_last(&feed->lines, &window)) {
        read_window(stream, &window);
    }
    if (cgd_ok(feed->fault) && stream->reader.push != NULL) {
        stream->reader.end(stream->state);
    }
    cgd_fault_locate(feed->fault, feed->lines.number);
    if (!feed->needs->has_document) {
        cgd_fail(feed->fault, CGD_NOT_PROFILE,
                 feed->lines.has_text ? "not a callgrind or cachegrind profile, nor a report of "
                                        "one; give the file that Valgrind wrote"
                                      : "the input is empty; did the profiler run?");
        cgd_fault_locate(feed->fault, 0);
    }
}
