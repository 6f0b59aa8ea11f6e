/* Folded stacks: "main;parse;lex 120", as the event Count. */
#ifndef CGD_READ_FOLDED_FOLDED_H
#define CGD_READ_FOLDED_FOLDED_H

#include "read/capture.h"

/* The first lines are held back, so that a title or a short log is never recorded at all: once an
 * earlier input has settled on Count, records cannot be undone. */
typedef struct {
    char *previous; /* the start of the line before, if the block can spare the room; or NULL */
    size_t previous_length;
    size_t held_length;
    bool has_two_counts; /* on every line so far */
    char held[200];
} cgd_folded;

/* Whether a line fits, as far as its first window shows. */
bool cgd_folded_probe(const cgd_piece *line);

/* False if the line does not fit. */
bool cgd_folded_push(cgd_folded *folded, cgd_capture *capture, const cgd_piece *window);

/* At the end. Opens the document, if any lines are held back. Fails if all had two counts. */
void cgd_folded_flush(cgd_folded *folded, cgd_capture *capture);

/* Fails, for a line that does not fit. */
void cgd_folded_refuse(cgd_fault *fault, cgd_status status);

#endif
