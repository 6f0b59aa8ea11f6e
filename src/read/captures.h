/* Finds captures in an input, and hands their lines to their readers. It sees each line before
 * Valgrind's reader does. Marks and frames, which any capture may have, are read here. */
#ifndef CGD_READ_CAPTURES_H
#define CGD_READ_CAPTURES_H

#include "config.h"
#include "read/capture.h"

#define CGD_BEGIN_MARK "# cgdelta begin"

typedef enum {
    CGD_UNMARKED,
    CGD_AFTER_FRAME,
    CGD_AWAITS_END, /* after a begin mark */
    CGD_AFTER_END   /* of a capture that had one: all text is passed over, up to the next */
} cgd_marking;

/* All zero at first. */
typedef struct {
    struct cgd_capture_readers *readers; /* NULL until a line looks like a capture's */
    uint64_t misfit;                     /* the line that ruled out likely folded stacks, or 0 */
    cgd_marking marking;
    bool stands; /* the input has had a whole capture */
    bool is_not_folded;
    bool has_stamps;
    bool owns_line;
} cgd_captures;

/* An input begins. */
void cgd_captures_begin(cgd_captures *captures);

/* True if the window was a capture's, with `left` as a reader's `push` gives it. Otherwise it is
 * for another reader, and may have lost a margin. */
bool cgd_captures_push(cgd_captures *captures, cgd_feed *feed, cgd_piece *window, bool starts_line,
                       size_t *left);

/* Closes any document. Fails if it was cut short. */
void cgd_captures_end(cgd_captures *captures, cgd_feed *feed);

/* For an input without a document: fails if one line kept it from being folded stacks. */
void cgd_captures_blame(const cgd_captures *captures, cgd_fault *fault);

/* CGD_INPUT_UNKNOWN unless the input has a capture, even one on trial. */
cgd_input_kind cgd_captures_kind(const cgd_captures *captures);

#endif
