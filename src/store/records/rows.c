#include "store/records/rows.h"

#include "base/keys.h"
#include "lanes.h"
#include "store/calls.h"
#include "store/lines/table.h"
#include "store/room.h"

/* The rest of an item's flags say which document had its latest block. */
#define STAMP_SHIFT 11U

static cgd_symbol name_the_unknown(cgd_records *records, cgd_name_kind kind)
{
    const cgd_piece unknown = {{"???", 3}, true};

    (void)cgd_name_feed(&records->namer, kind, &unknown, 0);
    (void)cgd_ledger_keep_name(&records->store, kind, &records->namer.name);
    return records->namer.name.symbol;
}

static inline cgd_symbol symbol_at(cgd_records *records, cgd_location *place, cgd_name_kind kind)
{
    if (place->of[kind] == CGD_NO_SYMBOL) {
        place->of[kind] = name_the_unknown(records, kind);
    }
    return place->of[kind];
}

/* Only its object tells an address apart, and objects are known only if rows are functions. */
uint32_t cgd_seek_function(cgd_records *records, cgd_role role)
{
    cgd_location *const place = &records->places[role];
    const cgd_symbol function = symbol_at(records, place, CGD_FUNCTION);
    const cgd_symbol object =
        (function & CGD_UNNAMED) != 0 && cgd_rows_are_functions(records->needs.options)
            ? symbol_at(records, place, CGD_OBJECT)
            : CGD_NO_SYMBOL;

    return place->item = cgd_ledger_item(&records->store, function, object, place->item);
}

/* Where rows are not functions. */
static uint32_t place_item(cgd_records *records, cgd_role role)
{
    cgd_location *const place = &records->places[role];
    const cgd_by by = cgd_row_kind(records->needs.options);

    const cgd_symbol first = symbol_at(records, place, by == CGD_BY_OBJECT ? CGD_OBJECT : CGD_FILE);
    const cgd_symbol second =
        by == CGD_BY_FILE_FUNCTION ? symbol_at(records, place, CGD_FUNCTION) : CGD_NO_SYMBOL;

    return cgd_ledger_item(&records->store, first, second, CGD_NONE);
}

/* ---- The books ---- */

static inline void add_to_total(const cgd_records *records, cgd_event *event, int64_t value)
{
    if (!cgd_add(&event->sides[records->needs.side].total, value)) {
        cgd_fail_overflow(records->fault);
    }
}

void cgd_charge_totals(const cgd_records *records)
{
    const cgd_events *const events = &records->store.view.events;

    for (size_t at = 0; at < events->count; at++) {
        add_to_total(records, &events->kept[at], events->values[at]);
    }
}

void cgd_charge_item(cgd_records *records, cgd_item *item)
{
    cgd_view *const view = &records->store.view;
    const size_t side = records->needs.side;

    for (size_t at = 0; at < view->events.count; at++) {
        cgd_books *const books = &view->events.kept[at].sides[side];
        const int64_t value = view->events.values[at];
        /* Bounding the sum of all magnitudes here means that no later sum of costs overflows. */
        const uint64_t mass = (uint64_t)books->mass + cgd_magnitude(value);

        if (mass > INT64_MAX) {
            cgd_fail_overflow(records->fault);
            return;
        }
        books->mass = (int64_t)mass;
        view->has_negative |= value < 0;
        *(CGD_WITH_VALGRIND && item == NULL ? &books->lost : &item->costs[2 * at + side]) += value;
    }
}

void cgd_charge_place(cgd_records *records, cgd_role role)
{
    cgd_store *const store = &records->store;
    const uint32_t row = cgd_rows_are_functions(records->needs.options)
                             ? cgd_function_item(records, role)
                             : place_item(records, role);
    cgd_item *const item = CGD_WITH_VALGRIND && row == CGD_NONE ? NULL : cgd_item_in(store, row);

    cgd_charge_item(records, item);
    if (CGD_WITH_VALGRIND && item == NULL) {
        return;
    }
    if (CGD_WITH_TEXT && store->view.counts_pieces) {
        if (item->tally != CGD_MANY_PIECES && item->tally != -CGD_MANY_PIECES) {
            item->tally = (int16_t)(item->tally + (records->needs.side == CGD_BASE ? -1 : 1));
        }
    } else if (CGD_WITH_VALGRIND && !cgd_is_deeper(&records->places[role])) {
        item->tally = 0; /* the hint has come true, as the first level's cost is in */
    }
    item->flags |= (uint16_t)(CGD_SEEN << records->needs.side);
    if (CGD_WITH_TEXT && store->view.losses.is_full) {
        cgd_review_item(store, row);
    }
}

/* Making room for either end, or for the call, may renumber the items, so that is done first. */
uint32_t cgd_keep_call(cgd_records *records, cgd_role from, cgd_role to, uint32_t kind,
                       uint64_t count)
{
    cgd_store *const store = &records->store;
    const cgd_side side = records->needs.side;
    cgd_calls *const calls = &store->calls->sides[side];

    store->calls->given[(kind & CGD_UNCOUNTED) == 0]++;
    if (!cgd_keeps_calls(store) || cgd_function_item(records, to) == CGD_NONE ||
        cgd_function_item(records, from) == CGD_NONE || !cgd_keeps_calls(store) ||
        (calls->count == store->calls->most[side] && !cgd_make_room_for_call(store, side))) {
        store->view.losses.lacks_calls = true;
        return CGD_NONE << CGD_CALL_KIND_BITS | kind;
    }
    const cgd_call call = {cgd_function_item(records, from),
                           cgd_function_item(records, to) << CGD_CALL_KIND_BITS | kind, count};

    calls->count = cgd_append_call(calls->list, 0, calls->count,
                                   cgd_latest_calls(store) + cgd_callee_of(&call), &call,
                                   store->view.events.values, store->view.events.count);
    return call.target;
}

void cgd_charge_own_cost(cgd_records *records, cgd_role role)
{
    cgd_store *const store = &records->store;
    const bool is_deeper = role == CGD_OWN && cgd_is_deeper(&records->places[role]);

    (void)cgd_keep_call(records, role, role, CGD_OWN_COST | (is_deeper ? CGD_FROM_DEEPER : 0U), 0);
    /* This cost may be in no row. */
    for (size_t at = 0; at < store->view.events.count; at++) {
        store->view.has_negative |= store->view.events.values[at] < 0;
    }
}

/* ---- Blocks: a function's own costs, from its name to the next ---- */

/* Cachegrind has a block for each file that is inlined into a function. The costliest is taken to
 * be its own. */
static void note_site(cgd_records *records, uint32_t number, bool is_first)
{
    const cgd_view *const view = &records->store.view;
    const cgd_item *const item = cgd_item_at(view, number);
    const cgd_site *const site = &records->details->site;
    const size_t lead = view->events.lead;
    const size_t side = records->needs.side;

    if ((is_first ||
         (!view->keeps_own && view->events.kept[lead].pending > item->costs[2 * lead + side])) &&
        (side == CGD_CAND || !cgd_is_seen(item, CGD_CAND)) &&
        (site->line != 0 || site->file != view->sites[number].file)) {
        view->sites[number] = *site;
    }
}

/* Callgrind writes one block for each function and level, so a second gives a namesake away. */
static inline void note_block(cgd_records *records, uint32_t number)
{
    const cgd_location *const own = &records->places[CGD_OWN];
    cgd_item *const item = cgd_item_in(&records->store, number);
    const uint32_t stamp = records->details->stamp;
    const bool is_first = (uint32_t)item->flags >> STAMP_SHIFT != stamp;
    uint32_t flags = item->flags;

    if (cgd_is_deeper(own)) {
        flags |= (uint32_t)CGD_HAS_DEEPER << records->needs.side;
    } else if (records->has_pending) {
        flags = (flags & ((1U << STAMP_SHIFT) - 1U)) | stamp << STAMP_SHIFT |
                (is_first ? 0U : (uint32_t)CGD_HAS_NAMESAKE << records->needs.side);
    }
    if ((own->of[CGD_OBJECT] & CGD_SYSTEM_OBJECT) != 0) {
        flags |= CGD_IN_SYSTEM;
    } else if (records->details->site.line != 0) {
        cgd_current_source(records)->has_lines = true;
    }
    item->flags = (uint16_t)flags;
    if (cgd_keeps_sites(&records->store)) {
        note_site(records, number, is_first);
    }
}

/* All that a deeper level of a function costs is part of the call that its first level made. */
static bool belongs_in_row(const cgd_records *records)
{
    const cgd_options *const options = records->needs.options;

    return !cgd_rows_overlap(options) ||
           (options->inclusive && !cgd_is_deeper(&records->places[CGD_OWN]));
}

/* What cgd_flush_costs comes to for nearly every block, in a third of the time. False, with nothing
 * done, unless there is one event, whose sums are far from overflowing. */
static bool charge_plain_block(cgd_records *records, uint32_t number)
{
    const cgd_view *const view = &records->store.view;
    const size_t side = records->needs.side;
    cgd_event *const event = view->events.kept;
    cgd_books *const books = &event->sides[side];
    const int64_t cost = event->pending;

    if (!records->has_plain_rows || view->events.count != 1 || view->counts_pieces ||
        view->losses.is_full || (uint64_t)(cost | books->total | books->mass) >> 62 != 0) {
        return false;
    }
    cgd_item *const item = cgd_item_in(&records->store, number);

    item->costs[side] += cost;
    item->flags |= (uint16_t)(CGD_SEEN << side);
    if (!cgd_is_deeper(&records->places[CGD_OWN])) {
        item->tally = 0;
    }
    books->total += cost;
    books->mass += cost;
    records->checksum += (uint64_t)cost;
    event->pending = 0;
    return true;
}

CGD_NEVER_INLINE void charge_block(cgd_records *records)
{
    cgd_store *const store = &records->store;
    uint64_t checksum = 0;

    for (size_t at = 0; at < store->view.events.count; at++) {
        cgd_event *const event = &store->view.events.kept[at];

        store->view.events.values[at] = event->pending;
        checksum = cgd_add_to_checksum(checksum, event->pending);
        add_to_total(records, event, event->pending);
        event->pending = 0;
    }
    records->checksum += CGD_WITH_VALGRIND ? checksum : 0;
    if (belongs_in_row(records)) {
        cgd_charge_place(records, CGD_OWN);
    }
    if (CGD_WITH_CAUSES && store->view.keeps_own) {
        cgd_charge_own_cost(records, CGD_OWN);
    }
}

void cgd_flush_costs(cgd_records *records)
{
    const cgd_location *const own = &records->places[CGD_OWN];
    const bool ends_block = cgd_has_details(records) && records->details->is_new_block &&
                            (records->has_pending || records->details->site.line != 0);

    if (!ends_block && !records->has_pending) {
        return;
    }
    const bool is_known = cgd_is_guess_right(records, own);

    if (ends_block) {
        records->details->is_new_block = false;
        if ((records->has_plain_rows || cgd_keeps_calls(&records->store) ||
             cgd_rows_are_functions(records->needs.options)) &&
            (is_known || cgd_seek_function(records, CGD_OWN) != CGD_NONE)) {
            note_block(records, own->item);
        }
    }
    if (records->has_pending) {
        records->has_pending = false;
        cgd_current_source(records)->has_costs = true;
        if (!is_known || !charge_plain_block(records, own->item)) {
            charge_block(records);
        }
    }
}

/* ---- Lines ---- */

bool cgd_records_want_function_lines(const cgd_records *records)
{
    const cgd_symbol *const own = records->places[CGD_OWN].of;
    const cgd_options *const options = records->needs.options;

    if (!records->needs.lines || own[CGD_FUNCTION] <= CGD_LOST_SYMBOL ||
        (own[CGD_FUNCTION] & CGD_UNNAMED) != 0) {
        return false;
    }
    return cgd_wants_lines(options)
               ? options->match.count == 0 || (own[CGD_FUNCTION] & CGD_WANTED) != 0
               : records->store.lines_room != NULL && (own[CGD_OBJECT] & CGD_SYSTEM_OBJECT) == 0;
}

bool cgd_records_want_lines(cgd_records *records)
{
    cgd_details *const details = records->details;
    const cgd_view *const view = &records->store.view;

    if (!cgd_records_want_function_lines(records)) {
        return false;
    }
    if (cgd_wants_lines(view->options)) {
        details->wanted = 1;
    } else if (details->wanted_file != records->places[CGD_OWN].of[CGD_FILE]) {
        const uint32_t file = cgd_file_item(records);

        details->wanted_file = records->places[CGD_OWN].of[CGD_FILE];
        details->wanted = file == CGD_NONE ? 0
                                           : cgd_line_table_wants(view->lines, records->needs.side,
                                                                  cgd_name_of(view, file));
    }
    return details->wanted != 0;
}

/* False if the line is not wanted. */
static bool find_line(cgd_records *records, cgd_line_key *key)
{
    const cgd_details *const details = records->details;

    if (!cgd_records_want_lines(records)) {
        return false;
    }
    key->function = cgd_function_item(records, CGD_OWN);
    key->file = cgd_file_item(records);
    key->side = records->needs.side;
    key->line = details->line;
    key->wanted = details->wanted;
    return cgd_records_want_function_lines(records); /* a new item may have taken their room */
}

void cgd_charge_line(cgd_records *records, uint32_t target, uint64_t count)
{
    cgd_view *const view = &records->store.view;
    cgd_line_key key = {.callee = target};

    if (find_line(records, &key)) {
        cgd_line_table_add(view->lines, &key, count, view->events.values);
    }
}

void cgd_records_extent(cgd_records *records, uint32_t first, uint32_t last)
{
    cgd_line_key key = {.callee = CGD_NONE};

    if (!cgd_has_details(records)) {
        return;
    }
    records->details->site.line = first;
    if (!cgd_wants_lines(records->needs.options) && find_line(records, &key)) {
        key.line = first;
        cgd_line_table_extent(records->store.view.lines, &key, last);
    }
}
