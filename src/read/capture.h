/* A capture is text with no header and no end of its own: QEMU's log, perf script, folded stacks.
 * This is what their readers share: the document, which is only on trial at first, since what
 * looks like a capture may turn out to be a title or a log, or the lead-in to a Valgrind profile.
 *
 *   - As the comparison's first document, it is recorded after a checkpoint, and can be undone.
 *   - If its event is not among those settled, it runs dry, and fails only if it holds to its end.
 *   - A failure on trial waits likewise. */
#ifndef CGD_READ_CAPTURE_H
#define CGD_READ_CAPTURE_H

#include "read/reader.h"
#include "store/records/checkpoint.h"
#include "store/records/stacks.h"

/* What an input has turned out to be. */
typedef enum {
    CGD_INPUT_UNKNOWN,
    CGD_INPUT_VALGRIND,
    CGD_INPUT_QEMU,
    CGD_INPUT_PERF,
    CGD_INPUT_FOLDED
} cgd_input_kind;

typedef enum { CGD_CAPTURE_CLOSED, CGD_CAPTURE_DRY, CGD_CAPTURE_RECORDING } cgd_capture_stage;

typedef struct {
    cgd_feed *feed;
    cgd_records *records;
    cgd_fault *fault;
    cgd_capture_stage stage;
    cgd_input_kind kind;        /* of the input's latest document */
    cgd_span event;             /* its first */
    cgd_checkpoint *checkpoint; /* NULL if what is recorded stands */
    cgd_error deferred;
    bool continues_line; /* the window being read is not its line's first */
    size_t left;         /* of that window, to come again; a reader sets this */
    cgd_stack stack;
} cgd_capture;

static inline bool cgd_capture_records(const cgd_capture *capture)
{
    return capture->stage == CGD_CAPTURE_RECORDING && cgd_ok(capture->fault);
}

/* Puts a document on trial. True if the reader is to open it. `event` must last until it ends. */
bool cgd_capture_begin(cgd_capture *capture, cgd_input_kind kind, cgd_span event);

/* The same, and opens it, for a document that has this event alone. */
void cgd_capture_open(cgd_capture *capture, cgd_input_kind kind, const char *event);

/* Names the own function. If the name goes on in the next window, `left` is set, and at least the
 * last `reserve` bytes, which may be no part of the name, come again. */
void cgd_capture_name(cgd_capture *capture, const cgd_piece *name, size_t reserve);

/* The name less any offset, as in "parse+0x1f"; "[unknown]" becomes empty, which stands for "???".
 */
cgd_span cgd_bare_symbol(cgd_span symbol);

/* Whether the text is binary or Valgrind's. "pid: 12" has the form of a stack and a count, and a
 * report that has lost its line breaks may have any form. */
bool cgd_is_other_text(cgd_span text);

/* Where the byte first is, or the length. Quick in long text. */
size_t cgd_find_byte(cgd_span text, char byte);

/* How many hexadecimal digits start the text. */
size_t cgd_count_hex(cgd_span text);

#endif
