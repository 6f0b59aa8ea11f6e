#include "store/seal.h"

#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"
#include "store/calls.h"
#include "store/ids.h"
#include "store/lines/table.h"
#include "store/room.h"
#include "store/table.h"

/* Stacks give a call again and again. A function is taken to make no more than this many. */
#define CALLS_PER_ITEM 16U

/* The notes that the store gives about neither side. */
#define SIDELESS_NOTES ((uint64_t)1 << CGD_NOTE_CUT_OFF | (uint64_t)1 << CGD_NOTE_EVENTS)

#define BASE_FLAGS (CGD_SEEN | CGD_LATE | CGD_HAS_DEEPER | CGD_HAS_NAMESAKE)

/* Of `count` pairs of things of this size: the second of each takes the first, which is cleared. */
static void move_to_second(void *pairs, size_t count, size_t size)
{
    for (uint8_t *pair = pairs; count > 0; count--, pair += 2 * size) {
        memcpy(pair + size, pair, size);
        memset(pair, 0, size);
    }
}

static void move_details(cgd_store *store)
{
    const cgd_view *const view = &store->view;
    cgd_regions *const regions = &store->regions;

    move_to_second(store->calls->sides, 1, sizeof(cgd_calls));
    move_to_second(store->calls->merged, 1, sizeof(uint32_t));
    move_to_second(store->calls->most, 1, sizeof(uint32_t));
    move_to_second(&regions->sizes[CGD_BASE_CALLS], 1, sizeof(size_t));
    regions->starts[CGD_CAND_CALLS] = regions->starts[CGD_BASE_CALLS];
    cgd_table_follow(store);
    for (uint32_t at = 0; view->tree != NULL && at < view->tree->count; at++) {
        move_to_second(view->tree->branches[at].cost, 1, sizeof(int64_t));
    }
    for (uint32_t at = 0; view->lines != NULL && at < view->lines->entries.count; at++) {
        cgd_line_entry_at(view->lines, at)->at.side = CGD_CAND;
    }
}

void cgd_make_base_candidate(cgd_store *store)
{
    cgd_view *const view = &store->view;
    const size_t events = view->events.count;

    for (uint32_t at = 0; at < view->items.count; at++) {
        cgd_item *const item = cgd_item_in(store, at);

        move_to_second(item->costs, events, sizeof(int64_t));
        item->flags = (uint16_t)(item->flags + (item->flags & BASE_FLAGS));
        item->tally = (int16_t)(view->counts_pieces ? -item->tally : item->tally);
    }
    for (size_t at = 0; at < events; at++) {
        move_to_second(view->events.kept[at].sides, 1, sizeof(cgd_books));
    }
    move_to_second(view->spill, view->losses.has_folded ? events << view->spill_bits : 0,
                   sizeof(int64_t));
    move_to_second(view->sources, 1, sizeof(cgd_source));
    move_to_second(view->origins, view->origins != NULL, sizeof(cgd_origin));
    view->notes.kinds[CGD_CAND] = view->notes.kinds[CGD_BASE] & ~SIDELESS_NOTES;
    view->notes.kinds[CGD_BASE] &= SIDELESS_NOTES;
    if (CGD_WITH_CAUSES && store->calls != NULL) {
        move_details(store);
    }
}

/* Takes `width` figures out of each of `count` lists, which start at `first`, `step` bytes apart.
 * `after` others follow them. */
static void drop_figures(int64_t *first, size_t count, size_t step, size_t width, size_t after)
{
    for (; count > 0; count--, first += step / sizeof *first) {
        memmove(first, first + width, after * width * sizeof *first);
    }
}

/* Items and calls keep their sizes. */
void cgd_drop_absent_events(cgd_store *store)
{
    cgd_view *const view = &store->view;
    cgd_events *const events = &view->events;
    const size_t item_size = view->items.item_size;

    for (size_t at = events->count; at-- > 0;) {
        if (!events->kept[at].absent) {
            continue;
        }
        const size_t after = --events->count - at;

        events->asked--;
        events->lead -= events->lead > at;
        memmove(&events->kept[at], &events->kept[at + 1], after * sizeof(cgd_event));
        drop_figures(cgd_item_in(store, 0)->costs + 2 * at, view->items.count, item_size, 2, after);
        drop_figures(view->spill + 2 * at, (size_t)view->losses.has_folded << view->spill_bits,
                     item_size - sizeof(cgd_item), 2, after);
        for (size_t side = CGD_BASE; side <= CGD_CAND && cgd_keeps_calls(store); side++) {
            drop_figures(cgd_call_in(store, side, 0)->costs + at, view->calls[side].count,
                         view->call_size, 1, after);
        }
    }
    if (events->count == 0) {
        cgd_fail(store->fault, CGD_MISMATCH,
                 "no event is in every input; profile them the same way");
    }
}

/* ---- Room for analysis ---- */

static size_t count_calls(const cgd_store *store)
{
    return cgd_keeps_calls(store)
               ? (size_t)store->view.calls[CGD_BASE].count + store->view.calls[CGD_CAND].count
               : 0;
}

static uint32_t count_rows(const cgd_store *store)
{
    uint32_t rows = 0;

    for (uint32_t at = 0; at < store->view.items.count; at++) {
        rows += (cgd_item_in(store, at)->flags & CGD_SEEN_ANY) != 0;
    }
    return rows;
}

/* Whether the needs are more than is free, counting the index as free unless it is wanted. With
 * calls, the spare region turns into their `first`. */
static bool lacks_room(const cgd_store *store, const cgd_room_needs *needs, size_t more)
{
    const cgd_regions *const regions = &store->regions;
    const size_t items = store->view.items.count;
    uint64_t size = regions->used + CGD_ROOM_MARGIN / 2 + needs->fixed + items * needs->per_item +
                    more - (needs->finds_keys ? 0 : regions->sizes[CGD_ITEM_INDEX]);

    if (cgd_keeps_calls(store)) {
        size += needs->for_calls + (items + 1) * ((uint64_t)needs->per_function + CGD_MERGE_SHARE) +
                (uint64_t)count_calls(store) * needs->per_call - regions->sizes[CGD_SPARE];
    }
    return size > cgd_regions_capacity(regions);
}

/* Items that are no rows serve nothing once the calls are gone, unless lines name them. */
static void drop_bare_names(cgd_store *store)
{
    for (uint32_t at = 0; at < store->view.items.count; at++) {
        cgd_item *const item = cgd_item_in(store, at);

        item->key |= (item->flags & CGD_SEEN_ANY) == 0 ? CGD_KEY_DEAD : 0U;
    }
    cgd_table_sweep(store);
}

/* A rename that is missed puts two false rows on top, so room to seek it is worth the cheapest
 * third of the names. If figures have bounds in any case, it is worth a sixth of the store. */
static void make_room_for_pairs(cgd_store *store, const cgd_room_needs *needs)
{
    const cgd_view *const view = &store->view;
    const size_t *const sizes = store->regions.sizes;
    const size_t capacity = cgd_regions_capacity(&store->regions);
    const bool has_bounds =
        view->losses.has_folded ||
        (!view->is_diff && view->events.kept[view->events.lead].sides[CGD_BASE].omitted > 0);
    size_t lone = 0;

    for (uint32_t at = 0; at < view->items.count; at++) {
        lone += view->is_diff || (cgd_item_in(store, at)->flags & CGD_SEEN_ANY) != CGD_SEEN_ANY;
    }
    const size_t size =
        view->items.count * (needs->per_item + 2 * sizeof(uint32_t)) +
        cgd_smaller(lone * needs->wanted, has_bounds ? capacity / 6 : sizes[CGD_NAMES] / 3);
    /* Exact figures stay so only if they fill under 5/6 of the room that is left. */
    const size_t figures = sizes[CGD_ITEMS] + (size_t)view->items.count * CGD_INDEX_SHARE;
    const size_t kept = has_bounds ? capacity / 3 : figures / 4 * 5;

    if (needs->wanted > 0 && lone > 1 && size + kept + CGD_ROOM_MARGIN < capacity) {
        cgd_make_room(store, size);
    }
}

static void meet_needs(cgd_store *store, cgd_room_needs *needs)
{
    const size_t wanted = CGD_WITH_NAMES ? count_rows(store) * needs->wanted : 0;

    /* What is wanted is done with before the room for calls is used, which is the larger. */
    while (CGD_WITH_CAUSES && lacks_room(store, needs, cgd_keeps_calls(store) ? 0 : wanted) &&
           cgd_give_up_extras(store)) {
    }
    if (CGD_WITH_NAMES && !cgd_keeps_calls(store) && lacks_room(store, needs, wanted) &&
        !cgd_wants_lines(store->view.options)) {
        drop_bare_names(store);
        make_room_for_pairs(store, needs);
    }
    needs->finds_keys = needs->finds_keys && !lacks_room(store, needs, 0);
    if (lacks_room(store, needs, 0)) {
        /* The index has a word for each item. */
        const size_t size =
            needs->fixed + store->view.items.count * (needs->per_item - sizeof(uint32_t));

        if (size + CGD_ROOM_MARGIN > cgd_regions_capacity(&store->regions)) {
            cgd_fail_memory(store->fault);
        } else {
            cgd_make_room(store, size);
        }
    }
}

/* ---- Figures of memory ---- */

static size_t id_bytes(const cgd_store *store)
{
    return CGD_WITH_VALGRIND ? store->ids->most_defined * (sizeof(cgd_id) + CGD_INDEX_SHARE) : 0;
}

/* What they take in any block. */
static size_t used_size(const cgd_store *store)
{
    const size_t *const sizes = store->regions.sizes;
    const size_t items = store->view.items.count;
    size_t size = sizes[CGD_ITEMS] + sizes[CGD_NAMES] + items * CGD_INDEX_SHARE;

    if (cgd_keeps_calls(store)) {
        size += items * CGD_MERGE_SHARE + sizes[CGD_SITES] + sizes[CGD_BASE_CALLS] +
                sizes[CGD_CAND_CALLS];
    }
    return size + (store->view.losses.is_full ? 0 : id_bytes(store));
}

static uint64_t needed_size(const cgd_store *store, const cgd_room_needs *needs, size_t block_size)
{
    const size_t capacity = cgd_regions_capacity(&store->regions);
    const size_t longest = store->view.losses.longest_name;
    const uint64_t items = CGD_WITH_NAMES + CGD_WITH_CAUSES > 0 ? store->items_made : 0;
    uint64_t size = store->demand + id_bytes(store) + items * (needs->per_item + needs->wanted);

    if (CGD_WITH_CAUSES && store->calls != NULL) {
        const uint64_t uncounted = store->calls->given[false];
        const uint64_t calls =
            store->calls->given[true] +
            (uncounted < CALLS_PER_ITEM * items ? uncounted : CALLS_PER_ITEM * items);

        size += items * (needs->per_function + CGD_MERGE_SHARE + sizeof(cgd_site)) +
                calls * (needs->per_call + cgd_call_share(store));
        size += needs->for_calls;
    }
    size += size >> 2;
    /* Lines, paths and some readers take a share of any block. */
    if (CGD_WITH_CAUSES && (store->view.lines != NULL || capacity < block_size / 4 * 3)) {
        size *= 2;
    }
    size += needs->fixed + block_size - capacity;

    const uint32_t for_names =
        longest <= CGD_LONGEST_NAME ? (uint32_t)longest * CGD_BLOCK_PER_NAME_BYTE : 0;

    return for_names > size ? for_names : size;
}

/* ---- Sealing ---- */

static void seal_calls(cgd_store *store, cgd_arena *room)
{
    const size_t size = ((size_t)store->view.items.count + 1) * sizeof(uint32_t);
    uint32_t *const first = cgd_arena_take(room, 2 * size);

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        store->view.calls[side].first = first + side * (size / sizeof *first);
        cgd_calls_index(store, side, store->view.calls[side].first);
    }
}

cgd_arena cgd_seal(cgd_store *store, cgd_room_needs *needs, size_t block_size)
{
    cgd_view *const view = &store->view;
    cgd_regions *const regions = &store->regions;

    if (CGD_WITH_VALGRIND) {
        cgd_ids_clear(store);
    }
    /* Some items may have died since the last squeeze. */
    if (CGD_WITH_TEXT && view->losses.is_full) {
        cgd_table_sweep(store);
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND && cgd_keeps_calls(store); side++) {
        cgd_calls_merge(store, side);
    }
    if (CGD_WITH_NAMES + CGD_WITH_CAUSES + CGD_WITH_CAPTURES >
        0) { /* else the index has room enough */
        meet_needs(store, needs);
    }
    if (!needs->finds_keys) {
        cgd_table_resize(store, CGD_ITEM_INDEX, 0);
    }
    /* Moving all to the front takes time, so that is done only if the last gap may be too small. */
    if (!CGD_FULL ||
        regions->used > (size_t)(regions->starts[CGD_REGIONS] - regions->starts[CGD_SPARE]) / 4) {
        cgd_regions_pack(regions);
        cgd_table_follow(store);
    }
    view->items.slots = needs->finds_keys ? view->items.slots : NULL;

    cgd_arena room = {regions->starts[CGD_SPARE], regions->starts[CGD_REGIONS]};

    if (cgd_keeps_calls(store) && cgd_ok(store->fault)) {
        seal_calls(store, &room);
        if (view->sites == NULL && view->sources[CGD_CAND].has_lines && count_calls(store) > 0) {
            cgd_add_note(&view->notes, CGD_NOTE_LINES_DROPPED);
        }
    }
    if (CGD_WITH_CAUSES && !view->sources[CGD_BASE].has_calls &&
        !view->sources[CGD_CAND].has_calls && !view->keeps_own) {
        view->losses.lacks_calls = false;
    }
    view->memory_used = used_size(store);
    view->memory_needed = needed_size(store, needs, block_size);
    return room;
}
