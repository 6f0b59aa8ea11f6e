#include "store/table.h"

#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"
#include "names/short/short.h"
#include "store/lines/table.h"

/* Up to the first length a name is short enough as it is. At the second, a short form is cut. */
#define SHORT_ENOUGH 34U
#define LONGEST_SHORT_FORM 82U

/* An index grows by this many items at least. */
#define LEAST_GROWTH 32U

void cgd_table_follow(cgd_store *store)
{
    cgd_view *const view = &store->view;
    uint8_t *const *const starts = store->regions.starts;

    view->items.items = starts[CGD_ITEMS];
    view->items.slots = (void *)starts[CGD_ITEM_INDEX];
    view->names = starts[CGD_NAMES];
    if (CGD_WITH_VALGRIND) {
        store->ids->others.items = starts[CGD_IDS];
        store->ids->others.slots = (void *)starts[CGD_ID_INDEX];
    }
    if (cgd_keeps_sites(store)) {
        view->sites = (void *)starts[CGD_SITES];
    }
    if (cgd_keeps_calls(store)) {
        view->calls[CGD_BASE].list = starts[CGD_BASE_CALLS];
        view->calls[CGD_CAND].list = starts[CGD_CAND_CALLS];
    }
}

/* Plans for three times the items, or for as many as will fit if all regions grow alike. */
static void index_anew(cgd_store *store, cgd_map *map, cgd_region region)
{
    const cgd_regions *const regions = &store->regions;
    const size_t count = (size_t)map->count + 1;
    const size_t free_bytes = cgd_regions_capacity(regions) - regions->used;
    const size_t most = count + cgd_smaller(2 * count + LEAST_GROWTH,
                                            free_bytes / (regions->used / count + map->item_size));

    cgd_table_resize(store, region, 0); /* so that the old one is not moved */
    cgd_table_resize(store, region, cgd_index_size(most));
    cgd_map_index(map, map->slots, most);
}

void cgd_table_open(cgd_store *store, cgd_arena arena)
{
    store->regions.first = arena.next;
    for (size_t region = 0; region <= CGD_REGIONS; region++) {
        store->regions.starts[region] = region < CGD_REGIONS ? arena.next : arena.end;
    }
    if (cgd_keeps_calls(store)) {
        store->view.sites = (void *)arena.next;
    }
    cgd_table_follow(store);
    if (CGD_WITH_VALGRIND) {
        store->ids->others.item_size = sizeof(cgd_id);
        store->ids->others.note_mask = CGD_ID_NOTES;
    }
    cgd_table_sweep(store);
}

void cgd_table_fit_spare(cgd_store *store)
{
    const size_t calls = cgd_larger(store->calls->most[CGD_BASE], store->calls->most[CGD_CAND]);

    cgd_table_resize(store, CGD_SPARE,
                     (store->view.items.count + 1U) * CGD_MERGE_SHARE + calls * sizeof(uint32_t));
}

size_t cgd_table_item_size(const cgd_store *store, size_t length)
{
    return store->view.items.item_size + cgd_name_size(length) +
           (cgd_keeps_calls(store) ? CGD_MERGE_SHARE : 0) +
           (cgd_keeps_sites(store) ? sizeof(cgd_site) : 0);
}

static uint32_t append(cgd_store *store, cgd_map *map, cgd_region region, uint64_t key)
{
    cgd_table_resize(store, region, store->regions.sizes[region] + map->item_size);
    if (map->count == map->most) {
        index_anew(store, map, (cgd_region)(region + 1));
    }
    return cgd_map_put(map, key);
}

/* Gives the item's `name`. The text may lie at or after `offset`. */
static uint32_t put_name(const cgd_store *store, size_t offset, cgd_span name)
{
    cgd_put_length_before(
        memmove(store->view.names + offset + CGD_LENGTH_SIZE, name.text, name.length), name.length);
    return (uint32_t)(offset + CGD_LENGTH_SIZE);
}

uint32_t cgd_table_add_item(cgd_store *store, uint64_t key, cgd_span name)
{
    const size_t offset = store->regions.sizes[CGD_NAMES];

    cgd_table_resize(store, CGD_NAMES, offset + cgd_name_size(name.length));

    const uint32_t item = append(store, &store->view.items, CGD_ITEMS, key);

    if (cgd_keeps_calls(store)) {
        cgd_table_fit_spare(store);
        cgd_latest_calls(store)[item] = CGD_NONE;
    }
    if (cgd_keeps_sites(store)) {
        cgd_table_resize(store, CGD_SITES, store->view.items.count * sizeof(cgd_site));
        store->view.sites[item] = (cgd_site){CGD_NONE, 0};
    }
    if (name.length > 0) {
        cgd_item_in(store, item)->name = put_name(store, offset, name);
    }
    return item;
}

uint32_t cgd_table_add_id(cgd_store *store, uint64_t key)
{
    return append(store, &store->ids->others, CGD_IDS, key);
}

/* ---- Giving up ---- */

/* Without a scope, a name may be a path or prose, of which the start says most. */
static size_t shorten_text(char *text, size_t length)
{
    for (size_t at = 1; at < length; at++) {
        if (text[at] == ':' && text[at - 1] == ':') {
            length = cgd_shorten_in_place(text, length);
            break;
        }
    }
    return cgd_smaller(length, LONGEST_SHORT_FORM);
}

/* Of a joined name, only the second part can be a function's with arguments. */
void cgd_table_shorten(cgd_store *store, cgd_item *item)
{
    char *const text = (char *)store->view.names + item->name;
    cgd_span name = cgd_stored_name(&store->view, item);
    const size_t ending = (item->flags & CGD_JOINED) != 0 ? CGD_LENGTH_SIZE : 0;
    const size_t start = ending > 0 ? cgd_length_before(text + name.length) + 1 : 0;
    const size_t length = name.length - ending - start;

    if (length > SHORT_ENOUGH) {
        const size_t kept = shorten_text(text + start, length);

        item->flags |= kept < length ? CGD_SHORTENED : 0U;
        memmove(text + start + kept, text + start + length, ending);
        name.length -= length - kept;
        cgd_put_length_before(text, name.length);
    }
}

void cgd_table_drop_last(cgd_store *store)
{
    cgd_map *const items = &store->view.items;
    const uint32_t name = cgd_item_in(store, items->count - 1)->name;

    if (name != 0) {
        cgd_table_resize(store, CGD_NAMES, name - CGD_LENGTH_SIZE);
    }
    cgd_map_drop_last(items);
    cgd_table_resize(store, CGD_ITEMS, items->count * items->item_size);
}

/* Its index is void afterwards, and takes the least that it could. */
static void remove_dead(cgd_store *store, cgd_map *map, cgd_region region)
{
    const uint32_t count = map->count;

    map->count = 0;
    for (uint32_t at = 0; at < count; at++) {
        const uint64_t *const key = cgd_map_at(map, at);

        if ((*key & CGD_KEY_DEAD) == 0) {
            memmove(cgd_map_at(map, map->count++), key, map->item_size);
        }
    }
    cgd_table_resize(store, region, map->count * map->item_size);
    cgd_table_resize(store, (cgd_region)(region + 1), cgd_index_size(map->count));
}

void cgd_table_sweep_ids(cgd_store *store)
{
    remove_dead(store, &store->ids->others, CGD_IDS);
    index_anew(store, &store->ids->others, CGD_ID_INDEX);
}

/* An item that has died may live on in a later one, which has a longer name. The new numbers are
 * worked out in the index, once that has said so. */
static const uint32_t *new_numbers(const cgd_store *store)
{
    const cgd_map *const items = &store->view.items;
    uint32_t *const numbers = items->slots;
    uint32_t living = 0;

    for (uint32_t at = 0; at < items->count; at++) {
        cgd_item *const item = cgd_item_in(store, at);

        if ((item->key & CGD_KEY_DEAD) != 0) {
            item->name = cgd_map_find(items, cgd_key_of(item->key));
        }
    }
    for (uint32_t at = 0; at < items->count; at++) {
        numbers[at] = (cgd_item_in(store, at)->key & CGD_KEY_DEAD) == 0 ? living++ : CGD_NONE;
    }
    for (uint32_t at = 0; at < items->count; at++) {
        const cgd_item *const item = cgd_item_in(store, at);

        if ((item->key & CGD_KEY_DEAD) != 0 && item->name != CGD_NONE) {
            numbers[at] = numbers[item->name];
        }
    }
    return numbers;
}

/* Calls go before any function does, so both their ends are still there, in the same order. */
static void renumber_calls(const cgd_store *store, const uint32_t *numbers)
{
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        for (uint32_t at = 0; at < store->view.calls[side].count; at++) {
            cgd_call *const call = cgd_call_in(store, side, at);
            const uint32_t callee = cgd_callee_of(call);

            call->caller = numbers[call->caller];
            call->target -= (callee - numbers[callee]) << CGD_CALL_KIND_BITS;
        }
    }
}

void cgd_table_sweep(cgd_store *store)
{
    cgd_map *const items = &store->view.items;
    size_t offset = 0;

    if (cgd_wants_lines(store->view.options) && items->count > 0) {
        cgd_line_table_renumber(store->view.lines, new_numbers(store));
    } else if (cgd_keeps_calls(store)) { /* by line, no item goes while there are calls */
        renumber_calls(store, new_numbers(store));
    }
    remove_dead(store, items, CGD_ITEMS);
    for (uint32_t at = 0; at < items->count; at++) {
        cgd_item *const item = cgd_item_in(store, at);
        const cgd_span name = cgd_stored_name(&store->view, item);

        if (name.length > 0) {
            item->name = put_name(store, offset, name);
            offset += cgd_name_size(name.length);
        }
    }
    cgd_table_resize(store, CGD_NAMES, offset);
    if (CGD_WITH_VALGRIND) {
        cgd_table_sweep_ids(store);
    }
    index_anew(store, items, CGD_ITEM_INDEX);
}
