/* The opening and closing of inputs and their documents. */
#include "base/keys.h"
#include "base/mem.h"
#include "config.h"
#include "store/records/state.h"

#define ROOMY_KIB 8000U

static void *take_for_namer(void *records, size_t size)
{
    return cgd_records_take(records, size);
}

static cgd_span recall_function(void *context, uint64_t id)
{
    cgd_ledger *const ledger = ((cgd_records *)context)->ledger;
    const cgd_symbol symbol = cgd_ids_find(&ledger->ids, CGD_FUNCTION, id, false);
    const cgd_record *const bucket = cgd_table_find(&ledger->ladder.table, cgd_key_of(symbol));
    cgd_span name = {symbol == CGD_NO_SYMBOL ? NULL : "", 0};

    if (symbol > CGD_LOST_SYMBOL && bucket != NULL && (bucket->flags & CGD_SHORTENED) == 0) {
        name.text = bucket->name;
        name.length = bucket->length;
    }
    return name;
}

void cgd_records_init(cgd_records *records, cgd_ledger *ledger, const cgd_arena *arena)
{
    const cgd_options *const options = ledger->options;
    cgd_fault *const fault = ledger->fault;
    const cgd_by by = cgd_row_kind(options);
    cgd_needs *const needs = &records->needs;

    records->fault = fault;
    records->ledger = ledger;
    records->arena = *arena;
    records->is_roomy = CGD_FULL && cgd_arena_left(arena) / 1024U >= ROOMY_KIB;
    needs->options = options;
    needs->block_size = cgd_arena_left(arena);
    needs->is_roomy = records->is_roomy;
    needs->names[CGD_FUNCTION] =
        by == CGD_BY_FUNCTION || by == CGD_BY_FILE_FUNCTION || cgd_rows_overlap(options);
    needs->names[CGD_FILE] =
        by == CGD_BY_FILE || by == CGD_BY_FILE_FUNCTION || cgd_wants_lines(options);
    needs->names[CGD_OBJECT] = by == CGD_BY_OBJECT || by == CGD_BY_FUNCTION;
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
    records->sides.input = input;
    records->sides.current = input == CGD_BOTH ? CGD_BASE : input;
    records->sides.frames = 0;
    records->needs.side = records->sides.current;
    records->needs.has_document = false;
}

void *cgd_records_take(cgd_records *records, size_t size)
{
    return cgd_ledger_is_laid_out(records->ledger) ? cgd_ladder_cede(&records->ledger->ladder, size)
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

void cgd_records_frame(cgd_records *records, cgd_side side)
{
    cgd_sides_frame(&records->sides, records->ledger, side, records->needs.has_document);
    records->needs.side = records->sides.current;
}

void cgd_records_note(cgd_records *records, cgd_note_kind kind)
{
    cgd_add_sided_note(&records->ledger->notes, kind, records->sides.current);
}

void cgd_records_expect_calls(cgd_records *records)
{
    records->ledger->sources[records->sides.current].has_calls = true;
}

void cgd_records_samples(cgd_records *records, uint64_t count)
{
    records->ledger->sources[records->sides.current].samples += count;
}

static void keep_origin(cgd_records *records, const cgd_origin *origin)
{
    cgd_ledger *const ledger = records->ledger;

    if (ledger->origins == NULL) {
        ledger->origins = cgd_records_take(records, 2 * sizeof *origin);
    }
    if (ledger->origins == NULL) {
        cgd_fail_memory(records->fault);
        return;
    }
    ledger->origins[records->sides.current] = *origin;
    ledger->sources[records->sides.current].has_origin = true;
}

static void keep_first_list(cgd_records *records, cgd_span names)
{
    char *const copy = cgd_take(&records->arena, names.length, records->fault);

    if (copy != NULL) {
        records->ledger->events.recorded.text = memcpy(copy, names.text, names.length);
        records->ledger->events.recorded.length = names.length;
    }
}

/* The first list of events settles which are kept, and so the size of everything else. */
static void bind_events(cgd_records *records, cgd_span names)
{
    cgd_ledger *const ledger = records->ledger;
    const cgd_events *const events = &ledger->events;
    size_t columns = 0;

    for (cgd_span rest = names; rest.length > 0; columns++) {
        (void)cgd_eat_word(&rest);
    }
    if (CGD_WITH_VALGRIND && columns == 0) {
        cgd_fail(records->fault, CGD_DAMAGED, "the list of events is empty; check the file");
    } else if (columns > CGD_MOST_COLUMNS) {
        cgd_fail(records->fault, CGD_TOO_BIG, "more than 250 events; record fewer");
    } else if (!cgd_ledger_is_laid_out(ledger) && cgd_ok(records->fault)) {
        cgd_ledger_lay_out(ledger, &records->arena, records->is_roomy);
        if (CGD_WITH_CAUSES && records->sheet != NULL && cgd_ok(records->fault)) {
            cgd_records_open_sheet(records);
        }
    }
    if (!cgd_ok(records->fault)) {
        return;
    }
    if (cgd_events_bind(&ledger->events, names, records->fault)) {
        cgd_add_note(&ledger->notes, CGD_NOTE_EVENTS);
    }
    records->needs.columns = columns;
    records->needs.lone_column = CGD_FULL && events->term_count == 1 &&
                                         events->terms[0].weight == 1 &&
                                         events->terms[0].column < columns
                                     ? events->terms[0].column
                                     : SIZE_MAX;
    records->needs.call_counts = CGD_WITH_CAUSES && events->counts_calls;
    records->counts_calls = cgd_rows_overlap(ledger->options) || records->needs.call_counts;
    cgd_records_review_calls(records);
}

static void refuse_snapshot(const cgd_records *records)
{
    if (CGD_WITH_CAUSES) {
        cgd_sides_refuse_places(records->ledger, records->sides.current,
                                "the % is a snapshot, which holds no %; use --by function");
    } else {
        cgd_fail(records->fault, CGD_UNSUPPORTED, "a snapshot needs --by function");
    }
}

void cgd_records_open(cgd_records *records, const cgd_document *document)
{
    cgd_ledger *const ledger = records->ledger;
    const bool is_report = CGD_WITH_TEXT && document->coverage != CGD_LISTS_ALL;
    const bool is_first = !cgd_ledger_is_laid_out(ledger);

    if (CGD_WITH_VALGRIND) {
        cgd_sides_take_names(&records->sides, ledger, &records->namer);
        if (!cgd_sides_choose(&records->sides, ledger, document, records->needs.has_document)) {
            cgd_ids_clear(&ledger->ids);
        }
        if (document->is_snapshot && cgd_row_kind(ledger->options) != CGD_BY_FUNCTION) {
            refuse_snapshot(records);
        }
        if (CGD_WITH_TEXT && document->origin != NULL &&
            ledger->sources[records->sides.current].layouts == 0) {
            keep_origin(records, document->origin);
        }
    }
    if (CGD_WITH_TEXT && is_first) {
        ledger->ladder.counts_pieces = is_report;
    }
    cgd_source *const source = &ledger->sources[records->sides.current];

    source->layouts =
        (uint8_t)(source->layouts | (!is_report                               ? CGD_LAYOUT_RAW
                                     : document->coverage == CGD_LISTS_PIECES ? CGD_LAYOUT_PIECES
                                                                              : CGD_LAYOUT_SUMS));
    records->needs.has_document = true;
    records->needs.side = records->sides.current;
    records->documents++;
    memset(records->places, 0, sizeof records->places);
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
    if (!cgd_ledger_is_laid_out(records->ledger)) {
        bind_events(records, records->ledger->events.recorded);
    }
}

uint64_t cgd_records_close(cgd_records *records)
{
    if (cgd_ok(records->fault)) {
        cgd_records_flush(records);
    }
    const uint64_t checksum = records->checksum;

    records->checksum = 0;
    return checksum;
}

void cgd_records_finish(cgd_records *records)
{
    if (CGD_WITH_VALGRIND) {
        records->ledger->has_raw_names = records->namer.left_mangled;
        cgd_sides_take_names(&records->sides, records->ledger, &records->namer);
        cgd_sides_end_run(&records->sides, records->ledger);
    }
    if (CGD_WITH_CAUSES) {
        cgd_sides_check_places(&records->sides, records->ledger);
    }
}
