/* Cuts text into tidy lines: any line ending, no colour codes, no margin. A line longer than the
 * buffer is handed over in windows, which do not depend on how the input was cut.
 *
 *     while (cgd_lines_next(lines, &text, &window))
 *         cgd_lines_advance(lines, &window, read(window));
 */
#ifndef CGD_INPUT_LINES_H
#define CGD_INPUT_LINES_H

#include "base/span.h"
#include "input/colour.h"
#include "input/margin.h"

/* How much tidying the next line gets. Whoever reads the lines sets this. */
typedef enum {
    CGD_TIDY_SEEKING,  /* between documents: as prose, and a new margin may be learnt */
    CGD_TIDY_PROSE,    /* text for people: what a web page put into it is undone */
    CGD_TIDY_VERBATIM, /* text for programs, whose names may hold any byte */
} cgd_tidying;

typedef struct {
    cgd_tidying tidying;
    cgd_escape escape;
    bool mid_line;   /* the start of this line has been tidied */
    bool newlines;   /* a line feed was seen, so a lone carriage return ends no line */
    bool coloured;   /* so escapes in verbatim text are colour codes too */
    bool has_text;   /* the input is more than blanks */
    bool ends_input; /* the line being read has no line ending, and may have been cut */
    char previous;
    uint64_t number; /* of the current line, from 1 */
    char *buffer;
    size_t capacity;
    size_t length;
    size_t restored; /* where the latest stand-in that was undone ends */
    cgd_margin margin;
} cgd_lines;

/* `opens_document` is for learning the margin. */
void cgd_lines_begin(cgd_lines *lines, char *buffer, size_t capacity,
                     bool (*opens_document)(cgd_span line));

/* Consumes text until a window is ready, or there is no more. The window may lie in the text. */
bool cgd_lines_next(cgd_lines *lines, cgd_span *text, cgd_piece *window);

/* At the end of the input: its last line, if that has no line ending. */
bool cgd_lines_last(cgd_lines *lines, cgd_piece *window);

/* Follows each window. Its last `left` bytes come again at the start of the next one; they must be
 * fewer than it has, and none if it ends its line. */
void cgd_lines_advance(cgd_lines *lines, const cgd_piece *window, size_t left);

/* Whether a line starts here that needs no tidying, unless it starts oddly. A reader may then take
 * whole lines from the text by itself, and add them to `number`. */
static inline bool cgd_lines_are_clean(const cgd_lines *lines)
{
    return lines->previous == '\n' && lines->tidying == CGD_TIDY_VERBATIM && !lines->coloured &&
           lines->margin.length == 0;
}

#endif
