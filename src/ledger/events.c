#include "ledger/events.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "config.h"

size_t cgd_events_find(const cgd_events *events, cgd_span name)
{
    size_t at = 0;

    while (at < events->count && !cgd_equal(events->kept[at].name, name)) {
        at++;
    }
    return at;
}

uint8_t cgd_column_of(cgd_span names, cgd_span name)
{
    for (uint8_t column = 0; names.length > 0; column++) {
        if (cgd_equal(cgd_eat_word(&names), name)) {
            return column;
        }
    }
    return CGD_NO_COLUMN;
}

/* Counts the list's names. Gives how many of them the first input has too. */
static size_t count_columns(cgd_events *events, cgd_span names)
{
    size_t shared = 0;

    for (events->columns = 0; names.length > 0; events->columns++) {
        shared += cgd_column_of(events->recorded, cgd_eat_word(&names)) != CGD_NO_COLUMN;
    }
    return shared;
}

static void bind_term(cgd_events *events, cgd_term *term, cgd_span names, cgd_fault *fault)
{
    cgd_event *const event = &events->kept[term->event];
    const cgd_span subjects[] = {term->source, names};

    term->column = cgd_column_of(names, term->source);
    if (term->column != CGD_NO_COLUMN || term->optional) {
        return;
    }
    if (event->optional) {
        event->absent = true;
    } else {
        cgd_fail_with(fault, CGD_MISMATCH, "no event '%' here; use --show with one of: $",
                      subjects);
    }
}

bool cgd_events_bind(cgd_events *events, cgd_span names, cgd_fault *fault)
{
    const size_t earlier_columns = events->columns;
    const size_t shared = count_columns(events, names);

    if (shared == 0) {
        const cgd_span subjects[] = {events->recorded, names};

        cgd_fail_with(fault, CGD_MISMATCH,
                      "no events in common (% against %); profile both sides the same way",
                      subjects);
    }
    for (size_t at = 0; at < events->term_count; at++) {
        if (!CGD_WITH_QUERIES || events->terms[at].column != CGD_CALLS_COLUMN) {
            bind_term(events, &events->terms[at], names, fault);
        }
    }
    return earlier_columns != 0 && (shared != events->columns || shared != earlier_columns);
}

void cgd_events_clear(cgd_events *events)
{
    for (size_t at = 0; at < events->count; at++) {
        events->kept[at].value = 0;
    }
}

bool cgd_events_add(cgd_events *events, size_t column, uint64_t magnitude, bool negative)
{
    bool fits = magnitude <= INT64_MAX;

    for (size_t at = 0; fits && at < events->term_count; at++) {
        const cgd_term *const term = &events->terms[at];

        if (term->column == column) {
            const uint64_t weight = CGD_WITH_QUERIES ? (uint64_t)term->weight : 1;
            const uint64_t cost = (magnitude | weight) >> 32 == 0 || weight == 1
                                      ? magnitude * weight
                                      : cgd_scale(magnitude, weight, 1);

            fits = cost <= INT64_MAX && cgd_add(&events->kept[term->event].value,
                                                negative ? -(int64_t)cost : (int64_t)cost);
        }
    }
    return fits;
}
