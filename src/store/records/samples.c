#include "store/records/samples.h"

#include "base/limit.h"
#include "base/mem.h"
#include "config.h"
#include "store/define.h"
#include "store/records/state.h"

#define SPARE_EVENTS "?1,?2,?3,?4,?5,?6,?7"
#define EVENT_LIST_SIZE 384U

static cgd_span events_met(const cgd_samples *samples)
{
    const cgd_span names = {samples->names, samples->length};

    return names;
}

static void refuse_more_events(cgd_fault *fault)
{
    cgd_fail(fault, CGD_TOO_BIG, "too many events; record fewer, or name some in --show");
}

/* Gives the name as the list has it; empty if it was there before, or is none. */
static cgd_span list_event(cgd_samples *samples, cgd_span name, cgd_fault *fault)
{
    const size_t start = samples->length + (samples->length > 0);
    cgd_span listed = {samples->names + start, 0};

    if (start + name.length >= EVENT_LIST_SIZE) {
        refuse_more_events(fault);
    } else if (name.length > 0 && cgd_column_of(events_met(samples), name) == CGD_NO_COLUMN) {
        samples->names[samples->length] = ' ';
        memcpy(samples->names + start, name.text, name.length);
        samples->length = start + name.length;
        samples->count++;
        listed.length = name.length;
    }
    return listed;
}

static void list_each(cgd_samples *samples, const char *names, cgd_fault *fault)
{
    for (cgd_span rest = cgd_span_of(names != NULL ? names : ""); rest.length > 0;) {
        const cgd_span name = cgd_eat_field(&rest, ',');

        if (!cgd_is(name, "all")) {
            (void)list_event(samples, name, fault);
        }
    }
}

static void list_expected(cgd_samples *samples, const cgd_options *options, cgd_fault *fault)
{
    list_each(samples, options->show, fault);
    list_each(samples, options->sort, fault);
    for (cgd_limit limit = {0}; CGD_WITH_LIMITS && cgd_next_limit(options, &limit);) {
        (void)list_event(samples, limit.event, fault);
    }
    for (size_t at = 0; CGD_WITH_CAUSES && at < options->defines.count; at++) {
        cgd_span sum = cgd_span_of(options->defines.items[at]);
        cgd_span name = cgd_eat_field(&sum, '=');

        for (uint64_t weight = 0; cgd_eat_term(&sum, &name, &weight);) {
            (void)list_event(samples, name, fault);
        }
    }
    list_each(samples, SPARE_EVENTS, fault);
}

void cgd_samples_open(cgd_samples *samples, cgd_records *records, cgd_span first_event)
{
    const cgd_events *const events = &records->store.view.events;
    cgd_document document = {.events = events->recorded};

    if (samples->names == NULL || samples->is_first) { /* the ledger keeps the first list */
        samples->names = cgd_records_take(records, EVENT_LIST_SIZE);
    }
    if (samples->names == NULL) {
        cgd_fail_memory(records->fault);
        return;
    }
    samples->is_first = !cgd_ledger_is_open(&records->store);
    if (samples->is_first) {
        (void)list_event(samples, first_event, records->fault);
        list_expected(samples, records->needs.options, records->fault);
        document.events = events_met(samples);
    }
    cgd_records_open(records, &document);
    samples->length = samples->count = 0;
    samples->has_spares =
        samples->is_first && cgd_events_find(events, cgd_span_of("?1")) < events->count;
    for (size_t at = 0; at < events->term_count; at++) {
        if (!cgd_counts_calls(&events->terms[at])) {
            events->terms[at].column = CGD_NO_COLUMN;
        }
    }
}

static bool is_spare(cgd_span name)
{
    return cgd_at(name, 0) == '?';
}

static void name_spare(const cgd_events *events, cgd_span name, cgd_fault *fault)
{
    cgd_event *event = events->kept;

    while (!is_spare(event->name)) {
        if (++event == events->kept + events->count) {
            refuse_more_events(fault);
            return;
        }
    }
    for (size_t at = 0; at < events->term_count; at++) {
        if (events->terms[at].source.text == event->name.text) {
            events->terms[at].source = name;
        }
    }
    event->name = name;
}

/* Gives a new event the next column. */
static void meet_event(cgd_samples *samples, cgd_records *records, cgd_span event)
{
    const cgd_events *const events = &records->store.view.events;
    const cgd_span name = list_event(samples, event, records->fault);

    if (samples->has_spares && cgd_events_find(events, event) == events->count) {
        name_spare(events, name, records->fault);
    }
    for (size_t at = 0; at < events->term_count; at++) {
        if (cgd_equal(events->terms[at].source, event)) {
            events->terms[at].column = (uint8_t)(samples->count - 1);
        }
    }
}

cgd_sample_event cgd_samples_event(cgd_samples *samples, cgd_records *records, cgd_span name)
{
    const cgd_events *const events = &records->store.view.events;
    cgd_sample_event event = {cgd_column_of(events_met(samples), name), false, false};

    if (event.column == CGD_NO_COLUMN) {
        event.column = samples->count;
        meet_event(samples, records, name);
    }
    for (size_t at = 0; at < events->term_count; at++) {
        if (events->terms[at].column == event.column) {
            event.is_kept = true;
            event.is_lead = event.is_lead || events->terms[at].event == events->lead;
        }
    }
    return event;
}

/* Sealing takes it out, and counts it among those that were asked for. */
static void drop_spare(cgd_events *events, cgd_term *term, size_t asked)
{
    term->optional = events->kept[term->event].absent = true;
    events->asked += term->event >= asked;
}

/* Binding the events that did come finds those that are missing, as for any list. */
void cgd_samples_close(const cgd_samples *samples, cgd_records *records)
{
    cgd_events *const events = &records->store.view.events;
    const size_t asked = events->asked;

    if (samples->is_first) {
        events->recorded = events_met(samples);
        events->columns = 0;
        for (size_t at = 0; at < events->term_count; at++) {
            if (is_spare(events->terms[at].source)) {
                drop_spare(events, &events->terms[at], asked);
            }
        }
    }
    if (cgd_events_bind(events, events_met(samples), records->fault)) {
        cgd_add_note(&records->store.view.notes, CGD_NOTE_EVENTS);
    }
}
