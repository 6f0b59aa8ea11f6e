#include "read/trial.h"

#include "base/mem.h"

void cgd_trial_reset(cgd_captures *captures)
{
    cgd_capture_readers *const readers = captures->readers;

    if (readers != NULL) {
        readers->capture.stage = CGD_CAPTURE_CLOSED;
        readers->capture.kind = captures->stands ? readers->capture.kind : CGD_INPUT_UNKNOWN;
        readers->capture.checkpoint = NULL;
        readers->capture.deferred.status = CGD_OK;
        readers->capture.feed->lines.tidying = CGD_TIDY_SEEKING;
        memset(&readers->qemu.log, 0, sizeof readers->qemu.log);
        readers->perf.stage = CGD_PERF_BETWEEN;
        readers->folded.held_length = 0;
    }
}

/* Takes back what was recorded, and with it the memory that was taken. */
static void undo_records(cgd_capture_readers *readers)
{
    cgd_capture *const capture = &readers->capture;

    cgd_records_restore(capture->records, capture->checkpoint);
    capture->checkpoint = NULL;
    capture->stage = CGD_CAPTURE_DRY;
    memset(&capture->stack, 0, sizeof capture->stack);
    memset(&readers->qemu.blocks, 0, sizeof readers->qemu.blocks);
    readers->folded.previous = NULL;
    memset(&readers->perf.samples, 0, sizeof readers->perf.samples);
}

void cgd_trial_defer_failure(cgd_capture_readers *readers)
{
    cgd_capture *const capture = &readers->capture;
    cgd_fault *const fault = capture->fault;

    if (capture->checkpoint != NULL) {
        undo_records(readers);
    }
    if (capture->stage == CGD_CAPTURE_DRY) {
        cgd_fault_locate(fault, capture->feed->lines.number);
        if (capture->deferred.status == CGD_OK) {
            capture->deferred = fault->error;
        }
        fault->error.status = CGD_OK;
    }
}

void cgd_trial_give_up(cgd_captures *captures)
{
    cgd_capture_readers *const readers = captures->readers;

    if (cgd_has_open_capture(captures)) {
        if (readers->capture.checkpoint != NULL) {
            undo_records(readers);
        }
        if (readers->capture.stage == CGD_CAPTURE_RECORDING) {
            cgd_fail(readers->capture.fault, CGD_DAMAGED,
                     "this does not go with the lines before it; remove one or the other");
        }
    }
    cgd_trial_reset(captures);
}

void cgd_trial_close(cgd_captures *captures)
{
    cgd_capture_readers *const readers = captures->readers;

    if (CGD_WITH_CAPTURES && readers != NULL) {
        cgd_folded_flush(&readers->folded, &readers->capture);
    }
    if (cgd_has_open_capture(captures)) {
        cgd_capture *const capture = &readers->capture;
        const cgd_document document = {.events = capture->event};

        if (capture->deferred.status != CGD_OK) {
            capture->fault->error = capture->deferred;
        } else if (capture->stage == CGD_CAPTURE_DRY) {
            cgd_records_open(capture->records, &document); /* which says what is amiss */
        } else if (CGD_WITH_CAPTURES && capture->kind == CGD_INPUT_QEMU) {
            cgd_qemu_close(&readers->qemu, capture);
        } else if (CGD_WITH_CAPTURES && capture->kind == CGD_INPUT_PERF) {
            cgd_perf_close(&readers->perf, capture);
        }
        cgd_stack_finish(&capture->stack, capture->records);
        (void)cgd_records_close(capture->records);
        captures->stands = true;
    }
    cgd_trial_reset(captures);
}
