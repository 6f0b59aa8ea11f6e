/* The opening and closing of inputs and their documents. */
#include "base/keys.h"
#include "base/mem.h"
#include "store/ids.h"
#include "store/lines/table.h"
#include "store/records/allocs.h"
#include "store/records/rows.h"
#include "store/room.h"
#include "store/seal.h"

#define ROOMY_KIB 8000U

static void *take_for_namer(void *records, size_t size)
{
    return cgd_records_take(records, size);
}

static cgd_span recall_function(void *records, uint64_t id)
{
    cgd_store *const store = &((cgd_records *)records)->store;
    const cgd_symbol symbol = cgd_ids_find(store, CGD_FUNCTION, id, 0).symbol;
    const uint32_t item = cgd_find_item(&store->view, cgd_key_of(symbol));
    const cgd_span none = {symbol == CGD_NO_SYMBOL ? NULL : "", 0};

    return symbol > CGD_LOST_SYMBOL && item != CGD_NONE &&
                   cgd_has_whole_name(cgd_item_in(store, item))
               ? cgd_name_of(&store->view, item)
               : none;
}

static void *take_cleared(cgd_records *records, size_t size)
{
    void *const taken = cgd_take(&records->arena, size, records->fault);

    return taken != NULL ? memset(taken, 0, size) : NULL;
}

static void keep_details(cgd_records *records)
{
    cgd_view *const view = &records->store.view;
    cgd_needs *const needs = &records->needs;

    records->details = take_cleared(records, sizeof *records->details);
    if (records->details == NULL) {
        return;
    }
    records->store.calls = &records->details->lists;
    view->calls = records->details->lists.sides;
    view->keeps_own = cgd_rows_overlap(view->options) || !cgd_rows_are_functions(view->options);
    if (cgd_wants_flame(view->options)) {
        view->tree = take_cleared(records, sizeof *view->tree);
    }
    if (cgd_keeps_lines(view->options)) {
        view->lines = take_cleared(records, sizeof *view->lines);
        needs->lines = needs->inlined_files = true;
    }
    needs->names[CGD_FUNCTION] = needs->names[CGD_FILE] = needs->first_lines = true;
}

void cgd_records_init(cgd_records *records, const cgd_options *options, cgd_fault *fault,
                      const cgd_arena *arena)
{
    const cgd_by by = cgd_row_kind(options);
    cgd_needs *const needs = &records->needs;

    records->fault = records->store.fault = fault;
    records->arena = *arena;
    records->store.squeezes.in_use = records->places;
    needs->options = records->store.view.options = options;
    needs->is_roomy = CGD_FULL && cgd_arena_left(arena) / 1024U >= ROOMY_KIB;
    needs->names[CGD_FUNCTION] = by == CGD_BY_FUNCTION || by == CGD_BY_FILE_FUNCTION;
    needs->names[CGD_FILE] = needs->inlined_files = by == CGD_BY_FILE || by == CGD_BY_FILE_FUNCTION;
    needs->names[CGD_OBJECT] = by == CGD_BY_OBJECT || by == CGD_BY_FUNCTION;
    if (CGD_FULL) {
        records->has_plain_rows = options->by == CGD_BY_FUNCTION && !cgd_rows_overlap(options);
    }
    records->has_spare_files =
        CGD_WITH_CAUSES && !needs->names[CGD_FILE] && options->by != CGD_BY_LINE;
    if (CGD_WITH_VALGRIND) {
        records->sides = take_cleared(records, sizeof *records->sides);
        records->store.ids = take_cleared(records, sizeof *records->store.ids);
    }
    if (cgd_needs_graph(options) || cgd_keeps_lines(options)) {
        keep_details(records);
    }
    cgd_namer_init(&records->namer, options, fault->buffer, fault->capacity, &records->arena,
                   fault);
    if (CGD_NAMER_HAS_HOST) {
        records->namer.host.take = take_for_namer;
        records->namer.host.recall = recall_function;
        records->namer.host.context = records;
    }
}

void cgd_records_begin(cgd_records *records, cgd_side input)
{
    if (CGD_WITH_VALGRIND) {
        records->sides->input = input;
        records->sides->frames = 0;
    }
    records->needs.side = input == CGD_BOTH ? CGD_BASE : input;
    records->needs.has_document = false;
}

void *cgd_records_take(cgd_records *records, size_t size)
{
    return cgd_ledger_is_open(&records->store) ? cgd_take_room(&records->store, size)
                                               : cgd_arena_take(&records->arena, size);
}

/* The front half of the buffer is left for a message that quotes the list. */
char *cgd_records_scratch(cgd_records *records, size_t size)
{
    cgd_fault *const fault = records->fault;
    char *const room = size <= fault->capacity / 2 ? fault->buffer + fault->capacity - size
                                                   : cgd_records_take(records, size);

    if (room == NULL) {
        cgd_fail_memory(fault);
    }
    return room;
}

const cgd_needs *cgd_records_needs(const cgd_records *records)
{
    return &records->needs;
}

void cgd_records_note(cgd_records *records, cgd_note_kind kind)
{
    cgd_add_sided_note(&records->store.view.notes, kind, records->needs.side);
}

void cgd_records_samples(cgd_records *records, uint64_t count)
{
    records->store.view.sources[records->needs.side].samples += count;
}

static void keep_origin(cgd_records *records, const cgd_origin *origin)
{
    cgd_view *const view = &records->store.view;

    if (view->origins == NULL) {
        view->origins = cgd_records_take(records, 2 * sizeof *origin);
    }
    if (view->origins == NULL) {
        cgd_fail_memory(records->fault);
        return;
    }
    view->origins[records->needs.side] = *origin;
    view->sources[records->needs.side].has_origin = true;
}

static void keep_first_list(cgd_records *records, cgd_span names)
{
    char *const copy = cgd_take(&records->arena, names.length, records->fault);

    if (copy != NULL) {
        records->store.view.events.recorded.text = memcpy(copy, names.text, names.length);
        records->store.view.events.recorded.length = names.length;
    }
}

/* The first list of events settles which are kept, and so the size of everything else. */
static void bind_events(cgd_records *records, cgd_span names)
{
    cgd_view *const view = &records->store.view;
    const cgd_events *const events = &view->events;
    size_t columns = 0;

    for (cgd_span rest = names; rest.length > 0; columns++) {
        (void)cgd_eat_word(&rest);
    }
    if (CGD_WITH_VALGRIND && columns == 0) {
        cgd_fail(records->fault, CGD_DAMAGED, "the list of events is empty; check the file");
    } else if (columns > CGD_MOST_COLUMNS) {
        cgd_fail(records->fault, CGD_TOO_BIG, "more than 250 events; record fewer");
    } else if (!cgd_ledger_is_open(&records->store) && cgd_ok(records->fault)) {
        cgd_ledger_open(&records->store, &records->arena, CGD_FULL && records->needs.is_roomy);
        if (CGD_WITH_CAUSES && cgd_ok(records->fault) &&
            cgd_events_use(events, CGD_ALLOCS_COLUMN)) {
            cgd_allocs_open(records);
        }
    }
    if (!cgd_ok(records->fault)) {
        return;
    }
    if (cgd_events_bind(&view->events, names, records->fault) &&
        !(CGD_WITH_CAPTURES && records->has_extras)) {
        cgd_add_note(&view->notes, CGD_NOTE_EVENTS);
    }
    records->needs.columns = columns;
    if (CGD_FULL) {
        const cgd_term *const term = events->terms;

        records->needs.lone_column =
            events->term_count == 1 && term->weight == 1 && term->column < columns ? term->column
                                                                                   : SIZE_MAX;
    }
    records->needs.call_counts = CGD_WITH_CAUSES && events->counts_calls;
    records->counts_calls = cgd_rows_overlap(view->options) || records->needs.call_counts;
    records->needs.calls =
        records->counts_calls || cgd_has_details(records) || cgd_wants_hints(records);
}

void cgd_records_open(cgd_records *records, const cgd_document *document)
{
    cgd_view *const view = &records->store.view;
    const bool is_report = CGD_WITH_TEXT && document->coverage != CGD_LISTS_ALL;
    const bool is_first = !cgd_ledger_is_open(&records->store);

    if (CGD_WITH_VALGRIND) {
        if (!cgd_sides_choose(records, document)) {
            cgd_ids_clear(&records->store);
        }
        if (CGD_WITH_TEXT && document->origin != NULL &&
            view->sources[records->needs.side].layouts == 0) {
            keep_origin(records, document->origin);
        }
    }
    if (CGD_WITH_TEXT && is_first) {
        view->counts_pieces = is_report;
    }
    cgd_source *const source = &view->sources[records->needs.side];

    source->layouts =
        (uint8_t)(source->layouts | (!is_report                               ? CGD_LAYOUT_RAW
                                     : document->coverage == CGD_LISTS_PIECES ? CGD_LAYOUT_PIECES
                                                                              : CGD_LAYOUT_SUMS));
    records->needs.has_document = true;
    records->has_extras = CGD_WITH_CAPTURES && (records->has_extras || document->has_extras);
    memset(records->places, 0, sizeof records->places);
    if (cgd_has_details(records)) {
        records->places[CGD_CALLEE].item = CGD_NONE;
        records->details->stamp = (uint8_t)(records->details->stamp % 31 + 1);
        records->details->is_new_block = records->has_plain_calls = false;
        records->details->wanted_file = CGD_NO_SYMBOL;
        records->details->wanted = 0;
    }
    if (is_first) {
        keep_first_list(records, document->events);
    }
    if (!(CGD_WITH_CAUSES && is_first && document->may_define)) {
        bind_events(records, document->events);
    }
    if (CGD_WITH_CAUSES && is_report && records->counts_calls) {
        cgd_fail(records->fault, CGD_UNSUPPORTED,
                 "a report has no call data; give callgrind's own files");
    }
}

void cgd_records_settle(cgd_records *records)
{
    if (!cgd_ledger_is_open(&records->store)) {
        bind_events(records, records->store.view.events.recorded);
    }
}

uint64_t cgd_records_close(cgd_records *records)
{
    if (cgd_ok(records->fault)) {
        cgd_flush_costs(records);
    }
    if (CGD_WITH_CAUSES) {
        cgd_settle_allocs(records);
    }
    const uint64_t checksum = records->checksum;

    records->checksum = 0;
    return checksum;
}

/* Rows that hold the costs of calls may lack any amount, if some calls were never given. */
static void allow_for_lost_calls(const cgd_records *records)
{
    const cgd_events *const events = &records->store.view.events;

    for (size_t at = 0; at < 2 * events->count; at++) {
        cgd_books *const books = &events->kept[at / 2].sides[at % 2];

        if (records->details->lacks_calls[at % 2] && books->lost < books->total) {
            books->lost = books->total;
        }
    }
}

static bool is_lone_profile(const cgd_records *records)
{
    return CGD_WITH_VALGRIND && records->needs.options->alone &&
           records->sides->input == CGD_BOTH && records->sides->frames == 0 &&
           records->needs.side == CGD_BASE;
}

void cgd_records_finish(cgd_records *records)
{
    if (cgd_rows_overlap(records->needs.options)) {
        allow_for_lost_calls(records);
    }
    if (CGD_WITH_VALGRIND) {
        records->store.view.losses.has_raw_names = records->namer.left_mangled;
        cgd_sides_finish(records);
    }
    if (!cgd_ledger_is_open(&records->store)) {
        cgd_fail(records->fault, CGD_MISMATCH,
                 "only one side was found; give a base and a candidate, or a ready-made diff");
    } else if (CGD_WITH_CI && is_lone_profile(records)) {
        cgd_make_base_candidate(&records->store);
    }
}
