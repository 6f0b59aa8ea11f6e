#include "store/records/stacks.h"

#include "base/arith.h"
#include "base/keys.h"
#include "config.h"
#include "store/records/paths.h"
#include "store/records/state.h"

/* There is room for this many frames, and one more for each 512 bytes of a block of up to 2 MiB. */
#define FEWEST_FRAMES 32U
#define NAME_BYTES_PER_FRAME 8U

void cgd_stack_prepare(cgd_stack *stack, cgd_records *records)
{
    stack->depth = 0;
    if (CGD_WITH_CAUSES && records->graph != NULL) {
        records->graph->has_stacks[records->sides.current] = true;
    }
    if (CGD_WITH_CAUSES && records->needs.calls && stack->frames == NULL) {
        stack->capacity = FEWEST_FRAMES + records->fault->capacity / NAME_BYTES_PER_FRAME;
        stack->frames = cgd_records_take(records, stack->capacity * sizeof(cgd_frame));
        if (stack->frames == NULL) {
            cgd_fail_memory(records->fault);
        } else if (CGD_FULL && records->is_roomy && records->ledger->events.count == 1) {
            stack->open_costs = cgd_records_take(records, stack->capacity * sizeof(int64_t));
            stack->open = cgd_records_take(records, stack->capacity * sizeof(cgd_frame));
        }
    }
}

void cgd_stack_add(cgd_stack *stack, cgd_records *records, cgd_span object)
{
    cgd_place *const own = &records->places[CGD_OWN];

    own->of[CGD_OBJECT] = CGD_NO_SYMBOL;
    if ((own->of[CGD_FUNCTION] & CGD_UNNAMED) != 0 ||
        cgd_row_kind(records->needs.options) == CGD_BY_OBJECT) {
        const cgd_label label = {.kind = CGD_OBJECT};
        const cgd_piece name = {object, true};

        (void)cgd_records_name(records, &label, &name);
    }
    own->of[CGD_FUNCTION] &= ~(cgd_symbol)CGD_DEEPER;
    if (stack->depth < stack->capacity) {
        stack->frames[stack->depth].function = own->of[CGD_FUNCTION];
        stack->frames[stack->depth].object = own->of[CGD_OBJECT];
    } else if (stack->frames != NULL && records->counts_calls) {
        cgd_fail(records->fault, CGD_TOO_BIG,
                 "a stack is too deep to follow its calls; raise --memory, or compare own costs");
    }
    stack->depth++;
}

static void put_root_first(cgd_frame *first, cgd_frame *last)
{
    for (; first < last; first++, last--) {
        const cgd_frame other = *first;

        *first = *last;
        *last = other;
    }
}

/* A function that is further out as well has this cost already, as with callgrind's '2. */
static void stand_at(cgd_place *place, const cgd_frame *root, const cgd_frame *frame)
{
    place->of[CGD_FUNCTION] = frame->function;
    place->of[CGD_OBJECT] = frame->object;
    for (const cgd_frame *outer = frame; outer != root;) {
        outer--;
        if (outer->function == frame->function && outer->object == frame->object) {
            place->of[CGD_FUNCTION] |= frame->function != CGD_NO_SYMBOL ? CGD_DEEPER : 0;
            break;
        }
    }
}

/* `frames` is the whole stack, root first. Leaves the own place at its leaf. */
static void charge_calls(cgd_records *records, const cgd_frame *frames, size_t depth)
{
    cgd_place *const own = &records->places[CGD_OWN];

    stand_at(own, frames, frames);
    for (size_t at = 1; at < depth && cgd_ok(records->fault); at++) {
        stand_at(&records->places[CGD_CALLEE], frames, &frames[at]);
        const cgd_symbol callee = records->places[CGD_CALLEE].of[CGD_FUNCTION];

        cgd_records_call(records, CGD_COUNT_UNKNOWN);
        own->of[CGD_FUNCTION] = callee;
        own->of[CGD_OBJECT] = frames[at].object;
    }
}

static void charge_path(cgd_records *records, const cgd_frame *frames, size_t depth)
{
    cgd_place *const own = &records->places[CGD_OWN];
    uint32_t path = 0;

    for (size_t at = 0; at < depth && (at == 0 || path != 0); at++) {
        own->of[CGD_FUNCTION] = frames[at].function;
        own->of[CGD_OBJECT] = frames[at].object;
        path = cgd_records_path(records, path);
    }
}

static bool defers_calls(const cgd_stack *stack)
{
    return CGD_WITH_CAUSES && CGD_FULL && stack->open != NULL && stack->open_costs != NULL;
}

/* Charges the open calls beyond this depth. No sum here is more than the total, which is checked.
 */
static void leave_calls(cgd_stack *stack, cgd_records *records, size_t depth)
{
    for (; stack->open_depth > cgd_larger(depth, 1) && cgd_ok(records->fault);
         stack->open_depth--) {
        const size_t at = stack->open_depth - 1;

        stand_at(&records->places[CGD_OWN], stack->open, &stack->open[at - 1]);
        stand_at(&records->places[CGD_CALLEE], stack->open, &stack->open[at]);
        records->ledger->events.kept[0].value = stack->open_costs[at];
        cgd_records_call(records, CGD_COUNT_UNKNOWN);
        (void)cgd_add(&stack->open_costs[at - 1], stack->open_costs[at]);
    }
}

/* Does what charge_calls does, but later: neighbouring stacks share most of their calls. */
static void defer_calls(cgd_stack *stack, cgd_records *records)
{
    const cgd_frame *const frames = stack->frames;
    const size_t most = cgd_smaller(stack->depth, stack->open_depth);
    cgd_event *const event = &records->ledger->events.kept[0];
    const int64_t cost = event->value;
    size_t at = 0;

    while (at < most && frames[at].function == stack->open[at].function &&
           frames[at].object == stack->open[at].object) {
        at++;
    }
    leave_calls(stack, records, at);
    for (; at < stack->depth; at++) {
        stack->open[at] = frames[at];
        stack->open_costs[at] = 0;
    }
    stack->open_depth = stack->depth;
    (void)cgd_add(&stack->open_costs[stack->depth - 1], cost);
    event->value = cost;
    stand_at(&records->places[CGD_OWN], frames, &frames[stack->depth - 1]);
}

void cgd_stack_finish(cgd_stack *stack, cgd_records *records)
{
    if (defers_calls(stack)) {
        leave_calls(stack, records, 0);
        stack->open_depth = 0;
    }
}

/* Causes give way to a stack that is too deep, as they do to a full table. */
static void give_up_calls(const cgd_stack *stack, cgd_records *records, cgd_stack_order order)
{
    if (records->graph != NULL) {
        cgd_graph_give_up(records->graph);
    }
    if (CGD_WITH_CAUSES && records->tree != NULL) {
        records->tree->has_lost = true;
    }
    if (order == CGD_LEAF_FIRST) {
        stand_at(&records->places[CGD_OWN], stack->frames, stack->frames);
    }
}

void cgd_stack_charge(cgd_stack *stack, cgd_records *records, cgd_stack_order order)
{
    if (stack->depth > 1) {
        cgd_records_expect_calls(records);
    }
    if (CGD_WITH_CAUSES && stack->frames != NULL && stack->depth > stack->capacity) {
        give_up_calls(stack, records, order);
    } else if (CGD_WITH_CAUSES && stack->frames != NULL && cgd_ok(records->fault)) {
        if (order == CGD_LEAF_FIRST) {
            put_root_first(stack->frames, &stack->frames[stack->depth - 1]);
        }
        if (CGD_WITH_CAUSES && records->tree != NULL) {
            charge_path(records, stack->frames, stack->depth);
        }
        if (defers_calls(stack)) {
            defer_calls(stack, records);
        } else {
            charge_calls(records, stack->frames, stack->depth);
        }
    }
    if (cgd_ok(records->fault)) {
        cgd_records_cost(records);
        cgd_records_flush(records);
    }
    stack->depth = 0;
}
