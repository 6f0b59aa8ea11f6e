/* Settles which events are kept, from the options and the first input's list. */
#include "base/arith.h"
#include "base/limit.h"
#include "base/mem.h"
#include "base/span.h"
#include "config.h"
#include "store/define.h"
#include "store/events.h"

/* KCachegrind's estimate of cycles, from Ir and as many of the others as were recorded. */
#define CYCLE_ESTIMATE "Ir+10*Bcm+10*Bim+10*I1mr+10*D1mr+10*D1mw+20*Ge+100*ILmr+100*DLmr+100*DLmw"

/* Gungraun's: L1 hits + 5 * last-level hits + 35 * RAM hits. Each access costs 1, a miss in L1
 * costs 4 more, and one in the last level 30 more again. */
#define ESTIMATED_CYCLES "Ir+Dr+Dw+4*I1mr+4*D1mr+4*D1mw+30*ILmr+30*DLmr+30*DLmw"

typedef struct {
    cgd_events *events;
    const cgd_options *options;
    const cgd_arena *arena;
    cgd_fault *fault;
} planner;

/* Arrays grow at the front of the arena, and are taken from it once they are complete. */
static bool has_room(const planner *plan, size_t size)
{
    if (size > cgd_arena_left(plan->arena)) {
        cgd_fail_memory(plan->fault);
    }
    return cgd_ok(plan->fault);
}

static size_t keep_event(const planner *plan, cgd_span name, bool optional)
{
    cgd_events *const events = plan->events;
    const size_t at = cgd_events_find(events, name);

    if (at < events->count) {
        events->kept[at].optional = events->kept[at].optional && optional;
    } else if (has_room(plan, (at + 1) * sizeof(cgd_event))) {
        memset(&events->kept[at], 0, sizeof(cgd_event));
        events->kept[at].name = name;
        events->kept[at].optional = optional;
        events->kept[at].place = (uint16_t)at;
        events->count++;
    }
    return at;
}

static void keep_recorded(const planner *plan, bool optional)
{
    for (cgd_span names = plan->events->recorded; names.length > 0;) {
        (void)keep_event(plan, cgd_eat_word(&names), optional);
    }
}

static void keep_shown(const planner *plan, cgd_span list)
{
    const cgd_list *const defines = &plan->options->defines;

    do {
        const cgd_span name = cgd_eat_field(&list, ',');

        if (!cgd_is(name, "all")) {
            (void)keep_event(plan, name, false);
            continue;
        }
        keep_recorded(plan, !plan->options->snapshot);
        for (size_t at = 0; CGD_WITH_CAUSES && at < defines->count; at++) {
            cgd_span define = cgd_span_of(defines->items[at]);

            (void)keep_event(plan, cgd_eat_field(&define, '='), false);
        }
    } while (list.length > 0);
}

static bool records_event(const cgd_events *events, const char *name)
{
    return cgd_column_of(events->recorded, cgd_span_of(name)) != CGD_NO_COLUMN;
}

/* An xtree of Valgrind's starts with the bytes that were left at exit, which say little. */
static cgd_span default_event(const cgd_events *events)
{
    cgd_span names = events->recorded;
    const cgd_span first = cgd_eat_word(&names);

    return CGD_WITH_VALGRIND && cgd_is(first, "curB") && records_event(events, "totB")
               ? cgd_span_of("totB")
               : first;
}

static void choose_events(const planner *plan)
{
    const cgd_options *const options = plan->options;

    if (options->show != NULL) {
        keep_shown(plan, cgd_span_of(options->show));
    } else {
        (void)keep_event(plan, default_event(plan->events), false);
        if (CGD_WITH_CAUSES && options->callers.count > 0) {
            (void)keep_event(plan, cgd_span_of("Calls"), true);
        }
    }
    if (options->sort != NULL) {
        plan->events->lead = keep_event(plan, cgd_span_of(options->sort), false);
    } else if (CGD_WITH_VALGRIND && options->show != NULL &&
               cgd_is(cgd_span_of(options->show), "all")) {
        plan->events->lead = cgd_events_find(plan->events, default_event(plan->events));
    }
    for (cgd_limit limit = {0}; CGD_WITH_LIMITS && cgd_next_limit(options, &limit);) {
        if (limit.event.length > 0) {
            (void)keep_event(plan, limit.event, false);
        }
    }
    plan->events->asked = plan->events->count;
    if (CGD_WITH_CI && options->snapshot) {
        keep_recorded(plan, false);
    }
}

static void add_term(const planner *plan, const cgd_term *term)
{
    cgd_events *const events = plan->events;

    if (CGD_WITH_CAUSES && events->term_count == CGD_MOST_TERMS) {
        cgd_fail(plan->fault, CGD_TOO_BIG,
                 "derived events have more than 1,000 terms; define fewer");
    }
    if (has_room(plan, (events->term_count + 1) * sizeof *term)) {
        events->terms[events->term_count++] = *term;
    }
}

/* Definitions are numbered from 1: the first input's own, then those of --define. */
static size_t inherited_count(const cgd_events *events)
{
    return CGD_WITH_CAUSES && events->inherited != NULL ? events->inherited->number : 0;
}

/* The number of the last definition of this name among the first `count`, or 0. An input's own
 * never stands for an event that it records. */
static size_t find_define(const planner *plan, cgd_span name, size_t count, cgd_span *sum)
{
    const cgd_events *const events = plan->events;
    const size_t inherited = inherited_count(events);

    for (; count > inherited; count--) {
        *sum = cgd_span_of(plan->options->defines.items[count - inherited - 1]);
        if (cgd_equal(cgd_eat_field(sum, '='), name)) {
            return count;
        }
    }
    for (cgd_inherited *own = events->inherited; own != NULL; own = own->earlier) {
        *sum = cgd_inherited_text(own);
        if (own->number <= count && cgd_equal(cgd_eat_field(sum, '='), name) &&
            cgd_column_of(events->recorded, name) == CGD_NO_COLUMN) {
            own->is_used = true;
            return own->number;
        }
    }
    return 0;
}

/* Empty unless the term names a built-in sum. Gives one that counts calls its column. */
static cgd_span built_in_sum(const planner *plan, cgd_term *term)
{
    cgd_events *const events = plan->events;
    const bool is_allocs = cgd_is(term->source, "Allocs");

    if (cgd_column_of(events->recorded, term->source) != CGD_NO_COLUMN) {
        return cgd_span_of("");
    }
    if (is_allocs && records_event(events, "curBk")) { /* an xtree, whose calls have no counts */
        return cgd_span_of("totBk");
    }
    if (is_allocs && plan->options->inclusive) {
        cgd_fail(plan->fault, CGD_UNSUPPORTED,
                 "a call does not say how many allocations lie under it; drop --inclusive");
    }
    if (is_allocs || cgd_is(term->source, "Calls")) {
        cgd_event *const event = &events->kept[term->event];

        term->column = is_allocs ? CGD_ALLOCS_COLUMN : CGD_CALLS_COLUMN;
        event->derived = event->counts_calls = events->counts_calls = true;
    }
    return cgd_span_of(cgd_is(term->source, "CEst")              ? CYCLE_ESTIMATE
                       : cgd_is(term->source, "EstimatedCycles") ? ESTIMATED_CYCLES
                                                                 : "");
}

/* Replaces a term that names a derived event with that event's terms, at the end of the list. A
 * define sees only those before it, so none can lead back to itself. */
static bool expand_term(const planner *plan, size_t at)
{
    cgd_events *const events = plan->events;
    cgd_term term = events->terms[at];
    const uint64_t outer_weight = (uint64_t)term.weight;
    cgd_span sum;
    const size_t define = find_define(plan, term.source, term.defines_seen, &sum);
    const bool is_estimate = define == 0 && cgd_is(term.source, "CEst");

    if (define == 0) {
        sum = built_in_sum(plan, &events->terms[at]);
        if (sum.length == 0) {
            return false;
        }
    }
    events->kept[term.event].derived = true;
    events->terms[at] = events->terms[--events->term_count];
    term.defines_seen = (uint16_t)(define > 0 ? define - 1 : 0);
    for (uint64_t weight = 0; cgd_eat_term(&sum, &term.source, &weight);
         term.optional = is_estimate) {
        weight = cgd_scale(weight, outer_weight, 1);
        term.weight = weight > INT64_MAX ? INT64_MAX : (int64_t)weight;
        add_term(plan, &term);
    }
    return true;
}

void cgd_plan_events(cgd_events *events, const cgd_options *options, cgd_arena *arena,
                     cgd_fault *fault)
{
    const planner plan = {events, options, arena, fault};

    events->kept = cgd_arena_take(arena, 0);
    choose_events(&plan);
    (void)cgd_arena_take(arena, events->count * sizeof(cgd_event));
    events->values = cgd_take(arena, events->count * sizeof(int64_t), fault);

    events->terms = cgd_arena_take(arena, 0);
    for (size_t at = 0; at < events->count; at++) {
        const cgd_term term = {.weight = 1,
                               .source = events->kept[at].name,
                               .event = (uint16_t)at,
                               .defines_seen =
                                   (uint16_t)(inherited_count(events) + options->defines.count)};

        add_term(&plan, &term);
    }
    for (size_t at = 0; CGD_WITH_CAUSES && at < events->term_count && cgd_ok(fault);) {
        at += !expand_term(&plan, at);
    }
    (void)cgd_arena_take(arena, events->term_count * sizeof(cgd_term));
}
