#include "table/plan.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "failure.h"
#include "options/limit.h"
#include "state.h"

/* KCachegrind's estimate of cycles. Older files call the last level "2". */
#define CYCLE_ESTIMATE                                                                             \
    "Ir+10*Bcm+10*Bim+10*I1mr+10*D1mr+10*D1mw+20*Ge+100*ILmr+100*DLmr+100*DLmw+"                   \
    "100*I2mr+100*D2mr+100*D2mw"

/* Arrays grow at the front of the arena, and are taken from it once they are complete. */
static bool has_room(cgd *d, size_t size)
{
    if (size > cgd_arena_left(&d->arena)) {
        cgd_fail_memory(d);
    }
    return cgd_ok(d);
}

static size_t keep(cgd *d, cgd_span name, bool optional)
{
    cgd_events *const events = &d->events;
    const size_t at = cgd_events_find(events, name);

    if (at < events->count) {
        events->kept[at].optional = events->kept[at].optional && optional;
    } else if (has_room(d, (at + 1) * sizeof(cgd_event))) {
        memset(&events->kept[at], 0, sizeof(cgd_event));
        events->kept[at].name = name;
        events->kept[at].optional = optional;
        events->kept[at].place = (uint16_t)at;
        events->count++;
    }
    return at;
}

static void keep_recorded(cgd *d, bool optional)
{
    for (cgd_span names = d->events.recorded; names.length > 0;) {
        (void)keep(d, cgd_eat_word(&names), optional);
    }
}

static void keep_shown(cgd *d, cgd_span list)
{
    const cgd_list *const defines = &d->options->defines;

    do {
        const cgd_span name = cgd_eat_field(&list, ',');

        if (!cgd_is(name, "all")) {
            (void)keep(d, name, false);
            continue;
        }
        keep_recorded(d, !d->options->snapshot);
        for (size_t at = 0; CGD_WITH_QUERIES && at < defines->count; at++) {
            cgd_span define = cgd_span_of(defines->items[at]);

            (void)keep(d, cgd_eat_field(&define, '='), false);
        }
    } while (list.length > 0);
}

static void choose_events(cgd *d)
{
    const cgd_options *const options = d->options;
    cgd_span names = d->events.recorded;
    cgd_limit limit = {0};

    if (options->show != NULL) {
        keep_shown(d, cgd_span_of(options->show));
    } else {
        (void)keep(d, cgd_eat_word(&names), false);
        if (CGD_WITH_QUERIES && options->callers != NULL) {
            (void)keep(d, cgd_span_of("Calls"), false);
        }
    }
    if (options->sort != NULL) {
        d->events.lead = keep(d, cgd_span_of(options->sort), false);
    }
    while (CGD_WITH_CI && cgd_next_limit(options, &limit)) {
        if (limit.event.length > 0) {
            (void)keep(d, limit.event, false);
        }
    }
    d->events.asked = d->events.count;
    if (CGD_WITH_CI && options->snapshot) {
        keep_recorded(d, false);
    }
}

static void add_term(cgd *d, const cgd_term *term)
{
    cgd_events *const events = &d->events;

    if (events->term_count == CGD_MOST_TERMS) {
        cgd_fail(d, CGD_TOO_BIG, "derived events have more than 1,000 terms; define fewer");
    }
    if (has_room(d, (events->term_count + 1) * sizeof *term)) {
        events->terms[events->term_count++] = *term;
    }
}

/* One term of a sum: EVENT, 10*EVENT or EVENT*10. */
static bool eat_term(cgd_span *sum, cgd_span *event, uint64_t *weight)
{
    cgd_span second = cgd_eat_field(sum, '+');
    cgd_span first = cgd_eat_field(&second, '*');
    const bool weight_leads = cgd_is_digit(cgd_at(first, 0));
    cgd_span *const number = weight_leads ? &first : &second;

    second = cgd_trim(second);
    *event = weight_leads ? second : first;
    *weight = 1;
    return event->length > 0 && !cgd_contains(*event, "*") &&
           (number->length == 0 ||
            (cgd_eat_number(number, weight) == CGD_NUMBER && number->length == 0));
}

/* The place of the last --define of this name among the first `count`, from 1; or 0. */
static size_t find_define(const cgd *d, cgd_span name, size_t count, cgd_span *sum)
{
    for (; count > 0; count--) {
        *sum = cgd_span_of(d->options->defines.items[count - 1]);
        if (cgd_equal(cgd_eat_field(sum, '='), name)) {
            break;
        }
    }
    return count;
}

/* Replaces a term that names a derived event with that event's terms, at the end of the list.
 * While this runs, a term's `column` is the number of defines that it may use. A define sees only
 * those before it, so none can lead back to itself. */
static bool expand(cgd *d, size_t at)
{
    cgd_events *const events = &d->events;
    cgd_term term = events->terms[at];
    const uint64_t outer_weight = (uint64_t)term.weight;
    cgd_span sum;
    const size_t define = find_define(d, term.source, term.column, &sum);

    if (define == 0) {
        if (cgd_column_of(events->recorded, term.source) != CGD_NO_COLUMN) {
            return false;
        }
        if (cgd_is(term.source, "Calls")) {
            events->terms[at].column = CGD_CALLS_COLUMN;
            events->kept[term.event].derived = events->counts_calls = true;
        }
        if (!cgd_is(term.source, "CEst")) {
            return false;
        }
        sum = cgd_span_of(CYCLE_ESTIMATE);
    }
    events->kept[term.event].derived = true;
    events->terms[at] = events->terms[--events->term_count];
    term.column = (uint8_t)(define > 0 ? define - 1 : 0);
    for (uint64_t weight = 0; eat_term(&sum, &term.source, &weight); term.optional = define == 0) {
        weight = cgd_scale(weight, outer_weight, 1);
        term.weight = weight > INT64_MAX ? INT64_MAX : (int64_t)weight;
        add_term(d, &term);
    }
    return true;
}

void cgd_check_defines(cgd *d)
{
    if (d->options->defines.count > CGD_MOST_COLUMNS) {
        cgd_fail(d, CGD_TOO_BIG, "more than 250 derived events; define fewer");
    }
    for (size_t at = 0; at < d->options->defines.count; at++) {
        const cgd_span define = cgd_trim(cgd_span_of(d->options->defines.items[at]));
        cgd_span sum = define;
        cgd_span event = cgd_eat_field(&sum, '=');
        uint64_t weight = 0;
        bool valid = event.length > 0 && !cgd_ends(define, "+") && !cgd_ends(define, "*");

        do {
            valid = eat_term(&sum, &event, &weight) && valid;
        } while (sum.length > 0);
        if (!valid) {
            cgd_fail_with(d, CGD_BAD_OPTION, "bad --define '%'; write it as Cost=Ir+10*Bcm",
                          &define);
        }
    }
}

void cgd_plan_events(cgd *d, cgd_span recorded)
{
    cgd_events *const events = &d->events;
    char *const copy = cgd_take(d, recorded.length);

    if (copy == NULL) {
        return;
    }
    events->recorded.text = memcpy(copy, recorded.text, recorded.length);
    events->recorded.length = recorded.length;

    events->kept = cgd_take(d, 0);
    choose_events(d);
    (void)cgd_take(d, events->count * sizeof(cgd_event));

    events->terms = cgd_take(d, 0);
    for (size_t at = 0; at < events->count; at++) {
        const cgd_term term = {events->kept[at].name, 1, (uint16_t)at,
                               (uint8_t)d->options->defines.count, false};

        add_term(d, &term);
    }
    for (size_t at = 0; CGD_WITH_QUERIES && at < events->term_count && cgd_ok(d);) {
        at += !expand(d, at);
    }
    (void)cgd_take(d, events->term_count * sizeof(cgd_term));

    if (cgd_ok(d)) {
        cgd_ladder_init(d);
    }
}
