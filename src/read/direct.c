#include "read/direct.h"

#include "base/arith.h"
#include "base/mem.h"

static bool check_use(bool is_right, cgd_fault *fault)
{
    if (!is_right) {
        cgd_fail(fault, CGD_BAD_OPTION,
                 "a record lacks a name or its costs, or an event's name is not one word of its "
                 "own; see cgdelta.h");
    }
    return cgd_ok(fault);
}

static bool is_new_word(const char *const *events, size_t at)
{
    cgd_span rest = cgd_span_of(events[at] != NULL ? events[at] : "");
    const cgd_span name = rest;
    bool is_new = name.length > 0 && cgd_eat_word(&rest).length == name.length &&
                  cgd_past_last(name, '\n') == 0;

    while (is_new && at-- > 0) {
        is_new = !cgd_is(name, events[at]);
    }
    return is_new;
}

void cgd_direct_begin(cgd_records *records, const char *const *events, size_t event_count,
                      cgd_fault *fault)
{
    cgd_document document = {.events = {NULL, 0}};
    size_t size = 0;

    (void)check_use(events != NULL && event_count > 0, fault);
    for (size_t at = 0; at < event_count && cgd_ok(fault); at++) {
        size += check_use(is_new_word(events, at), fault) ? cgd_span_of(events[at]).length + 1 : 0;
    }
    char *const list = cgd_ok(fault) ? cgd_records_scratch(records, size) : NULL;

    if (list == NULL) {
        return;
    }
    for (size_t at = 0; at < event_count; at++) {
        const cgd_span name = cgd_span_of(events[at]);

        memcpy(list + document.events.length, name.text, name.length);
        document.events.length += name.length;
        list[document.events.length++] = ' ';
    }
    document.events.text = list;
    document.events.length--;
    cgd_records_open(records, &document);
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
    for (size_t column = 0; column < cgd_records_needs(records)->columns; column++) {
        cgd_records_figure(records, column, cgd_magnitude(costs[column]), costs[column] < 0);
    }
}

void cgd_direct_place(cgd_records *records, const char *file, const char *object)
{
    give_name(records, CGD_FILE, CGD_OWN, file);
    give_name(records, CGD_OBJECT, CGD_OWN, object);
}

void cgd_direct_cost(cgd_records *records, const char *function, const int64_t *costs,
                     cgd_fault *fault)
{
    if (check_use(function != NULL && costs != NULL, fault)) {
        give_name(records, CGD_FUNCTION, CGD_OWN, function);
        give_figures(records, costs);
        cgd_records_cost(records);
        (void)cgd_records_close(records); /* so that an overflow shows in this very call */
    }
}

void cgd_direct_call(cgd_records *records, const char *caller, const char *callee, uint64_t count,
                     const int64_t *costs, cgd_fault *fault)
{
    if (!check_use(caller != NULL && callee != NULL && costs != NULL, fault)) {
        return;
    }
    cgd_records_expect_calls(records);
    give_name(records, CGD_FUNCTION, CGD_OWN, caller);
    if (cgd_records_needs(records)->calls) {
        give_name(records, CGD_FUNCTION, CGD_CALLEE, callee);
        give_figures(records, costs);
        if (cgd_ok(fault)) {
            cgd_records_call(records, count);
        }
    }
}
