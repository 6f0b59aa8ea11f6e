/* Cuts text into tidy lines for the reader: any line ending, no colour codes, no margin. A line
 * longer than the buffer is handed over in windows, which do not depend on how the input
 * was cut. */
#ifndef CGD_INPUT_LINES_H
#define CGD_INPUT_LINES_H

#include "cgdelta.h"
#include "input/colour.h"

typedef struct {
    uint64_t number; /* of the current line, from 1; 0 outside an input */
    char *buffer;
    size_t capacity;
    size_t length;
    cgd_escape escape;
    bool mid_line;   /* part of this line has been handed over */
    bool newlines;   /* a line feed was seen, so a lone carriage return ends no line */
    bool coloured;   /* so escapes in a profile's names are colour codes too */
    bool has_text;   /* the input is more than blanks */
    bool ends_input; /* the line being read has no line ending, and may have been cut */
    char previous;
} cgd_lines;

void cgd_lines_begin(cgd *d);
void cgd_lines_push(cgd *d, cgd_span text);
void cgd_lines_end(cgd *d);

/* Tidies and reads one whole line, given without its line feed, and counts it. */
void cgd_lines_take(cgd *d, cgd_span line);

#endif
