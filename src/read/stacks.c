#include "read/stacks.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/keys.h"
#include "config.h"
#include "lanes.h"

/* There is room for this many frames, and one more for each 512 bytes of a block of up to 2 MiB. */
#define FEWEST_FRAMES 32U
#define NAME_BYTES_PER_FRAME 8U

/* Each of the two memories starts with a small index, which doubles. When full, it is emptied. */
#define FIRST_REMEMBERED 512U
#define MOST_REMEMBERED 16384U

/* 2^64 times the fraction of root 5, made odd. */
#define SPREAD UINT64_C(0x3C6EF372FE94F82B)

typedef struct {
    uint64_t key; /* a hash of the text */
    cgd_step step;
} known_frame;

/* A path from a root. Its node comes after its parent's. */
typedef struct {
    uint64_t key;
    cgd_step step;
    int64_t cost;    /* of the stacks that end here; at last, of all that pass through */
    uint32_t parent; /* CGD_NONE for a root */
    uint8_t column;
    bool is_leaf;
} tree_node;

/* ---- Names ---- */

/* "[unknown]" becomes empty, which stands for "???". */
static cgd_span bare_name(cgd_span name)
{
    const size_t start = cgd_past_last(name, '+');
    cgd_span offset = cgd_after(name, start);
    uint64_t number = 0;

    if (start > 1 && cgd_eat_number(&offset, &number) != CGD_NO_NUMBER && offset.length == 0) {
        name.length = start - 1;
    }
    return cgd_before(name, cgd_is(name, "[unknown]") ? 0 : name.length);
}

static void name_part(const cgd_feed *feed, cgd_name_kind kind, cgd_span name)
{
    const cgd_span bare = bare_name(name);

    if (kind != CGD_FUNCTION && bare.length == 0) {
        cgd_records_unname(feed->records, kind, false);
    } else if (cgd_ok(feed->fault)) {
        (void)cgd_name_own(feed->records, kind, bare, true);
    }
}

/* ---- Giving records ---- */

static void stand_at(const cgd_feed *feed, const cgd_step *step, size_t column, int64_t cost)
{
    cgd_records_stand(feed->records, CGD_OWN, step->frame, step->is_deeper);
    cgd_records_clear(feed->records);
    cgd_records_figure(feed->records, column, (uint64_t)cost, false);
    if (feed->needs->lines) {
        cgd_records_line(feed->records, step->line);
    }
}

static void give_own(const cgd_feed *feed, const cgd_step *step, size_t column, int64_t cost)
{
    stand_at(feed, step, column, cost);
    if (cgd_ok(feed->fault)) {
        cgd_records_cost(feed->records);
        (void)cgd_records_close(feed->records); /* so that a full block weighs the name at once */
    }
}

static void give_call(const cgd_feed *feed, const cgd_step *caller, const cgd_step *callee,
                      size_t column, int64_t cost)
{
    stand_at(feed, caller, column, cost);
    cgd_records_stand(feed->records, CGD_CALLEE, callee->frame, callee->is_deeper);
    if (cgd_ok(feed->fault) && feed->needs->calls) {
        cgd_records_call(feed->records, CGD_COUNT_UNKNOWN);
    }
}

/* For a flame graph. Gives the number of the path. */
static uint32_t give_path(const cgd_feed *feed, uint32_t parent, const cgd_step *step,
                          size_t column, int64_t cost)
{
    stand_at(feed, step, column, cost);
    return cgd_ok(feed->fault) ? cgd_records_path(feed->records, parent) : 0;
}

/* A named function's frame has its file if lines are wanted, but its row does not. */
static void mark_if_deeper(const cgd_feed *feed, cgd_step *steps, size_t at)
{
    const cgd_frame frame = steps[at].frame;
    const bool is_placed = !feed->needs->lines || (frame.function & CGD_UNNAMED) != 0;
    size_t outer = 0;

    while (steps[outer].frame.function != frame.function ||
           (is_placed && steps[outer].frame.object != frame.object)) {
        outer++;
    }
    steps[at].is_deeper = outer < at;
}

static void give_stack(const cgd_feed *feed, cgd_step *steps, size_t depth, size_t column,
                       int64_t cost)
{
    uint32_t path = 0;

    for (size_t at = 0; at < depth; at++) {
        mark_if_deeper(feed, steps, at);
        if (at > 0) {
            give_call(feed, &steps[at - 1], &steps[at], column, cost);
        }
        if (feed->needs->options->flame && (at == 0 || path != 0)) {
            path = give_path(feed, path, &steps[at], column, cost);
        }
    }
    give_own(feed, &steps[depth - 1], column, cost);
}

/* ---- Remembering ---- */

static bool take_memory(cgd_records *records, cgd_map *map, size_t item_size)
{
    if (map->items == NULL) {
        map->item_size = item_size;
        map->items = cgd_records_take(records, MOST_REMEMBERED * item_size +
                                                   cgd_index_size(MOST_REMEMBERED));
    }
    if (map->items != NULL) {
        map->count = 0;
        cgd_map_index(map, cgd_map_at(map, MOST_REMEMBERED), FIRST_REMEMBERED);
    }
    return map->items != NULL;
}

/* False if there can be no room for this many more. */
static bool make_room(cgd_map *map, size_t count)
{
    while (map->count + count > map->most && map->most < MOST_REMEMBERED) {
        cgd_map_index(map, map->slots, cgd_smaller(2 * (size_t)map->most, MOST_REMEMBERED));
    }
    return map->count + count <= map->most;
}

static void forget(cgd_map *map)
{
    map->count = 0;
    cgd_map_index(map, map->slots, map->most);
}

/* Gives all that the tree holds. A node's key is free by then, and keeps the number of its path. */
static void give_tree(cgd_stacks *stacks)
{
    const cgd_feed *const feed = stacks->feed;
    tree_node *const nodes = cgd_map_at(&stacks->tree, 0);
    tree_node *const end = nodes + stacks->tree.count;

    for (const tree_node *node = nodes; node < end; node++) {
        if (node->is_leaf) {
            give_own(feed, &node->step, node->column, node->cost);
        }
    }
    for (const tree_node *node = end; node > nodes;) {
        node--;
        if (node->parent != CGD_NONE) {
            nodes[node->parent].cost += node->cost;
            give_call(feed, &nodes[node->parent].step, &node->step, node->column, node->cost);
        }
    }
    for (tree_node *node = nodes; feed->needs->options->flame && node < end; node++) {
        const uint32_t parent = node->parent != CGD_NONE ? (uint32_t)nodes[node->parent].key : 0;

        node->key = node->parent == CGD_NONE || parent != 0
                        ? give_path(feed, parent, &node->step, node->column, node->cost)
                        : 0;
    }
    forget(&stacks->tree);
    stacks->sum = 0;
}

static inline uint64_t extend_path(uint64_t path, const cgd_step *step)
{
    return cgd_fold_product(path ^ step->frame.function,
                            (step->frame.object + step->line) ^ SPREAD);
}

/* Adds the nodes that the stack lacks, and gives its leaf's. */
static uint32_t plant_stack(cgd_stacks *stacks, size_t depth, size_t column)
{
    uint64_t path = column;
    uint32_t parent = CGD_NONE;

    if (!make_room(&stacks->tree, depth)) {
        give_tree(stacks);
    }
    for (size_t at = 0; at < depth; at++) {
        const uint32_t count = stacks->tree.count;

        path = extend_path(path, &stacks->steps[at]);
        const uint32_t number = cgd_map_put(&stacks->tree, path);

        if (number == count) {
            tree_node *const node = cgd_map_at(&stacks->tree, number);

            mark_if_deeper(stacks->feed, stacks->steps, at);
            node->step = stacks->steps[at];
            node->parent = parent;
            node->column = (uint8_t)column;
        }
        parent = number;
    }
    return parent;
}

static void sum_stack(cgd_stacks *stacks, size_t depth, size_t column, int64_t cost)
{
    uint64_t path = column;

    for (size_t at = 0; at < depth; at++) {
        path = extend_path(path, &stacks->steps[at]);
    }
    uint32_t number = cgd_map_find(&stacks->tree, path);

    if (number == CGD_NONE) {
        number = plant_stack(stacks, depth, column);
    }
    tree_node *const leaf = cgd_map_at(&stacks->tree, number);

    leaf->cost += cost;
    leaf->is_leaf = true;
    stacks->sum += cost;
}

/* ---- Stacks ---- */

void cgd_stacks_open(cgd_stacks *stacks, cgd_feed *feed, cgd_stack_order order)
{
    cgd_records *const records = feed->records;

    stacks->feed = feed;
    stacks->order = order;
    stacks->depth = 0;
    stacks->sum = 0;
    cgd_records_expect_stacks(records);
    if (stacks->steps == NULL) {
        stacks->capacity = CGD_WITH_CAUSES && feed->needs->calls
                               ? FEWEST_FRAMES + feed->fault->capacity / NAME_BYTES_PER_FRAME
                               : 1;
        stacks->steps = cgd_records_take(records, (stacks->capacity + 1) * sizeof(cgd_step));
    }
    if (stacks->steps == NULL) {
        cgd_fail_memory(feed->fault);
    }
    stacks->remembers = CGD_FULL && feed->needs->is_roomy &&
                        take_memory(records, &stacks->known, sizeof(known_frame)) &&
                        take_memory(records, &stacks->tree, sizeof(tree_node));
}

void cgd_stacks_close(cgd_stacks *stacks)
{
    if (CGD_FULL && stacks->remembers) {
        give_tree(stacks);
    }
    stacks->remembers = false;
}

static inline cgd_step *step_at(const cgd_stacks *stacks, size_t depth)
{
    return &stacks->steps[cgd_smaller(depth, stacks->capacity)];
}

void cgd_stacks_add(cgd_stacks *stacks, const cgd_frame_text *text)
{
    const cgd_feed *const feed = stacks->feed;

    name_part(feed, CGD_FILE, text->file);
    name_part(feed, CGD_FUNCTION, text->function);
    const bool has_object = cgd_records_is_unnamed(feed->records) ||
                            cgd_row_kind(feed->needs->options) == CGD_BY_OBJECT;

    name_part(feed, CGD_OBJECT, cgd_before(text->object, has_object ? text->object.length : 0));
    const cgd_step step = {.frame = cgd_records_own(feed->records),
                           .line = feed->needs->lines ? text->line : 0};

    *step_at(stacks, stacks->depth++) = step;
}

/* Most of the time goes here. cgd_find_byte and cgd_hash, which may not read past a short text,
 * take twice the instructions. */
size_t cgd_stacks_recall(cgd_stacks *stacks, cgd_span text, char separator)
{
    size_t length = 0;

    for (; length < text.length; length += CGD_LANE_COUNT) {
        const cgd_lanes found = cgd_lanes_equal(cgd_lanes_load(text.text + length), separator);

        if (cgd_lanes_any(found)) {
            length += cgd_lanes_first(found);
            break;
        }
    }
    length = cgd_smaller(length, text.length);

    const char *const last = text.text + (length - length % 8);
    uint64_t key = SPREAD * (length + 1);

    for (const char *at = text.text; at < last; at += 8) {
        key = cgd_fold_product(key ^ cgd_load_word(at), SPREAD);
    }
    /* The shifts drop the bytes that lie past the text. */
    key = cgd_fold_product(key ^ cgd_load_word(last) << 8 << (56 - length % 8 * 8), SPREAD) | 1U;

    const uint32_t number = cgd_map_find(&stacks->known, key);

    stacks->missed = number == CGD_NONE ? key : 0;
    if (number != CGD_NONE) {
        *step_at(stacks, stacks->depth++) = ((known_frame *)stacks->known.items)[number].step;
    }
    return length;
}

void cgd_stacks_remember(cgd_stacks *stacks)
{
    if (stacks->remembers && cgd_ok(stacks->feed->fault)) {
        if (!make_room(&stacks->known, 1)) {
            forget(&stacks->known);
        }
        known_frame *const known =
            cgd_map_at(&stacks->known, cgd_map_put(&stacks->known, stacks->missed));

        known->step = *step_at(stacks, stacks->depth - 1);
    }
}

static void put_root_first(cgd_step *first, cgd_step *last)
{
    for (; first < last; first++, last--) {
        const cgd_step other = *first;

        *first = *last;
        *last = other;
    }
}

void cgd_stacks_charge(cgd_stacks *stacks, size_t column, uint64_t cost)
{
    const cgd_feed *const feed = stacks->feed;
    size_t depth = stacks->depth;

    stacks->depth = 0;
    if (!cgd_ok(feed->fault)) {
        return;
    }
    if (!feed->needs->is_roomy) { /* it may soon drop the names that have no cost */
        cgd_stacks_close(stacks);
    }
    if (depth > 1) {
        cgd_records_expect_calls(feed->records);
    }
    if (depth > stacks->capacity) { /* only the leaf is left */
        if (stacks->capacity > 1) {
            cgd_records_lose_calls(feed->records, true);
        }
        if (stacks->order == CGD_ROOT_FIRST) {
            stacks->steps[0] = stacks->steps[stacks->capacity];
        }
        depth = 1;
    } else if (stacks->order == CGD_LEAF_FIRST) {
        put_root_first(stacks->steps, &stacks->steps[depth - 1]);
    }
    if (cost > (uint64_t)(INT64_MAX - stacks->sum)) {
        cgd_fail_overflow(feed->fault);
    } else if (CGD_FULL && stacks->remembers) {
        sum_stack(stacks, depth, column, (int64_t)cost);
    } else {
        give_stack(feed, stacks->steps, depth, column, (int64_t)cost);
    }
}
