/* Figures, and a function's own cost, which is summed over its block and charged once. */
#include "base/arith.h"
#include "store/records/rows.h"

void cgd_records_clear(cgd_records *records)
{
    const cgd_events *const events = &records->store.view.events;

    for (size_t at = 0; at < events->count; at++) {
        events->values[at] = 0;
    }
}

static inline void add_to_value(const cgd_records *records, const cgd_term *term,
                                uint64_t magnitude, bool negative)
{
    const uint64_t weight = CGD_WITH_CAUSES ? (uint64_t)term->weight : 1;
    const uint64_t cost = weight == 1 || (magnitude | weight) >> 32 == 0
                              ? magnitude * weight
                              : cgd_scale(magnitude, weight, 1);

    if (cost > INT64_MAX || !cgd_add(&records->store.view.events.values[term->event],
                                     negative ? -(int64_t)cost : (int64_t)cost)) {
        cgd_fail_overflow(records->fault);
    }
}

void cgd_records_figure(cgd_records *records, size_t column, uint64_t magnitude, bool negative)
{
    const cgd_events *const events = &records->store.view.events;

    if (magnitude > INT64_MAX) {
        cgd_fail_overflow(records->fault);
    }
    for (const cgd_term *term = events->terms; term < events->terms + events->term_count; term++) {
        if (term->column == column) {
            add_to_value(records, term, magnitude, negative);
        }
    }
}

void cgd_records_figures(cgd_records *records, const uint32_t *figures, size_t count)
{
    const cgd_events *const events = &records->store.view.events;
    const cgd_term *const end = events->terms + events->term_count;

    cgd_records_clear(records);
    for (const cgd_term *term = events->terms; term < end; term++) {
        if (term->column < count) {
            add_to_value(records, term, figures[term->column], false);
        }
    }
}

void cgd_records_line(cgd_records *records, uint32_t line)
{
    if (cgd_has_details(records)) {
        records->details->line = line;
    }
}

void cgd_records_cost(cgd_records *records)
{
    const cgd_events *const events = &records->store.view.events;

    records->has_pending = true;
    for (size_t at = 0; at < events->count; at++) {
        if (!cgd_add(&events->kept[at].pending, events->values[at])) {
            cgd_fail_overflow(records->fault);
        }
    }
    if (CGD_WITH_CAUSES && records->needs.lines) {
        cgd_charge_line(records, CGD_NONE, 0);
        records->details->line = 0;
    }
    /* A sum of lines that overflowed could not say which line did. */
    if (CGD_FULL && events->kept[0].pending > INT64_MAX / 2) {
        records->needs.lone_column = SIZE_MAX;
    }
}

void cgd_records_lone_cost(cgd_records *records, uint64_t sum)
{
    records->has_pending = true;
    if (sum > INT64_MAX || !cgd_add(&records->store.view.events.kept[0].pending, (int64_t)sum)) {
        cgd_fail_overflow(records->fault);
    }
}

/* Adds the figures to the side's `doubt`, or to its `astray`. */
static void add_uncertainty(const cgd_records *records, bool is_doubt)
{
    const cgd_events *const events = &records->store.view.events;

    for (size_t at = 0; at < events->count; at++) {
        cgd_books *const books = &events->kept[at].sides[records->needs.side];
        int64_t *const sum = is_doubt ? &books->doubt : &books->astray;

        *sum = cgd_clamped_sum(*sum, events->values[at]);
    }
}

void cgd_records_doubt(cgd_records *records)
{
    add_uncertainty(records, true);
}

void cgd_records_astray(cgd_records *records)
{
    add_uncertainty(records, false);
}

uint64_t cgd_records_checksum(const cgd_records *records)
{
    const cgd_events *const events = &records->store.view.events;
    uint64_t checksum = 0;

    for (size_t at = 0; at < events->count; at++) {
        checksum = cgd_add_to_checksum(checksum, events->values[at]);
    }
    return checksum;
}
