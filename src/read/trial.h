/* The three readers of captures, and the ways in which a document's trial ends; see capture.h. */
#ifndef CGD_READ_TRIAL_H
#define CGD_READ_TRIAL_H

#include "read/captures.h"
#include "read/folded/folded.h"
#include "read/perf/perf.h"
#include "read/qemu/qemu.h"

typedef struct cgd_capture_readers {
    cgd_capture capture;
    cgd_qemu qemu;
    cgd_perf perf;
    cgd_folded folded;
} cgd_capture_readers;

static inline bool cgd_has_open_capture(const cgd_captures *captures)
{
    return captures->readers != NULL && captures->readers->capture.stage != CGD_CAPTURE_CLOSED;
}

/* Forgets what the readers held of a document, but not the memory that they took. */
void cgd_trial_reset(cgd_captures *captures);

/* After a failure: if the document can be undone, it runs dry, and the failure waits for its end.
 */
void cgd_trial_defer_failure(cgd_capture_readers *readers);

/* The lines so far were no capture after all. Fails if their records cannot be undone. */
void cgd_trial_give_up(cgd_captures *captures);

/* They were one, if there were any, and it ends here. */
void cgd_trial_close(cgd_captures *captures);

#endif
