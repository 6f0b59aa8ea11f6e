/* Takes an input's bytes through input/, and its lines to the reader of their format. */
#ifndef CGD_READ_STREAM_H
#define CGD_READ_STREAM_H

#include "base/fault.h"
#include "store/records/records.h"

typedef struct cgd_stream cgd_stream;

/* From the records' memory; NULL after a failure. One stream serves all inputs in turn. */
cgd_stream *cgd_stream_make(cgd_records *records, cgd_fault *fault);

void cgd_stream_begin(cgd_stream *stream);
void cgd_stream_push(cgd_stream *stream, cgd_span bytes);
void cgd_stream_end(cgd_stream *stream);

/* What the current or latest input holds, once its format has been chosen. */
cgd_content cgd_stream_content(const cgd_stream *stream);

/* After the last input: the line buffer, for another use; NULL if it is smaller than `size`. */
void *cgd_stream_lend(cgd_stream *stream, size_t size);

#endif
