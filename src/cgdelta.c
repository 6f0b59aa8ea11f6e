/* The life of a comparison. */
#include "cgdelta.h"

#include "analyse/checks.h"
#include "base/arith.h"
#include "base/mem.h"
#include "config.h"
#include "state.h"
#include "store/seal.h"

#define SHORT_NAME_BUFFER 256U

static const cgd_options default_options = {0};

static size_t name_capacity(size_t block_size)
{
    const size_t least = cgd_smaller(block_size / 20, SHORT_NAME_BUFFER);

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
    cgd_comparison_init(&d->comparison, options, size, &arena, &d->fault);
    cgd_records_init(&d->records, options, &d->fault, &arena);
    d->records.needs.block_size = size;
    if (CGD_WITH_VALGRIND) {
        cgd_fault_locate(&d->fault, 0);
    }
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
    if (!CGD_WITH_VALGRIND) {
        cgd_fail(&d->fault, CGD_TOO_BIG, "this build reads no files; give it records");
    } else if (begin_input(d, side, IN_BYTES)) {
        d->stream = d->stream != NULL ? d->stream : cgd_stream_make(&d->records, &d->fault);
        if (d->stream != NULL) {
            d->end_stream = cgd_stream_end;
            cgd_stream_begin(d->stream);
        }
    }
    return d->fault.error.status;
}

cgd_status cgd_push(cgd *d, const void *bytes, size_t size)
{
    const cgd_span text = {bytes, size};

    if (is_in_order(d, d->phase == IN_BYTES) && CGD_WITH_VALGRIND) {
        cgd_stream_push(d->stream, text);
    }
    return d->fault.error.status;
}

/* ---- Records ---- */

static bool check_record(cgd *d, bool is_right)
{
    if (is_in_order(d, d->phase == IN_RECORDS) && !is_right) {
        cgd_fail(&d->fault, CGD_BAD_OPTION,
                 "a NULL argument, or events are not distinct words; see cgdelta.h");
    }
    return is_right && cgd_ok(&d->fault);
}

/* The length of an event's name; 0 unless it is one word, and differs from those before it. */
static size_t event_length(const char *const *events, size_t at)
{
    cgd_span name = {events[at], 0};

    if (name.text == NULL) {
        return 0;
    }
    for (; name.text[name.length] != '\0'; name.length++) {
        if ((uint8_t)name.text[name.length] <= ' ') {
            return 0;
        }
    }
    while (at-- > 0) {
        if (cgd_equal(name, cgd_span_of(events[at]))) {
            return 0;
        }
    }
    return name.length;
}

cgd_status cgd_begin_records(cgd *d, cgd_side side, const char *const *events, size_t event_count)
{
    size_t size = 0;
    size_t at = 0;

    (void)begin_input(d, side, IN_RECORDS);
    for (size_t length = 0;
         events != NULL && at < event_count && (length = event_length(events, at)) > 0; at++) {
        size += length + 1;
    }
    char *next = check_record(d, at > 0 && at == event_count)
                     ? cgd_records_scratch(&d->records, size)
                     : NULL;

    if (next != NULL) {
        const cgd_document document = {.events = {next, size - 1}};

        for (at = 0; at < event_count; at++) {
            for (const char *name = events[at]; *name != '\0'; name++) {
                *next++ = *name;
            }
            *next++ = ' ';
        }
        cgd_records_open(&d->records, &document);
    }
    return d->fault.error.status;
}

/* As in a profile, blanks around a name are no part of it. */
static void give_name(cgd_records *records, cgd_name_kind kind, cgd_role role, const char *name)
{
    const cgd_label label = {.kind = kind, .role = role};
    const cgd_piece piece = {cgd_trim(cgd_span_of(name != NULL ? name : "")), true};

    (void)cgd_records_name(records, &label, &piece);
}

static void give_figures(cgd_records *records, const int64_t *costs)
{
    cgd_records_clear(records);
    for (size_t column = 0; column < records->needs.columns; column++) {
        cgd_records_figure(records, column, cgd_magnitude(costs[column]), costs[column] < 0);
    }
}

cgd_status cgd_add_cost(cgd *d, const char *function, const int64_t *costs)
{
    if (check_record(d, function != NULL && costs != NULL)) {
        give_name(&d->records, CGD_FUNCTION, CGD_OWN, function);
        give_figures(&d->records, costs);
        cgd_records_cost(&d->records);
        (void)cgd_records_close(&d->records); /* so that an overflow shows in this very call */
    }
    return d->fault.error.status;
}

cgd_status cgd_add_call(cgd *d, const char *caller, const char *callee, uint64_t count,
                        const int64_t *costs)
{
    cgd_records *const records = &d->records;

    if (check_record(d, caller != NULL && callee != NULL && costs != NULL) && CGD_WITH_CAUSES) {
        cgd_records_expect_calls(records);
        if (records->needs.calls) {
            give_name(records, CGD_FUNCTION, CGD_OWN, caller);
            give_name(records, CGD_FUNCTION, CGD_CALLEE, callee);
            give_figures(records, costs);
        }
        if (records->needs.calls && cgd_ok(&d->fault)) {
            cgd_records_call(records, count);
        }
    }
    return d->fault.error.status;
}

cgd_status cgd_set_place(cgd *d, const char *file, const char *object)
{
    if (check_record(d, true)) {
        give_name(&d->records, CGD_FILE, CGD_OWN, file);
        give_name(&d->records, CGD_OBJECT, CGD_OWN, object);
    }
    return d->fault.error.status;
}

/* ---- The end ---- */

cgd_status cgd_end(cgd *d)
{
    if (is_in_order(d, d->phase == IN_BYTES || d->phase == IN_RECORDS)) {
        if (CGD_WITH_VALGRIND && d->phase == IN_BYTES) {
            d->end_stream(d->stream);
        } else if (CGD_WITH_CAUSES) {
            (void)cgd_records_close(&d->records);
        }
        d->phase = BETWEEN_INPUTS;
    }
    return d->fault.error.status;
}

cgd_content cgd_input_content(const cgd *d)
{
    return CGD_WITH_VALGRIND && d->stream != NULL ? cgd_stream_content(d->stream) : CGD_NOTHING_YET;
}

/* A small block cannot spare room for them while it reads, so they get the idle line buffer. */
static void place_findings(cgd *d)
{
    const size_t size = sizeof(cgd_findings);
    void *room = CGD_WITH_VALGRIND && d->stream != NULL ? cgd_stream_lend(d->stream, size) : NULL;

    room = room != NULL ? room : cgd_records_take(&d->records, size);
    if (room == NULL) {
        cgd_fail_memory(&d->fault);
    } else {
        d->comparison.findings = memset(room, 0, size);
    }
}

static void compare_sides(cgd *d)
{
    cgd_store *const store = &d->records.store;
    cgd_room_needs needs = {0};

    if (CGD_WITH_CAUSES) {
        place_findings(d);
    }
    cgd_drop_absent_events(store);
    if (cgd_ok(&d->fault)) {
        cgd_comparison_needs(&d->comparison, &store->view, &needs);

        const cgd_arena room = cgd_seal(store, &needs, d->records.needs.block_size);

        if (cgd_ok(&d->fault)) {
            cgd_compare(&d->comparison, &store->view, room);
        }
    }
}

cgd_status cgd_finish(cgd *d)
{
    if (is_in_order(d, d->phase == BETWEEN_INPUTS)) {
        d->phase = FINISHED;
        cgd_records_finish(&d->records);
        if (cgd_ok(&d->fault)) {
            compare_sides(d);
        }
    }
    return d->fault.error.status;
}

const cgd_error *cgd_failure(const cgd *d)
{
    return &d->fault.error;
}
