/* All the parts of a comparison. Only the files beside this one see them together. */
#ifndef CGD_STATE_H
#define CGD_STATE_H

#include "analyse/comparison.h"
#include "read/stream.h"
#include "store/records/state.h"

typedef enum { BETWEEN_INPUTS, IN_BYTES, IN_RECORDS, FINISHED } cgd_phase;

/* At the start of the caller's block, in the order of the data flow. */
struct cgd {
    cgd_fault fault;
    cgd_phase phase;
    cgd_stream *stream;                     /* NULL until there are bytes to read */
    void (*end_stream)(cgd_stream *stream); /* so that only cgd_begin links the readers */
    cgd_records records;
    cgd_comparison comparison;
};

#endif
