#include "read/capture.h"

#include "base/mem.h"
#include "read/qemu/qemu.h"

typedef struct {
    cgd_capture capture;
    cgd_qemu qemu;
} qemu_shim;

void cgd_capture_open(cgd_capture *capture, cgd_input_kind kind, const char *event)
{
    const cgd_document document = {.events = cgd_span_of(event)};

    (void)kind;
    capture->stage = CGD_CAPTURE_RECORDING;
    cgd_records_open(capture->records, &document);
}

void cgd_capture_name(cgd_capture *capture, const cgd_piece *name, size_t reserve)
{
    capture->left = cgd_name_function(capture->records, name, reserve);
}

static void begin_shim(void *state, cgd_feed *feed)
{
    qemu_shim *const shim = state;
    const cgd_capture fresh = {.feed = feed, .records = feed->records, .fault = feed->fault};

    shim->capture = fresh;
    memset(&shim->qemu.log, 0, sizeof shim->qemu.log);
}

static size_t push_shim(void *state, const cgd_piece *window)
{
    qemu_shim *const shim = state;
    cgd_piece line = *window;

    shim->capture.continues_line = shim->capture.feed->lines.continues;
    shim->capture.left = 0;
    if (!shim->capture.continues_line) {
        cgd_eat_blanks(&line.text);
    }
    if (line.text.length > 0 || shim->capture.continues_line) {
        (void)cgd_qemu_push(&shim->qemu, &shim->capture, &line);
    }
    return shim->capture.left;
}

static void end_shim(void *state)
{
    qemu_shim *const shim = state;

    if (shim->capture.stage == CGD_CAPTURE_CLOSED) {
        cgd_qemu_refuse_listings(&shim->qemu, shim->capture.fault);
    } else {
        cgd_qemu_close(&shim->qemu, &shim->capture);
        (void)cgd_records_close(shim->capture.records);
    }
}

bool cgd_qemu_shim_probe(const cgd_piece *line, cgd_reader *reader)
{
    const cgd_reader shim = {sizeof(qemu_shim), begin_shim, push_shim, NULL, end_shim};

    *reader = shim;
    return cgd_qemu_probe(cgd_trim(line->text));
}
