/* The rule of docs/causes.md case by case, and the words that it is told in. */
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

static void a_call_takes_48_bytes_at_most(void)
{
    const size_t with =
        cgd_result(compare(&with_causes, ROOMY, crowd(&base, 1), &base, 0))->memory_used;
    const size_t without = cgd_result(compare(NULL, ROOMY, &base, &base, 0))->memory_used;

    CHECK(with > without && with - without <= 48 * (60 * 60 + 2) + 64 * 63);
}

static const char *why(cgd *d, size_t columns)
{
    const cgd_style style = {.columns = columns};
    const cgd_sink sink = {text_write, text_set(&out, "")};
    const char *section = NULL;

    CHECK(cgd_write(d, &style, &sink));
    section = strstr(out.bytes, "Why\n");
    return section != NULL ? section + strlen("Why\n") : "";
}

static void each_kind_of_change_has_its_words(void)
{
    CHECK_TEXT(why(after("g", 100, 1500), 0), "");
    CHECK_TEXT(why(after("g", 124, 1500), 0),
               "+260  g  each call costs more: 10 -> 12 (100 -> 124 calls)\n"
               "      +500  its own code\n"
               "      -240  charged to its callers instead\n"
               "      from main > f\n"
               "+240  f  each call costs more: 1,009 -> 1,509 (1 call)\n"
               "      +240  g  called 100 -> 124 times from here, 10 -> 12 each\n"
               "      from main\n");
    CHECK_TEXT(why(after("h", 1, 400), 0),
               "-600  f  each call costs less: 1,009 -> 409 (1 call)\n"
               "      -1,000  g  inlined or removed; was called 100 times, 10 each\n"
               "      +400  h  new or no longer inlined; called once, for 400\n"
               "      from main\n");
    text_set(&cand, "events: Ir\nfn=main\n1 7\ncfn=f\ncalls=1 1\n1 1009\nfn=f\n1 1009\n");
    CHECK_TEXT(why(compare(&with_causes, ROOMY, &base, &cand, 0), 0),
               "Cost only moved between functions, as by inlining.\n");
}

/* A call from each name to the next. The last is made twice as often in the candidate. */
static cgd *along(const char *const *names, size_t count)
{
    for (int side = CGD_BASE; side <= CGD_CAND; side++) {
        text *const to = text_set(side == CGD_BASE ? &base : &cand, "events: Ir\n");

        for (size_t at = 1; at < count; at++) {
            text_add(to, "fn=%s\n1 0\ncfn=%s\ncalls=%d 1\n1 %d\n", names[at - 1], names[at],
                     at + 1 < count ? 1 : 10 << side, 500 << side);
        }
        text_add(to, "fn=%s\n1 %d\n", names[count - 1], 500 << side);
    }
    return compare(&with_causes, ROOMY, &base, &cand, 0);
}

static void a_path_reaches_the_users_functions(void)
{
    static const char *const names[] = {
        "0x0000000000001000", "(below main)", "main",         "std::rt::lang_start_internal",
        "app::main",          "qsort_names",  "qsort",        "core::slice::sort",
        "<&alloc::Vec>::cmp", "__merge",      "std::compare", "memcmp"};

    CHECK(strstr(why(along(names, sizeof names / sizeof names[0]), 0),
                 "\n      from app::main > qsort_names > ...\n") != NULL);
}

static void lines_fit_a_terminal(void)
{
    static const char *const names[] = {
        "main", "read_the_settings_of_each_user", "parse_one_file_of_settings_and_check_it",
        "look_up_a_key_in_the_table_of_all_known_keys",
        "compare_two_keys_without_regard_to_case_or_to_blanks_around_them_or_to_anything_else"};
    const char *line = why(along(names, sizeof names / sizeof names[0]), 80);

    CHECK(strstr(line, "from main > read_the_settings_of_each_user >\n"
                       "           parse_one_file_of_settings_and_check_it\n") != NULL);
    CHECK(strstr(line, "\n            called 10 -> 20 times from here, 50 each\n") != NULL);
    for (; *line != '\0'; line += strcspn(line, "\n") + 1) {
        CHECK(strcspn(line, "\n") <= 80);
    }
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

int main(void)
{
    RUN(the_count_decides_what_moves);
    RUN(a_renamed_function_keeps_its_own_change);
    RUN(the_library_has_no_causes_until_asked);
    RUN(an_event_that_one_side_lacks_leaves_the_others_in_place);
    RUN(the_costliest_calls_are_kept);
    RUN(a_call_takes_48_bytes_at_most);
    RUN(each_kind_of_change_has_its_words);
    RUN(a_path_reaches_the_users_functions);
    RUN(lines_fit_a_terminal);
    RUN(a_function_that_is_called_once_is_not_under_itself);
    RUN(a_call_to_a_namesake_in_another_file_is_not_left_out);
    return check_done("blame");
}
