/* The record API: what it gives, and how it takes misuse. */
#include "support/drive.h"

static const char *const one_event[] = {"Ir"};
static const int64_t ten[] = {10};
static const int64_t twenty[] = {20};

static cgd *start(const cgd_options *options)
{
    static uint64_t block[8192];

    return cgd_init(block, sizeof block, options);
}

static cgd *start_base(const cgd_options *options)
{
    cgd *const d = start(options);

    CHECK(cgd_begin_records(d, CGD_BASE, one_event, 1) == CGD_OK);
    return d;
}

static void turn_to_candidate(cgd *d)
{
    (void)cgd_end(d);
    (void)cgd_begin_records(d, CGD_CAND, one_event, 1);
}

static const char *rows_at_end(cgd *d)
{
    (void)cgd_end(d);
    (void)cgd_finish(d);
    return list_rows(d);
}

/* Every later call gives the same status, and leaves the message alone. */
static int is_kept(cgd *d, cgd_status given, cgd_status status)
{
    static text message;

    text_set(&message, cgd_failure(d)->message);
    return given == status && message.length > 0 && cgd_add_cost(d, "f", ten) == status &&
           cgd_add_call(d, "f", "g", 1, ten) == status && cgd_set_place(d, "a", "b") == status &&
           cgd_push(d, "x", 1) == status && cgd_end(d) == status &&
           cgd_begin_records(d, CGD_CAND, one_event, 1) == status &&
           cgd_begin(d, CGD_CAND) == status && cgd_finish(d) == status &&
           !cgd_can_write(d, CGD_FORMAT_TEXT) &&
           strcmp(cgd_failure(d)->message, message.bytes) == 0;
}

#define CHECK_MISUSE(d, call) CHECK(is_kept((d), (call), CGD_BAD_OPTION))

static void costs_add_up_and_calls_add_nothing(void)
{
    cgd *const d = start_base(NULL);
    cgd_figures total;

    (void)cgd_add_cost(d, "f", ten);
    (void)cgd_add_cost(d, " f\t", ten);
    (void)cgd_add_call(d, "f", "g", CGD_COUNT_UNKNOWN, twenty);
    (void)cgd_end(d);
    (void)cgd_begin_records(d, CGD_BASE, one_event, 1);
    (void)cgd_add_cost(d, "f", ten);
    turn_to_candidate(d);
    (void)cgd_add_cost(d, "f", twenty);
    CHECK_TEXT(rows_at_end(d), "f changed 30 20");
    cgd_total(d, 0, &total);
    CHECK(total.delta == -10 && cgd_result(d)->significant);
}

static void names_are_copied(void)
{
    const cgd_options options = {.by = CGD_BY_FILE_FUNCTION};
    char event[] = "ticks";
    char file[] = "a.c";
    char function[] = "f";
    const char *const events[] = {event};
    cgd *const d = start(&options);

    for (cgd_side side = CGD_BASE; side <= CGD_CAND; side++) {
        event[0] = 't';
        (void)cgd_begin_records(d, side, events, 1);
        event[0] = '#';
        file[0] = 'a';
        (void)cgd_set_place(d, file, NULL);
        file[0] = '#';
        function[0] = 'f';
        (void)cgd_add_cost(d, function, side == CGD_BASE ? ten : twenty);
        function[0] = '#';
        (void)cgd_end(d);
    }
    CHECK(cgd_finish(d) == CGD_OK && span_is(cgd_event_name(d, 0), "ticks"));
    CHECK_TEXT(list_rows(d), "a.c:f changed 10 20");
}

static void events_are_matched_by_name(void)
{
    static const char *const events[2][2] = {{"a", "b"}, {"b", "a"}};
    static const int64_t costs[] = {1, 5};
    cgd *const d = start(NULL);

    (void)cgd_begin_records(d, CGD_BASE, events[0], 2);
    (void)cgd_add_cost(d, "f", costs);
    (void)cgd_end(d);
    (void)cgd_begin_records(d, CGD_CAND, events[1], 2);
    (void)cgd_add_cost(d, "f", costs);
    CHECK_TEXT(rows_at_end(d), "f changed 1 5");
}

static void bad_events_are_refused(void)
{
    static const char *const lists[][2] = {{"a", NULL}, {NULL, "a"},  {"a", ""},  {"a", "b c"},
                                           {"a", "a"},  {"a", "b\n"}, {" a", "b"}};
    static char names[251][4];
    const char *many[251];
    cgd *d = NULL;

    for (size_t at = 0; at < sizeof lists / sizeof lists[0]; at++) {
        d = start(NULL);
        CHECK_MISUSE(d, cgd_begin_records(d, CGD_BASE, lists[at], 2));
    }
    d = start(NULL);
    CHECK_MISUSE(d, cgd_begin_records(d, CGD_BASE, NULL, 1));
    d = start(NULL);
    CHECK_MISUSE(d, cgd_begin_records(d, CGD_BASE, one_event, 0));
    for (int at = 0; at < 251; at++) {
        (void)snprintf(names[at], sizeof names[at], "%d", at);
        many[at] = names[at];
    }
    d = start(NULL);
    CHECK(is_kept(d, cgd_begin_records(d, CGD_BASE, many, 251), CGD_TOO_BIG));
    d = start_base(NULL);
    (void)cgd_add_cost(d, "f", ten);
    (void)cgd_end(d);
    CHECK(is_kept(d, cgd_begin_records(d, CGD_CAND, many, 2), CGD_MISMATCH));
}

static void an_event_name_may_not_fit(void)
{
    static char name[100000];
    const char *const events[] = {name};
    cgd *const d = start(NULL);

    memset(name, 'e', sizeof name - 1);
    CHECK(is_kept(d, cgd_begin_records(d, CGD_BASE, events, 1), CGD_TOO_BIG));
}

static void missing_arguments_are_refused(void)
{
    cgd *d = start_base(NULL);

    CHECK_MISUSE(d, cgd_add_cost(d, NULL, ten));
    d = start_base(NULL);
    CHECK_MISUSE(d, cgd_add_cost(d, "f", NULL));
    d = start_base(NULL);
    CHECK_MISUSE(d, cgd_add_call(d, NULL, "g", 1, ten));
    d = start_base(NULL);
    CHECK_MISUSE(d, cgd_add_call(d, "f", NULL, 1, ten));
    d = start_base(NULL);
    CHECK_MISUSE(d, cgd_add_call(d, "f", "g", 1, NULL));
}

static void calls_out_of_order_are_refused(void)
{
    cgd *d = start(NULL);

    CHECK_MISUSE(d, cgd_add_cost(d, "f", ten));
    d = start(NULL);
    CHECK_MISUSE(d, cgd_add_call(d, "f", "g", 1, ten));
    d = start(NULL);
    CHECK_MISUSE(d, cgd_set_place(d, "a.c", NULL));
    d = start(NULL);
    CHECK_MISUSE(d, cgd_begin_records(d, CGD_BOTH, one_event, 1));
    d = start(NULL);
    (void)cgd_begin(d, CGD_BASE);
    CHECK_MISUSE(d, cgd_add_cost(d, "f", ten));
    d = start_base(NULL);
    CHECK_MISUSE(d, cgd_push(d, "x", 1));
    d = start_base(NULL);
    CHECK_MISUSE(d, cgd_begin_records(d, CGD_CAND, one_event, 1));
    d = start_base(NULL);
    CHECK_MISUSE(d, cgd_finish(d));
    d = start_base(NULL);
    (void)cgd_add_cost(d, "f", ten);
    turn_to_candidate(d);
    (void)cgd_add_cost(d, "f", twenty);
    CHECK_TEXT(rows_at_end(d), "f changed 10 20");
    CHECK_MISUSE(d, cgd_begin_records(d, CGD_CAND, one_event, 1));
}

static void one_side_is_not_enough(void)
{
    cgd *const d = start_base(NULL);

    (void)cgd_add_cost(d, "f", ten);
    (void)cgd_end(d);
    CHECK(is_kept(d, cgd_finish(d), CGD_MISMATCH));
}

static void overflow_shows_in_its_own_call(void)
{
    static const int64_t most[] = {INT64_MAX};
    static const int64_t least[] = {INT64_MIN};
    cgd *d = start_base(NULL);

    CHECK(cgd_add_cost(d, "f", most) == CGD_OK);
    CHECK(is_kept(d, cgd_add_cost(d, "g", most), CGD_DAMAGED));
    d = start_base(NULL);
    CHECK(is_kept(d, cgd_add_cost(d, "f", least), CGD_DAMAGED));
}

int main(void)
{
    RUN(costs_add_up_and_calls_add_nothing);
    RUN(names_are_copied);
    RUN(events_are_matched_by_name);
    RUN(bad_events_are_refused);
    RUN(an_event_name_may_not_fit);
    RUN(missing_arguments_are_refused);
    RUN(calls_out_of_order_are_refused);
    RUN(one_side_is_not_enough);
    RUN(overflow_shows_in_its_own_call);
    return check_done("records");
}
