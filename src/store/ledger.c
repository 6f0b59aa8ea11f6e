#include "store/ledger.h"

#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"
#include "store/ids.h"
#include "store/lines/table.h"
#include "store/room.h"
#include "store/table.h"

#define MOST_SPILL_BITS 10U

/* Offsets and counts have 32 bits, and a callee's number 27. */
#define MOST_ROOM (SIZE_MAX < INT32_MAX ? SIZE_MAX - 7U : INT32_MAX - 7U)

/* What a joined name takes besides its two parts. */
#define JOIN_SIZE (1U + CGD_LENGTH_SIZE)

/* What to allow, in the advice on memory, for a row whose name could not be measured. */
#define UNKNOWN_NAME_LENGTH 256U

static void open_lines(cgd_store *store, cgd_arena *arena)
{
    const cgd_options *const options = store->view.options;
    const size_t share = cgd_wants_lines(options) ? (options->match.count > 0 ? 4 : 2)
                         : options->snapshot      ? 4
                                                  : 16;
    const size_t size = cgd_align(cgd_arena_left(arena) / share);
    const cgd_arena room = cgd_arena_over(cgd_arena_take(arena, size), size);

    store->lines_room = cgd_wants_lines(options) ? NULL : room.next;
    cgd_line_table_open(store->view.lines, &store->view, room);
}

void cgd_ledger_open(cgd_store *store, cgd_arena *arena, bool is_roomy)
{
    cgd_view *const view = &store->view;

    arena->end = arena->next + cgd_smaller(cgd_arena_left(arena), MOST_ROOM);
    cgd_plan_events(&view->events, view->options, arena, store->fault);
    if (CGD_WITH_VALGRIND && is_roomy) {
        cgd_ids_take_arrays(store->ids, arena);
    }
    const size_t costs_size = 2 * view->events.count * sizeof(int64_t);

    view->items.item_size = sizeof(cgd_item) + costs_size;
    view->call_size = sizeof(cgd_call) + costs_size / 2;
    while (view->spill_bits < MOST_SPILL_BITS &&
           costs_size << (view->spill_bits + 1) <= cgd_arena_left(arena) / 16) {
        view->spill_bits++;
    }
    view->spill = cgd_take(arena, costs_size << view->spill_bits, store->fault);
    if (CGD_WITH_CAUSES && view->lines != NULL && cgd_ok(store->fault)) {
        open_lines(store, arena);
    }
    store->least_capacity = cgd_table_item_size(store, store->fault->capacity) +
                            view->items.item_size + CGD_ROOM_MARGIN;
    if (cgd_arena_left(arena) < store->least_capacity) {
        cgd_fail_memory(store->fault);
    }
    if (cgd_ok(store->fault)) {
        cgd_table_open(store, *arena);
    }
}

static uint16_t late_flags(const cgd_view *view, uint64_t key)
{
    const int64_t *const spill = cgd_spill_of(view, key);

    return (uint16_t)((spill[CGD_BASE] != 0 ? CGD_LATE << CGD_BASE : 0) |
                      (spill[CGD_CAND] != 0 ? CGD_LATE << CGD_CAND : 0));
}

/* Appends an item with this name. It takes the place of any that has the same key, since names lie
 * in the order of their items. There is such a one only if the block has been full. */
static uint32_t add_item(cgd_store *store, const cgd_name *name)
{
    cgd_view *const view = &store->view;
    const uint64_t key = cgd_key_of(name->symbol);
    const size_t size = cgd_table_item_size(store, name->text.length);
    const size_t missing = name->full_length - name->text.length;

    cgd_make_room(store, size);

    const uint32_t old = !CGD_FULL || view->losses.is_full ? cgd_find_item(view, key) : CGD_NONE;

    if (old != CGD_NONE) {
        cgd_item_in(store, old)->key |= CGD_KEY_DEAD;
    }
    const uint32_t number = cgd_table_add_item(store, key, name->text);
    cgd_item *const item = cgd_item_in(store, number);

    if (old != CGD_NONE) {
        memcpy(&item->flags, &cgd_item_in(store, old)->flags,
               view->items.item_size - offsetof(cgd_item, flags));
        item->flags &= (uint16_t)~CGD_SHORTENED;
    } else {
        item->flags = view->losses.has_folded ? late_flags(view, key) : 0;
        store->demand += size + missing + CGD_INDEX_SHARE;
        store->items_made += CGD_WITH_NAMES + CGD_WITH_CAUSES > 0;
    }
    if (missing > 0) {
        item->flags |= CGD_SHORTENED;
        view->losses.longest_name = cgd_larger(view->losses.longest_name, name->full_length);
    }
    return number;
}

/* A CGD_NONE has no name. */
static cgd_span name_in(const cgd_store *store, uint32_t item)
{
    const cgd_span none = {NULL, 0};

    return item != CGD_NONE ? cgd_stored_name(&store->view, cgd_item_in(store, item)) : none;
}

/* The second side gives its functions in much the order of the first, with any files between. */
uint32_t cgd_ledger_keep_name(cgd_store *store, cgd_name_kind kind, const cgd_name *name)
{
    const uint32_t known = cgd_table_find(store, cgd_key_of(name->symbol), store->next_named);

    if (known == CGD_NONE || ((!CGD_FULL || store->view.losses.is_full) &&
                              name_in(store, known).length < name->text.length)) {
        return add_item(store, name);
    }
    if (CGD_FULL && (kind == CGD_FUNCTION || known == store->next_named)) {
        store->next_named = known + 1;
    }
    return known;
}

/* Puts two items' names together in the fault's buffer. Gives the flags of the item that is to hold
 * them, or 0 if either has been dropped. */
static uint32_t join_names(const cgd_store *store, uint32_t first, uint32_t second, cgd_name *name)
{
    const cgd_span front = name_in(store, first);
    const cgd_span back = name_in(store, second);

    if (front.length == 0 || back.length == 0) {
        return 0;
    }
    char *const out = store->fault->buffer;
    const size_t room = store->fault->capacity - JOIN_SIZE;
    const size_t head = cgd_smaller(front.length, room - cgd_smaller(back.length, room / 2));
    const size_t tail = cgd_smaller(back.length, room - head);

    name->text.length = head + tail + JOIN_SIZE;
    name->full_length = front.length + back.length + JOIN_SIZE;
    memcpy(out, front.text, head);
    out[head] = ':';
    memcpy(out + head + 1, back.text, tail);
    cgd_put_length_before(out + name->text.length, head);
    return CGD_JOINED | ((cgd_item_in(store, first)->flags | cgd_item_in(store, second)->flags) &
                         (uint32_t)CGD_SHORTENED);
}

uint32_t cgd_ledger_item(cgd_store *store, cgd_symbol first, cgd_symbol second, uint32_t guess)
{
    const bool is_lost =
        CGD_WITH_VALGRIND && (first == CGD_LOST_SYMBOL || second == CGD_LOST_SYMBOL);
    cgd_name name = {cgd_row_key(first, second), {store->fault->buffer, 0}, 0};
    uint32_t item = is_lost ? CGD_NONE : cgd_table_find(store, name.symbol, guess);
    uint32_t flags = 0;

    if (second != CGD_NO_SYMBOL &&
        (item == CGD_NONE || !cgd_has_whole_name(cgd_item_in(store, item)))) {
        flags = join_names(store, cgd_find_item(&store->view, cgd_key_of(first)),
                           cgd_find_item(&store->view, cgd_key_of(second)), &name);
        if (flags != CGD_JOINED && store->view.losses.is_full) {
            store->demand += UNKNOWN_NAME_LENGTH;
        }
    }
    if (!is_lost && (item == CGD_NONE || name_in(store, item).length < name.text.length)) {
        item = add_item(store, &name);
        cgd_item_in(store, item)->flags |= (uint16_t)flags;
    }
    return item;
}
