/* The one way from a file's bytes to its lines: gzip, UTF-16, any line ending, colour codes and
 * margins all end here. A line longer than the buffer comes in windows, which do not depend on how
 * the bytes were cut.
 *
 *     cgd_lines_begin(lines, buffer, capacity, fault);
 *     for each piece of the file, cgd_lines_give(lines, piece), and at last cgd_lines_close(lines);
 *     after each of those:
 *         while (cgd_lines_next(lines, &window))
 *             cgd_lines_advance(lines, &window, read(window));
 */
#ifndef CGD_INPUT_LINES_H
#define CGD_INPUT_LINES_H

#include "base/span.h"
#include "input/margin.h"
#include "input/source.h"

/* How much tidying the next line gets. Whoever reads the lines sets this. All but the first take
 * off the margin, blank out fences and Valgrind's messages, and may drop a repeated blank line. */
typedef enum {
    CGD_TIDY_NONE,     /* every line as it stands, but for colour codes and a byte-order mark */
    CGD_TIDY_VERBATIM, /* text for programs, whose names may hold any byte */
    CGD_TIDY_WATCHFUL, /* the same, until a line that opens a document shows another margin */
    CGD_TIDY_PROSE,    /* text for people: what a web page put into it is undone */
    CGD_TIDY_SEEKING   /* between documents: as prose, and any line may show a new margin */
} cgd_tidying;

typedef enum { CGD_ESCAPE_NONE, CGD_ESCAPE_BEGUN, CGD_ESCAPE_PARAMETERS } cgd_escape;

typedef struct {
    cgd_tidying tidying;
    cgd_escape escape;
    bool continues;  /* the window is not its line's first */
    bool ends_input; /* the line has no line ending, and may have been cut */
    bool has_text;   /* the input is more than blanks */
    bool mid_line;   /* the start of this line has been tidied */
    bool newlines;   /* a line feed was seen, so a lone carriage return ends no line */
    bool coloured;   /* so escapes in verbatim text are colour codes too */
    bool was_blank;  /* the latest line */
    char previous;
    uint64_t number; /* of the current line, from 1; after the last, of that one */
    cgd_span text;   /* decoded, and not yet cut into lines */
    char *buffer;
    size_t capacity;
    size_t length;
    size_t restored; /* where the latest stand-in that was undone ends */
    cgd_margin margin;
    cgd_text_source source;
} cgd_lines;

/* Starts a file, with CGD_TIDY_NONE. To unpack gzip rather than refuse it, set `source.gzip` or
 * `source.take` next. A failure to unpack goes to `fault`, and blames no line. */
void cgd_lines_begin(cgd_lines *lines, char *buffer, size_t capacity, cgd_fault *fault);

/* The bytes must last until cgd_lines_next has given false. */
static inline void cgd_lines_give(cgd_lines *lines, cgd_span bytes)
{
    lines->source.bytes = bytes;
}

static inline void cgd_lines_close(cgd_lines *lines)
{
    lines->source.is_closed = true;
}

/* The next window, with its indent but no line ending. False if more bytes are needed, at the end,
 * and once `fault` has any failure. */
bool cgd_lines_next(cgd_lines *lines, cgd_piece *window);

/* Follows each window. Its last `left` bytes come again at the start of the next one; they must be
 * fewer than it has, and none if it ends its line. After a failure, `number` stays at its line. */
void cgd_lines_advance(cgd_lines *lines, const cgd_piece *window, size_t left);

/* Whether `text` starts with a line that needs no tidying, unless it starts oddly. A reader may
 * then take whole lines from there by itself, and say so with cgd_lines_skip. */
static inline bool cgd_lines_are_clean(const cgd_lines *lines)
{
    return lines->previous == '\n' && lines->tidying <= CGD_TIDY_VERBATIM && !lines->coloured &&
           lines->margin.length == 0;
}

/* Whoever took these bytes has added their lines to `number`. */
static inline void cgd_lines_skip(cgd_lines *lines, size_t count)
{
    lines->text = cgd_after(lines->text, count);
    lines->was_blank = lines->was_blank && count == 0;
}

/* Where the byte first is, or the length. Quick in long text. */
size_t cgd_find_byte(cgd_span text, char byte);

#endif
