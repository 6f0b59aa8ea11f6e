/* Stacks of frames, from formats that sample or fold them. A stack becomes its leaf's own cost, and
 * a call without a count for each two neighbouring frames.
 *
 *     cgd_stack_prepare                              once a document is open
 *       cgd_records_name, cgd_stack_add ...          for each frame, as the own function
 *       cgd_records_clear, cgd_records_figure, cgd_stack_charge
 *     cgd_stack_finish                               before the document is closed
 */
#ifndef CGD_STORE_RECORDS_STACKS_H
#define CGD_STORE_RECORDS_STACKS_H

#include "store/records/records.h"

/* All zero at first. */
typedef struct {
    cgd_frame *frames; /* NULL if calls are of no use: then only the leaf needs a name */
    size_t capacity;
    size_t depth; /* a reader may add to this for the frames that it need not name */
    /* In a roomy block with one event, a call is charged only once a stack leaves it. */
    cgd_frame *open;     /* the stack before, root first; or NULL */
    int64_t *open_costs; /* of the calls to its frames, so far */
    size_t open_depth;
} cgd_stack;

typedef enum { CGD_ROOT_FIRST, CGD_LEAF_FIRST } cgd_stack_order;

void cgd_stack_prepare(cgd_stack *stack, cgd_records *records);

/* Adds the function that was just named, which lies in `object`; that is empty if unknown. */
void cgd_stack_add(cgd_stack *stack, cgd_records *records, cgd_span object);

/* Charges the figures to a stack of at least one frame, and empties it. If it came root first,
 * its frames stay where they are, so a reader may keep the first few by setting `depth`. */
void cgd_stack_charge(cgd_stack *stack, cgd_records *records, cgd_stack_order order);

void cgd_stack_finish(cgd_stack *stack, cgd_records *records);

#endif
