/* What the readers of Valgrind's profiles and of its reports have in common. */
#ifndef CGD_READ_VALGRIND_CONTEXT_H
#define CGD_READ_VALGRIND_CONTEXT_H

#include "read/reader.h"
#include "read/valgrind/header.h"

/* What the rest of the current line is. */
typedef enum {
    CGD_REST_NONE,
    CGD_REST_SKIPPED,
    CGD_REST_NAME,
    CGD_REST_ROW_FILE,
    CGD_REST_ROW_FUNCTION
} cgd_rest;

typedef struct {
    cgd_rest rest;
    bool flattened; /* the text has lost its line breaks */
    cgd_feed *feed;
    cgd_records *records;
    cgd_fault *fault;
    uint64_t stray_line; /* the first that made no sense; harmless if the document ends there */
    cgd_header header;
} cgd_context;

/* Opens the document that the header describes. */
void cgd_open_document(cgd_context *context, cgd_coverage coverage, cgd_span events);

/* Notes a line that makes no sense. If the document goes on, cgd_refuse_strays fails at that line.
 */
void cgd_note_stray(cgd_context *context);
void cgd_refuse_strays(const cgd_context *context);

#endif
