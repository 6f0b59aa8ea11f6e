/* The corners of the callgrind and cachegrind formats, and of telling sides apart. */
#include "support/cases.h"

#define ONE "events: Ir\nfn=f\n1 5\n"
#define DUMP(pid, part, thread, trigger, cost)                                                     \
    "version: 1\ncreator: callgrind-3.19.0\npid: " #pid "\npart: " #part "\nthread: " #thread      \
    "\ndesc: Trigger: " trigger "\nevents: Ir\nfn=(1) f\n1 " #cost "\ntotals: " #cost "\n"
#define WHOLE(pid, thread, cost) DUMP(pid, 1, thread, "Program termination", cost)

static const cgd_options by_pair = {.by = CGD_BY_FILE_FUNCTION};
static text input;

static void the_body_is_read_as_valgrind_means_it(void)
{
    const cgd_options by_object = {.by = CGD_BY_OBJECT};
    const cgd_options second = {.show = "Dr"};

    CHECK_ROWS(NULL, NOTHING,
               "events: Ir\nfn=f\n1 5\ncfn=g\ncalls=0 1\n\n# note\n1 900\n1 0x10\n2 .\n3\n",
               "f added 0 21");
    CHECK_ROWS(NULL, NOTHING,
               "events: Ir\npositions: instr line\nfn=f\n0x10 1 5\njump=1 +2 3\n* *\njfn=(9) "
               "g\nfn=(9)\n+1 -1 2\n",
               "f added 0 5; g added 0 2");
    CHECK_ROWS(NULL, NOTHING,
               "events: Ir\nfn=(18446744073709551615) f\n1 1\nfn=(2)g\n1 "
               "2\nfn=(18446744073709551615)\n1 4\nfn=(2) h\n1 9\n",
               "h added 0 9; f added 0 5; g added 0 2");
    CHECK_ROWS(&by_pair, NOTHING, "events: Ir\nfl=a\nfn=f\n1 5\nfi=b\n1 3\nfe=a\n1 1\nfl=c\n1 2\n",
               "a:f added 0 6; b:f added 0 3; c:f added 0 2");
    CHECK_ROWS(&by_pair, NOTHING, "cmd: x\nevents: Ir\nfl=a\nfn=f\n1 5\nfl=c\n1 2\nsummary: 7\n",
               "a:f added 0 5; c:??? added 0 2");
    CHECK_ROWS(&by_object, NOTHING, "events: Ir\nfn=f\n1 5\ncob=(1) /x\nob=(1)\n1 3\n",
               "??? added 0 5; /x added 0 3");
    CHECK_ROWS(&second, "events: Ir Dr\nfn=f\n1 5 -7\n", "events: Dr Dw Ir\nfn=f\n1 2 3 4\n",
               "f changed -7 2");
    CHECK_ROWS(NULL, NOTHING,
               "cmd: a\n b c\nweird: 1\nevents: Ir\nsummary: 5\nfn=f\nother: x\n1 5\ndesc: "
               "late\n\nfn=f\n1 1\n",
               "f added 0 6");
    CHECK_ROWS(NULL, "events: Ir\nfn=f\n1 9223372036854775807\n",
               "events: Ir\nfn=f\n1 9223372036854775806\n",
               "f changed 9223372036854775807 9223372036854775806");
}

static void ids_mean_nothing_across_profiles(void)
{
    cgd *const d =
        compare_strings(NULL, NOTHING, "events: Ir\nfn=(1) f\n1 5\nevents: Ir\nfn=(1)\n1 2\n");

    CHECK_TEXT(list_rows(d), "f added 0 5; ??? [???] added 0 2");
    CHECK(has_note(d, "the candidate uses an id that it never names"));
}

static void a_stream_has_exactly_two_sides(void)
{
    CHECK_ROWS(NULL, WHOLE(7, 1, 5) WHOLE(7, 2, 10) WHOLE(8, 2, 20) WHOLE(8, 1, 40), NULL,
               "f changed 15 60");
    CHECK_ROWS(NULL, WHOLE(7, 1, 5) WHOLE(7, 2, 10) WHOLE(7, 1, 20), NULL, "f changed 15 20");
    CHECK_ROWS(NULL, WHOLE(7, 1, 5) "part: 2\nevents: Ir\nfn=(1)\n1 3\ntotals: 3\n" WHOLE(8, 1, 9),
               NULL, "f changed 8 9");
    CHECK_ROWS(NULL, ONE "==== NEW PROFILING FILE ====\nversion: 1\n" ONE "version: 1\n" ONE, NULL,
               "f changed 10 5");
    CHECK_ROWS(NULL, "Candidate output:\n" ONE ONE "Base output:\n" ONE, NULL, "f changed 5 10");
    CHECK_ROWS(NULL, ONE ONE ONE, "Candidate output:\n" ONE, "f changed 15 5");
    CHECK_REFUSED(compare_strings(NULL, ONE, NULL), CGD_MISMATCH, 0, "only one side");
    CHECK_REFUSED(compare_strings(NULL, "Base output:\n" ONE "Candidate output:\n", NULL),
                  CGD_MISMATCH, 0, "only one side");
    CHECK_REFUSED(compare_strings(NULL, ONE ONE ONE, NULL), CGD_MISMATCH, 7, "a third side");
    CHECK_REFUSED(compare_strings(
                      NULL, "Base output:\n" ONE "Candidate output:\n" ONE "Base output:\n", NULL),
                  CGD_MISMATCH, 9, "a third side");
    CHECK_REFUSED(compare_strings(NULL, ONE, "Base output:\n" ONE "Candidate output:\n" ONE),
                  CGD_MISMATCH, 5, "both sides");
}

static void a_ready_made_diff_stands_alone(void)
{
#define DIFF                                                                                       \
    "desc: Files compared:   a; b\ncmd: a; b\nevents: Ir\nfl=a\nfn=f\n0 -5\nfl=a\nfn=g\n0 "        \
    "0\nsummary: -5\n"
    const cgd_options all = {.all = true};

    CHECK_ROWS(&all, DIFF, NULL, "f changed 0 -5; g unchanged 0 0");
    CHECK_REFUSED(compare_strings(NULL, DIFF, ONE), CGD_MISMATCH, 3, "give it alone");
    CHECK_REFUSED(compare_strings(NULL, DIFF ONE, NULL), CGD_MISMATCH, 11, "give it alone");
    CHECK_REFUSED(compare_strings(NULL, ONE DIFF, NULL), CGD_MISMATCH, 6, "give it alone");
}

static void bad_input_names_its_cause(void)
{
    static const struct {
        const char *input;
        cgd_status status;
        uint64_t line;
        const char *words;
    } cases[] = {
        {"", CGD_NOT_PROFILE, 0, "empty"},
        {" \n\n", CGD_NOT_PROFILE, 0, "empty"},
        {"hi", CGD_NOT_PROFILE, 0, "not a callgrind"},
        {"\xFD"
         "7zXZ",
         CGD_UNSUPPORTED, 0, "xz -dc"},
        {"\x28\xB5\x2F\xFD", CGD_UNSUPPORTED, 0, "zstd -dc"},
        {"fl=a\nfn=f\n1 5\n", CGD_DAMAGED, 2, "header that lists the events is missing"},
        {"cmd: a events: Ir fl=a fn=f 1 5 summary: 5", CGD_UNSUPPORTED, 1, "lost its line breaks"},
        {"events:\n", CGD_DAMAGED, 1, "list of events is empty"},
        {"events: Time\nfn=f\n1 5\n", CGD_MISMATCH, 1, "no events in common (Ir against Time)"},
        {ONE "1 5x\n", CGD_DAMAGED, 4, "whole number"},
        {ONE "1 5.5\n", CGD_DAMAGED, 4, "whole number"},
        {ONE "1 5 6\n", CGD_DAMAGED, 4, "at most one"},
        {ONE "oops\nfn=g\n", CGD_DAMAGED, 4, "does not belong"},
        {ONE "calls=1 0\nfn=g\n", CGD_DAMAGED, 5, "must follow calls="},
        {"positions: instr line\n" ONE "7\n", CGD_DAMAGED, 5, "expected positions"},
        {ONE "1 9223372036854775808\n", CGD_DAMAGED, 4, "overflows"},
        {ONE "1 18446744073709551621\n", CGD_DAMAGED, 4, "overflows"},
        {ONE "1 0x10000000000000005\n", CGD_DAMAGED, 4, "overflows"},
        {ONE "1 9223372036854775803\n", CGD_DAMAGED, 4, "overflows"},
        {ONE "fn=g\n1 9223372036854775803\n", CGD_DAMAGED, 5, "overflows"},
        {"events: Ir\nfn=f\n1 -9223372036854775807\n", CGD_DAMAGED, 0, "overflows"},
        {"# callgrind format\nversion: 1\n", CGD_CUT_SHORT, 2, "in a header"},
        {"events: Ir\n", CGD_CUT_SHORT, 1, "cut short"},
        {ONE "cal", CGD_CUT_SHORT, 4, "cut short"},
        {ONE "1 -", CGD_CUT_SHORT, 4, "cut short"},
        {"cmd: a\n" ONE, CGD_CUT_SHORT, 4, "its end is missing"},
        {"creator: callgrind-3\n" ONE WHOLE(1, 1, 1), CGD_CUT_SHORT, 5, "its end is missing"},
        {"creator: cgdelta snapshot 2 of x\n" ONE, CGD_UNSUPPORTED, 1, "newer"},
    };

    for (size_t at = 0; at < sizeof cases / sizeof cases[0]; at++) {
        CHECK_REFUSED(compare_strings(NULL, ONE, cases[at].input), cases[at].status, cases[at].line,
                      cases[at].words);
    }
    text_add(text_set(&input, "\177ELF"), "%c\n", 0);
    CHECK_REFUSED(compare(NULL, ROOMY, &input, NULL, 0), CGD_NOT_PROFILE, 1, "binary");
    CHECK_REFUSED(compare_strings(&by_pair, "creator: cgdelta snapshot 1 of x\n" ONE, ONE),
                  CGD_UNSUPPORTED, 2, "--by function");
}

static void limits_are_refused_by_name(void)
{
    const cgd_options all = {.show = "all"};

    for (int events = 100; events <= 300; events += 100) {
        text_set(&input, "events:");
        for (int at = 0; at < events; at++) {
            text_add(&input, " E%d", at);
        }
        text_add(&input, "\nfn=f\n1 1\n");
        CHECK_REFUSED(compare(&all, CGD_MIN_BLOCK, &input, &input, 0), CGD_TOO_BIG, 1,
                      events == 100 ? "too little memory" : "too long");
        CHECK(succeeded(compare(&all, ROOMY, &input, &input, 0)) == (events <= 250));
    }
    text_add(text_set(&input, ONE), "1 %600d\n", 1);
    CHECK_REFUSED(compare(NULL, CGD_MIN_BLOCK, &input, &input, 0), CGD_TOO_BIG, 4, "too long");
}

static void notes_say_what_is_odd(void)
{
    CHECK(has_note(compare_strings(NULL, ONE "summary: 6\n", ONE),
                   "the base states a total that is not"));
    CHECK(cgd_result(compare_strings(NULL, "events: Ir\nsummary: 7\nfn=f\n1 5\ntotals: 5\n",
                                     ONE "summary: 5\n"))
              ->note_count == 0);
    CHECK(has_note(compare_strings(NULL, WHOLE(1, 1, 5), DUMP(2, 1, 1, "Client Request", 5)),
                   "the candidate was dumped before"));
    CHECK(cgd_result(compare_strings(NULL, WHOLE(1, 1, 5),
                                     DUMP(2, 2, 1, "Program termination", 5)
                                         DUMP(2, 1, 1, "Client", 5)))
              ->note_count == 0);
    CHECK(has_note(compare_strings(NULL, WHOLE(1, 1, 5), "creator: xdebug 3.1 (PHP <8>)\n" ONE),
                   "callgrind-3.19.0 and xdebug 3.1"));
    CHECK(has_note(
        compare_strings(NULL, "desc: D1 cache: 32768 B\n" ONE, "desc: D1 cache: 49152 B\n" ONE),
        "different cache settings"));
    CHECK(cgd_result(compare_strings(NULL, "desc: D1 cache: 32768 B\n" ONE,
                                     "desc: D1 cache:    32768 B\n" ONE))
              ->note_count == 0);
}

int main(void)
{
    RUN(the_body_is_read_as_valgrind_means_it);
    RUN(ids_mean_nothing_across_profiles);
    RUN(a_stream_has_exactly_two_sides);
    RUN(a_ready_made_diff_stands_alone);
    RUN(bad_input_names_its_cause);
    RUN(limits_are_refused_by_name);
    RUN(notes_say_what_is_odd);
    return check_done("profile");
}
