/* Stacks of frames, from formats that sample or fold them. A stack becomes its leaf's own cost, and
 * a call without a count for each two neighbouring frames.
 *
 *     cgd_stacks_open                                    once a document is open
 *       cgd_stacks_add or cgd_stacks_recall, for each frame
 *       cgd_stacks_charge
 *     cgd_stacks_close                                   before the document is closed
 *
 * Samples repeat themselves, so a roomy block remembers two things, which change no figure: what
 * the text of a frame stood for, and a tree of the stacks, in which their costs are summed. */
#ifndef CGD_READ_STACKS_H
#define CGD_READ_STACKS_H

#include "base/map.h"
#include "read/reader.h"

/* A frame of a stack. */
typedef struct {
    cgd_frame frame;
    uint32_t line;  /* 0 if it is not known */
    bool is_deeper; /* its function is further out as well */
} cgd_step;

typedef enum { CGD_ROOT_FIRST, CGD_LEAF_FIRST } cgd_stack_order;

/* All zero at first. Its memory serves one document after another. */
typedef struct {
    cgd_feed *feed;
    cgd_stack_order order;
    cgd_step *steps;
    size_t capacity; /* of `steps`, less one in which the frames past that overwrite each other */
    size_t depth;    /* a reader may add the frames that are not wanted, and take back the last */
    bool remembers;
    cgd_map known;
    cgd_map tree;
    uint64_t missed; /* a hash of the text that cgd_stacks_recall did not know; or 0 */
    int64_t sum;     /* of the costs in the tree */
} cgd_stacks;

void cgd_stacks_open(cgd_stacks *stacks, cgd_feed *feed, cgd_stack_order order);

/* If not, only a leaf needs its name. A frame must be named to be remembered. */
static inline bool cgd_stacks_want_callers(const cgd_stacks *stacks)
{
    return stacks->capacity > 1 || stacks->remembers;
}

/* What is not known is empty, or 0. An offset, as in "parse+0x1f" or "parse+31", is dropped. */
typedef struct {
    cgd_span function; /* or what is left of it after cgd_name_function */
    cgd_span object;
    cgd_span file;
    uint32_t line;
} cgd_frame_text;

void cgd_stacks_add(cgd_stacks *stacks, const cgd_frame_text *text);

/* For a skimmer, while the stacks remember: takes the text up to the separator, if there is one,
 * and gives its length. Adds its frame, or else sets `missed`. Reads up to CGD_SKIM_PADDING bytes
 * past the text. */
size_t cgd_stacks_recall(cgd_stacks *stacks, cgd_span text, char separator);

/* The text that was missed always stands for the frame that was added last. */
void cgd_stacks_remember(cgd_stacks *stacks);

/* Charges a stack of at least one frame, and empties it. */
void cgd_stacks_charge(cgd_stacks *stacks, size_t column, uint64_t cost);

void cgd_stacks_close(cgd_stacks *stacks);

#endif
