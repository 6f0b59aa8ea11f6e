/* Fits QEMU's reader to reader.h. */
#ifndef CGD_READ_CAPTURE_H
#define CGD_READ_CAPTURE_H

#include "input/newline.h"
#include "read/formats.h"
#include "read/stacks.h"

typedef enum { CGD_CAPTURE_CLOSED, CGD_CAPTURE_RECORDING } cgd_capture_stage;

typedef struct {
    cgd_feed *feed;
    cgd_records *records;
    cgd_fault *fault;
    cgd_capture_stage stage;
    bool continues_line;
    size_t left;
} cgd_capture;

static inline bool cgd_capture_records(const cgd_capture *capture)
{
    return capture->stage == CGD_CAPTURE_RECORDING && cgd_ok(capture->fault);
}

void cgd_capture_open(cgd_capture *capture, cgd_input_kind kind, const char *event);
void cgd_capture_name(cgd_capture *capture, const cgd_piece *name, size_t reserve);
bool cgd_qemu_shim_probe(const cgd_piece *line, cgd_reader *reader);

#endif
