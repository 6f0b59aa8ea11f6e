/* Finds the profiles and reports in a stream of lines, and hands each line to its reader. */
#ifndef CGD_READ_READER_H
#define CGD_READ_READER_H

#include "read/header.h"

typedef enum {
    CGD_SEEKING, /* between documents, or in a header before its list of events */
    CGD_IN_PROFILE,
    CGD_IN_REPORT,
    CGD_IN_SOURCE /* after a report's table, where any text may stand */
} cgd_reader_state;

/* What the rest of the current line is. */
typedef enum {
    CGD_REST_NONE,
    CGD_REST_SKIPPED,
    CGD_REST_NAME,
    CGD_REST_ROW_FILE,
    CGD_REST_ROW_FUNCTION
} cgd_rest;

typedef struct {
    cgd_reader_state state;
    cgd_rest rest;
    bool flattened;      /* the text has lost its line breaks */
    bool resumable;      /* a header that lists no events goes on with the last profile's */
    uint64_t stray_line; /* the first that made no sense; harmless if the document ends there */
    cgd_header header;
} cgd_reader;

/* Some of a line, and whether the line ends with it. */
typedef struct {
    cgd_span text;
    bool last;
} cgd_piece;

/* Reads the next window of a line. Gives what must come again at the start of the next window,
 * which is less than was given, and nothing if `last`. */
cgd_span cgd_read(cgd *d, cgd_span text, bool last);

/* Closes the current document at the end of an input. */
void cgd_reader_end(cgd *d);

/* Notes a line that makes no sense. If the document goes on, cgd_refuse_strays fails at
 * that line. */
void cgd_note_stray(cgd *d);
void cgd_refuse_strays(cgd *d);

bool cgd_in_profile_body(const cgd *d);
bool cgd_awaits_document(const cgd *d);
bool cgd_opens_document(cgd_span line);

#endif
