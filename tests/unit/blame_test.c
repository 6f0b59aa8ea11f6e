/* The rule of analyse/blame.h, case by case. */
#include "support/drive.h"

static const cgd_options with_causes = {.causes = true};
static text base, cand, out;

/* `main` calls `f`, which calls `leaf`. */
static const text *chain(text *to, const char *leaf, long long calls, long long cost)
{
    text_add(text_set(to, "events: Ir\nfn=main\n1 7\n"), "cfn=f\ncalls=1 1\n1 %lld\nfn=f\n1 9\n",
             cost + 9);
    text_add(to, "cfn=%s\ncalls=%lld 1\n1 %lld\nfn=%s\n1 %lld\n", leaf, calls, cost, leaf, cost);
    return to;
}

static const char *list_causes(cgd *d)
{
    cgd_cause cause;
    cgd_share share;

    text_set(&out, "");
    for (size_t at = 0; succeeded(d) && cgd_cause_at(d, at, &cause); at++) {
        cgd_cause_share(d, &cause, cgd_result(d)->lead_event, &share);
        text_add(&out, "%s%.*s %+lld", at > 0 ? "; " : "", (int)cause.row.name.length,
                 cause.row.name.text, (long long)share.delta);
    }
    return out.bytes;
}

/* Against 100 calls for 1,000. */
static cgd *after(const char *leaf, long long calls, long long cost)
{
    return compare(&with_causes, ROOMY, chain(&base, "g", 100, 1000),
                   chain(&cand, leaf, calls, cost), 0);
}

static void the_count_decides_what_moves(void)
{
    CHECK_TEXT(list_causes(after("g", 100, 1500)), "g +500");
    CHECK_TEXT(list_causes(after("g", 125, 1500)), "f +500");
    CHECK_TEXT(list_causes(after("g", 75, 600)), "f -400");
    CHECK_TEXT(list_causes(after("g", 124, 1500)), "g +260; f +240");
    CHECK_TEXT(list_causes(after("g", 90, 700)), "g -200; f -100");
    CHECK_TEXT(list_causes(after("g", 120, 1050)), "f +50");
    CHECK_TEXT(list_causes(after("g", 110, 900)), "g -100");
    CHECK_TEXT(list_causes(after("g", 200, 900)), "g -100");
    CHECK_TEXT(list_causes(after("g", 50, 1900)), "g +900");
    CHECK_TEXT(list_causes(after("g", 100 + (1LL << 32), 1500)), "f +500");
}

static void a_renamed_function_keeps_its_own_change(void)
{
    chain(&base, "f::{lambda()#1}::operator()()", 100, 1000);
    chain(&cand, "f::{lambda()#2}::operator()()", 100, 1100);
    CHECK_TEXT(list_causes(compare(&with_causes, ROOMY, &base, &cand, 0)),
               "f::{lambda()#2}::operator()() +100");
}

static void the_library_has_no_causes_until_asked(void)
{
    cgd *const d = compare(NULL, ROOMY, chain(&base, "g", 1, 5), chain(&cand, "g", 2, 10), 0);

    CHECK(succeeded(d) && !cgd_result(d)->has_causes);
    CHECK_TEXT(list_causes(d), "");
}

static void an_event_that_one_side_lacks_leaves_the_others_in_place(void)
{
    const cgd_options options = {.causes = true, .show = "all"};

    text_set(&base, "events: Dr Ir\nfn=f\n1 0 9\ncfn=g\ncalls=100 1\n1 77 1000\nfn=g\n1 77 1000\n");
    text_set(&cand, "events: Ir\nfn=f\n1 9\ncfn=g\ncalls=200 1\n1 2000\nfn=g\n1 2000\n");
    CHECK_TEXT(list_causes(compare(&options, ROOMY, &base, &cand, 0)), "f +1000");
}

/* 60 functions that all call one another for next to nothing, and one call that matters. */
static const text *crowd(text *to, int calls)
{
    chain(to, "g", calls, 100000LL * calls);
    for (int caller = 0; caller < 60; caller++) {
        text_add(to, "fn=c%d\n1 60\n", caller);
        for (int callee = 0; callee < 60; callee++) {
            text_add(to, "cfn=c%d\ncalls=1 1\n1 %d\n", callee, 1 + callee);
        }
    }
    return to;
}

static void the_costliest_calls_are_kept(void)
{
    cgd *d = compare(&with_causes, 32 << 10, crowd(&base, 1), crowd(&cand, 2), 0);
    cgd_cause cause;
    cgd_share share;

    CHECK_TEXT(list_causes(d), "f +100000");
    CHECK(has_note(d, "not all calls fit") && cgd_result(d)->exact && !cgd_result(d)->memory_full);
    CHECK(cgd_cause_at(d, 0, &cause) && cause.calls[CGD_CAND] == CGD_COUNT_UNKNOWN);
    cgd_cause_share(d, &cause, 0, &share);
    CHECK(share.slack[CGD_BASE] == 100000 && share.slack[CGD_CAND] == 0);
    CHECK(strstr(render(d, CGD_FORMAT_JSON, &out)->bytes,
                 "\"slack\": {\"base\": {\"Ir\": 100000}, \"cand\": {\"Ir\": 0}}, "
                 "\"calls\": {\"base\": null") != NULL);
    d = compare(&with_causes, ROOMY, &base, &cand, 0);
    CHECK(cgd_result(d)->note_count == 0);
}

static void a_call_takes_32_bytes_on_each_side(void)
{
    const size_t with =
        cgd_result(compare(&with_causes, ROOMY, crowd(&base, 1), &base, 0))->memory_used;
    const size_t without = cgd_result(compare(NULL, ROOMY, &base, &base, 0))->memory_used;

    CHECK(with > without && with - without <= 2 * 32 * (60 * 60 + 2) + 128 * 63);
}

/* `helper` calls `leaf`, and is called by `a` and by `b`, which cost as given. */
static const char *path_of_leaf(int under_a, int under_b, int leaf)
{
    cgd_cause cause;
    cgd_row frame;

    for (int side = CGD_BASE; side <= CGD_CAND; side++) {
        text_add(text_set(side == CGD_BASE ? &base : &cand, "events: Ir\n"),
                 "fn=main\ncfn=a\ncalls=1 1\n1 %d\ncfn=b\ncalls=1 1\n1 %d\n"
                 "fn=a\ncfn=helper\ncalls=1 1\n1 %d\nfn=b\ncfn=helper\ncalls=1 1\n1 %d\n"
                 "fn=helper\n1 %d\ncfn=leaf\ncalls=1 1\n1 %d\nfn=leaf\n1 %d\n",
                 under_a + side, under_b, under_a + side, under_b, under_a + under_b - leaf,
                 leaf + side, leaf + side);
    }
    cgd *const d = compare(&with_causes, ROOMY, &base, &cand, 0);

    text_set(&out, "");
    for (size_t at = 0; cgd_cause_at(d, 0, &cause) && cgd_path_at(d, &cause, at, &frame); at++) {
        text_add(&out, "<%.*s", (int)frame.name.length, frame.name.text);
    }
    return out.bytes;
}

static void a_path_ends_where_the_calls_stop_proving_it(void)
{
    CHECK_TEXT(path_of_leaf(500, 100, 100), "<helper<a<main");
    CHECK_TEXT(path_of_leaf(500, 100, 99), "<helper");
}

static const char *inclusive_rows(cgd_by by, const char *profile)
{
    const cgd_options options = {.inclusive = true, .all = true, .by = by};

    return list_rows(compare(&options, ROOMY, text_set(&base, profile), &base, 0));
}

static void a_function_that_is_called_once_is_not_under_itself(void)
{
    CHECK_TEXT(inclusive_rows(CGD_BY_FUNCTION,
                              "events: Ir\nfn=top\ncfn=a\ncalls=1 1\n1 111\n"
                              "fn=a\n1 1\ncfn=b\ncalls=1 1\n1 110\n"
                              "fn=b\n1 10\ncfn=a\ncalls=1 1\n1 100\nfn=a\n1 100\n"),
               "a unchanged 111 111; b unchanged 110 110; top unchanged 111 111");
}

static void a_call_to_a_namesake_in_another_file_is_not_left_out(void)
{
    cgd_figures figures = {{0}, {0}, 0};
    const cgd_options options = {.inclusive = true, .all = true, .by = CGD_BY_FILE_FUNCTION};
    cgd_row row;

    text_set(&base, "events: Ir\nfl=a\nfn=run\n1 5\ncfi=b\ncfn=run\ncalls=1 1\n1 20\n"
                    "fl=b\nfn=run\n1 20\n");
    CHECK(find_row(compare(&options, ROOMY, &base, &base, 0), "a:run", &row, &figures));
    CHECK(figures.cost[CGD_BASE] + figures.slack[CGD_BASE] == 25);
}

/* Of a total of 1,000,000, `idle` gives up what `task` gains. */
static bool is_absorbed(int rise)
{
    for (int side = CGD_BASE; side <= CGD_CAND; side++) {
        text_add(text_set(side == CGD_BASE ? &base : &cand, "events: Ir\n"),
                 "fn=main\ncfn=task\ncalls=1 1\n1 %d\ncfn=idle\ncalls=1 1\n1 %d\n"
                 "fn=task\n1 %d\nfn=idle\n1 %d\n",
                 500000 + side * rise, 500000 - side * rise, 500000 + side * rise,
                 500000 - side * rise);
    }
    return cgd_result(compare(&with_causes, ROOMY, &base, &cand, 0))->is_absorbed;
}

static void only_a_significant_rise_is_absorbed(void)
{
    CHECK(is_absorbed(2000));
    CHECK(!is_absorbed(1999));
}

int main(void)
{
    RUN(the_count_decides_what_moves);
    RUN(a_renamed_function_keeps_its_own_change);
    RUN(the_library_has_no_causes_until_asked);
    RUN(an_event_that_one_side_lacks_leaves_the_others_in_place);
    RUN(the_costliest_calls_are_kept);
    RUN(a_call_takes_32_bytes_on_each_side);
    RUN(a_path_ends_where_the_calls_stop_proving_it);
    RUN(a_function_that_is_called_once_is_not_under_itself);
    RUN(a_call_to_a_namesake_in_another_file_is_not_left_out);
    RUN(only_a_significant_rise_is_absorbed);
    return check_done("blame");
}
