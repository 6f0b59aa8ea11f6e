#include "store/events.h"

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

bool cgd_events_use(const cgd_events *events, size_t column)
{
    size_t at = 0;

    while (at < events->term_count && events->terms[at].column != column) {
        at++;
    }
    return at < events->term_count;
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

static void fail_over_events(cgd_fault *fault, const char *message, cgd_span first, cgd_span second)
{
    const cgd_span subjects[] = {first, second};

    cgd_fail_with(fault, CGD_MISMATCH, message, subjects);
}

/* Older files call the last level of the cache "2": I2mr for ILmr. */
static uint8_t column_in_any_age(cgd_span names, cgd_span name)
{
    const char older[] = {name.text[0], '2', cgd_at(name, 2), cgd_at(name, 3), '\0'};
    const uint8_t column = cgd_column_of(names, name);

    return column == CGD_NO_COLUMN && name.text[1] == 'L' ? cgd_column_of(names, cgd_span_of(older))
                                                          : column;
}

static void bind_optional_term(const cgd_events *events, cgd_term *term, cgd_span names,
                               cgd_fault *fault)
{
    term->column = column_in_any_age(names, term->source);
    if ((term->column == CGD_NO_COLUMN) !=
        (column_in_any_age(events->recorded, term->source) == CGD_NO_COLUMN)) {
        fail_over_events(fault,
                         "% would count % in one input and not in another; profile both sides the "
                         "same way",
                         events->kept[term->event].name, term->source);
    }
}

static void bind_term(cgd_events *events, cgd_term *term, cgd_span names, cgd_fault *fault)
{
    cgd_event *const event = &events->kept[term->event];
    const bool is_derived = CGD_WITH_CAUSES && event->derived;

    term->column = cgd_column_of(names, term->source);
    if (term->column != CGD_NO_COLUMN) {
        return;
    }
    if (event->optional) {
        event->absent = true;
        return;
    }
    /* An event's name may hold '/' or '-', so a sum with one shows as a name that no event has. */
    fail_over_events(
        fault,
        is_derived
            ? "no event '%' here; record it, or define a sum with only + and whole weights of: $"
            : "no event '%' here; use --show with one of: $",
        term->source, names);
}

bool cgd_events_bind(cgd_events *events, cgd_span names, cgd_fault *fault)
{
    const size_t earlier_columns = events->columns;
    const size_t shared = count_columns(events, names);

    if (shared == 0) {
        fail_over_events(fault,
                         "no events in common (% against %); profile both sides the same way",
                         events->recorded, names);
    }
    for (size_t at = 0; at < events->term_count; at++) {
        cgd_term *const term = &events->terms[at];

        if (CGD_WITH_CAUSES && term->optional) {
            bind_optional_term(events, term, names, fault);
        } else if (!cgd_counts_calls(term)) {
            bind_term(events, term, names, fault);
        }
    }
    return earlier_columns != 0 && (shared != events->columns || shared != earlier_columns);
}
