#include "read/direct.h"

#include "base/arith.h"
#include "config.h"

static bool check_use(bool is_right, cgd_fault *fault)
{
    if (!is_right) {
        cgd_fail(fault, CGD_BAD_OPTION,
                 "a name or costs are NULL, or events are not distinct words; see cgdelta.h");
    }
    return is_right && cgd_ok(fault);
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

void cgd_direct_begin(cgd_records *records, const char *const *events, size_t event_count,
                      cgd_fault *fault)
{
    size_t size = 0;
    size_t at = 0;

    for (size_t length = 0;
         events != NULL && at < event_count && (length = event_length(events, at)) > 0; at++) {
        size += length + 1;
    }
    char *next =
        check_use(at > 0 && at == event_count, fault) ? cgd_records_scratch(records, size) : NULL;
    const cgd_document document = {.events = {next, size - 1}};

    if (next == NULL) {
        return;
    }
    for (at = 0; at < event_count; at++) {
        for (const char *name = events[at]; *name != '\0'; name++) {
            *next++ = *name;
        }
        *next++ = ' ';
    }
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
    const size_t columns = cgd_records_needs(records)->columns;

    cgd_records_clear(records);
    for (size_t column = 0; column < columns; column++) {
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
    if ((CGD_WITH_CAUSES || CGD_WITH_VALGRIND) && cgd_records_needs(records)->calls) {
        give_name(records, CGD_FUNCTION, CGD_CALLEE, callee);
        give_figures(records, costs);
        if (cgd_ok(fault)) {
            cgd_records_call(records, count);
        }
    }
}
