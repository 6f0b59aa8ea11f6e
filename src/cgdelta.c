/* The life of a comparison. This is the one file that sees all of its parts. */
#include "cgdelta.h"

#include "base/arith.h"
#include "base/mem.h"
#include "compare/arcs.h"
#include "compare/comparison.h"
#include "config.h"
#include "options/check.h"
#include "read/direct.h"
#include "read/stream.h"
#include "records/state.h"

typedef enum { BETWEEN_INPUTS, IN_BYTES, IN_RECORDS, FINISHED } cgd_phase;

/* At the start of the caller's block, in the order of the data flow. */
struct cgd {
    cgd_fault fault;
    cgd_phase phase;
    cgd_stream *stream; /* NULL until there are bytes to read */
    cgd_records records;
    cgd_comparison comparison;
    cgd_ledger ledger;
};

static const cgd_options default_options = {0};

static size_t name_capacity(size_t block_size)
{
    const size_t least = cgd_smaller(block_size / 20, CGD_SHORTEST_NAME_BUFFER);

    return cgd_smaller(cgd_larger(block_size / CGD_BLOCK_PER_NAME_BYTE, least), CGD_LONGEST_NAME);
}

cgd *cgd_init(void *block, size_t size, const cgd_options *options)
{
    if (block == NULL || size < CGD_MIN_BLOCK) {
        return NULL;
    }
    cgd_arena arena = cgd_arena_over(block, size);
    cgd *const d = memset(cgd_arena_take(&arena, sizeof *d), 0, sizeof *d);

    options = options != NULL ? options : &default_options;
    d->fault.error.message = "";
    /* One buffer serves for a name as it is read, for joining two, and at last for a message. */
    d->fault.capacity = name_capacity(size);
    d->fault.buffer = cgd_arena_take(&arena, d->fault.capacity);
    cgd_check_options(options, &d->fault);
    cgd_ledger_init(&d->ledger, options, d->records.places, &d->fault);
    cgd_comparison_init(&d->comparison, &d->ledger, size, &arena);
    cgd_records_init(&d->records, &d->ledger, &arena);
    if (CGD_WITH_CALLS && d->comparison.rows.graph != NULL) {
        cgd_records_keep_calls(&d->records, d->comparison.rows.graph);
    }
    if (CGD_WITH_FLAME && d->comparison.flame != NULL) {
        d->records.tree = &d->comparison.flame->tree;
    }
    if (CGD_WITH_LINES && d->comparison.lines != NULL) {
        d->records.sheet = &d->comparison.lines->sheet;
    }
    cgd_fault_locate(&d->fault, 0);
    return d;
}

/* ---- Reading ---- */

static bool is_in_order(cgd *d, bool is_right)
{
    if (!is_right) {
        cgd_fail(&d->fault, CGD_BAD_OPTION, "calls are out of order; see cgdelta.h");
    }
    return cgd_ok(&d->fault);
}

static bool begin_input(cgd *d, cgd_side side, cgd_phase phase)
{
    const bool is_side =
        side == CGD_BASE || side == CGD_CAND || (side == CGD_BOTH && phase == IN_BYTES);

    if (is_in_order(d, d->phase == BETWEEN_INPUTS && is_side)) {
        d->phase = phase;
        cgd_records_begin(&d->records, side);
    }
    return cgd_ok(&d->fault);
}

cgd_status cgd_begin(cgd *d, cgd_side side)
{
    if (!CGD_WITH_READERS) {
        cgd_fail(&d->fault, CGD_TOO_BIG, "this build reads no files; give it records");
    } else if (begin_input(d, side, IN_BYTES)) {
        d->stream = d->stream != NULL ? d->stream : cgd_stream_make(&d->records, &d->fault);
        if (d->stream != NULL) {
            cgd_stream_begin(d->stream);
        }
    }
    return d->fault.error.status;
}

cgd_status cgd_push(cgd *d, const void *bytes, size_t size)
{
    const cgd_span text = {bytes, size};

    if (is_in_order(d, d->phase == IN_BYTES) && CGD_WITH_READERS) {
        cgd_stream_push(d->stream, text);
    }
    return d->fault.error.status;
}

cgd_status cgd_begin_records(cgd *d, cgd_side side, const char *const *events, size_t event_count)
{
    if (begin_input(d, side, IN_RECORDS)) {
        cgd_direct_begin(&d->records, events, event_count, &d->fault);
    }
    return d->fault.error.status;
}

cgd_status cgd_add_cost(cgd *d, const char *function, const int64_t *costs)
{
    if (is_in_order(d, d->phase == IN_RECORDS)) {
        cgd_direct_cost(&d->records, function, costs, &d->fault);
    }
    return d->fault.error.status;
}

cgd_status cgd_add_call(cgd *d, const char *caller, const char *callee, uint64_t count,
                        const int64_t *costs)
{
    if (is_in_order(d, d->phase == IN_RECORDS)) {
        cgd_direct_call(&d->records, caller, callee, count, costs, &d->fault);
    }
    return d->fault.error.status;
}

cgd_status cgd_set_place(cgd *d, const char *file, const char *object)
{
    if (is_in_order(d, d->phase == IN_RECORDS)) {
        cgd_direct_place(&d->records, file, object);
    }
    return d->fault.error.status;
}

/* Records are charged as they come, so they leave nothing to end. */
cgd_status cgd_end(cgd *d)
{
    if (is_in_order(d, d->phase == IN_BYTES || d->phase == IN_RECORDS)) {
        if (CGD_WITH_READERS && d->phase == IN_BYTES) {
            cgd_stream_end(d->stream);
        }
        d->phase = BETWEEN_INPUTS;
    }
    return d->fault.error.status;
}

cgd_content cgd_input_content(const cgd *d)
{
    const cgd_input_kind kind =
        CGD_WITH_READERS && d->stream != NULL ? cgd_stream_kind(d->stream) : CGD_INPUT_UNKNOWN;

    return kind == CGD_INPUT_UNKNOWN    ? CGD_NOTHING_YET
           : kind == CGD_INPUT_VALGRIND ? CGD_A_PROFILE
                                        : CGD_A_CAPTURE;
}

bool cgd_pass_over(cgd *d)
{
    if (d->fault.error.status != CGD_NOT_PROFILE) {
        return false;
    }
    d->fault.error.status = CGD_OK;
    d->phase = BETWEEN_INPUTS;
    return true;
}

cgd_status cgd_finish(cgd *d)
{
    if (is_in_order(d, d->phase == BETWEEN_INPUTS)) {
        d->phase = FINISHED;
        cgd_records_finish(&d->records);
        cgd_compare(&d->comparison,
                    d->fault.capacity +
                        (CGD_WITH_READERS && d->stream != NULL ? cgd_stream_idle(d->stream) : 0));
    }
    return d->fault.error.status;
}

const cgd_error *cgd_failure(const cgd *d)
{
    return &d->fault.error;
}

/* ---- The result ---- */

const cgd_summary *cgd_result(const cgd *d)
{
    return &d->comparison.summary;
}

cgd_span cgd_event_name(const cgd *d, size_t event)
{
    return d->ledger.events.kept[event].name;
}

void cgd_total(const cgd *d, size_t event, cgd_figures *figures)
{
    cgd_total_figures(&d->ledger, event, figures);
}

void cgd_unlisted(const cgd *d, size_t event, cgd_figures *figures)
{
    if (d->comparison.summary.rows_overlap) {
        cgd_set_exact(figures, 0, 0);
    } else {
        cgd_rowless_figures(&d->ledger, event, figures);
    }
}

bool cgd_row_at(cgd *d, size_t index, cgd_row *row)
{
    if (index >= d->comparison.summary.row_count) {
        return false;
    }
    cgd_comparison_row(&d->comparison, index, row);
    return true;
}

void cgd_row_figures(const cgd *d, const cgd_row *row, size_t event, cgd_figures *figures)
{
    if (CGD_WITH_LINES && row->line_handle != 0) {
        cgd_line_rows_figures(d->comparison.lines, row->line_handle, event, figures);
    } else {
        cgd_rows_figures(&d->comparison.rows, row->handle, event, CGD_KNOWN_PIECES, figures);
    }
}

size_t cgd_hidden(cgd *d, size_t shown, size_t event, int64_t *delta)
{
    return cgd_shows_lines(&d->comparison)
               ? cgd_line_rows_hidden(d->comparison.lines, shown, event, delta)
               : cgd_rows_hidden(&d->comparison.rows, shown, event, delta);
}

void cgd_gated_total(const cgd *d, size_t event, cgd_figures *figures)
{
    cgd_gate_total(&d->comparison.gate, event, figures);
}

bool cgd_cause_at(cgd *d, size_t index, cgd_cause *cause)
{
    return CGD_WITH_CAUSES && d->comparison.summary.has_causes &&
           cgd_causes_get(d->comparison.gate.causes, index, cause);
}

bool cgd_through_at(cgd *d, const cgd_cause *cause, size_t index, cgd_cause *callee)
{
    return CGD_WITH_CAUSES && d->comparison.summary.has_causes &&
           cgd_causes_through(d->comparison.gate.causes, cause, index, callee);
}

bool cgd_path_at(cgd *d, const cgd_cause *cause, size_t index, cgd_row *frame)
{
    return CGD_WITH_CAUSES && d->comparison.summary.has_causes &&
           cgd_causes_path(d->comparison.gate.causes, cause, index, frame);
}

void cgd_cause_share(cgd *d, const cgd_cause *cause, size_t event, cgd_share *share)
{
    if (CGD_WITH_CAUSES && d->comparison.summary.has_causes) {
        cgd_causes_share(d->comparison.gate.causes, cause, event, share);
    }
}

size_t cgd_hidden_causes(cgd *d, size_t shown, size_t event, int64_t *delta)
{
    *delta = 0;
    return CGD_WITH_CAUSES && d->comparison.summary.has_causes
               ? cgd_causes_hidden(d->comparison.gate.causes, shown, event, delta)
               : 0;
}

bool cgd_next_arc(const cgd *d, cgd_arc *arc)
{
    return CGD_WITH_CAUSES && d->comparison.summary.has_all_calls &&
           cgd_arcs_next(&d->comparison.rows, arc);
}

int64_t cgd_arc_cost(const cgd *d, const cgd_arc *arc, size_t event, cgd_side side)
{
    return CGD_WITH_CAUSES ? cgd_arcs_cost(&d->comparison.rows, arc, event, side) : 0;
}

uint32_t cgd_function_id(const cgd *d, const cgd_row *row, bool *has_namesake)
{
    *has_namesake = false;
    return CGD_WITH_CAUSES && d->comparison.summary.has_all_calls
               ? cgd_arcs_function(&d->comparison.rows, row, has_namesake)
               : 0;
}

int64_t cgd_row_scaled_delta(const cgd *d, const cgd_row *row, size_t event)
{
    cgd_figures figures;

    cgd_row_figures(d, row, event, &figures);
    return cgd_is_sampled(d->comparison.rows.sampling)
               ? cgd_scaled_delta(d->comparison.rows.sampling, &figures)
               : figures.delta;
}

bool cgd_next_slab(cgd *d, uint64_t least, cgd_slab *slab)
{
    return CGD_WITH_FLAME && d->comparison.summary.has_flame &&
           cgd_flame_next(d->comparison.flame, least, slab);
}

void cgd_shorten_names(cgd *d, bool is_short, size_t top)
{
    if (CGD_WITH_SHORT_NAMES) {
        cgd_comparison_shorten(&d->comparison, is_short, top);
    }
}

bool cgd_note_at(const cgd *d, size_t index, cgd_note *note)
{
    return cgd_comparison_note(&d->comparison, index, note);
}

const cgd_origin *cgd_origin_of(const cgd *d, cgd_side side)
{
    return d->ledger.sources[side].has_origin ? &d->ledger.origins[side] : NULL;
}

cgd_span cgd_recorded_events(const cgd *d)
{
    return d->ledger.events.recorded;
}

bool cgd_next_verdict(cgd *d, cgd_verdict *verdict)
{
    return CGD_WITH_LIMITS && cgd_gate_next(&d->comparison.gate, verdict);
}
