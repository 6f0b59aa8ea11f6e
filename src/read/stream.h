/* Takes an input's bytes through the filters of input/, to the reader that claims them. */
#ifndef CGD_READ_STREAM_H
#define CGD_READ_STREAM_H

#include "base/fault.h"
#include "read/capture.h"
#include "store/records/records.h"

typedef struct cgd_stream cgd_stream;

/* From the records' memory; NULL after a failure. One stream serves all inputs in turn. */
cgd_stream *cgd_stream_make(cgd_records *records, cgd_fault *fault);

void cgd_stream_begin(cgd_stream *stream);
void cgd_stream_push(cgd_stream *stream, cgd_span bytes);
void cgd_stream_end(cgd_stream *stream);

/* What the current or latest input is. That is settled once it has ended. */
cgd_input_kind cgd_stream_kind(const cgd_stream *stream);

/* The size of its buffer for lines, of which a job touches little. */
size_t cgd_stream_idle(const cgd_stream *stream);

#endif
