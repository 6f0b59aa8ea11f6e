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

static void ids_last_until_another_process_begins(void)
{
    cgd *const d = compare_strings(NULL, NOTHING,
                                   "events: Ir\nfn=(1) f\n1 5\npid: 2\nevents: Ir\nfn=(1)\n1 2\n");

    CHECK_TEXT(list_rows(d), "f added 0 5; ??? [???] added 0 2");
    CHECK(has_note(d, "the candidate uses an id that it never names"));
    CHECK_ROWS(NULL, NOTHING, "pid: 2\nevents: Ir\nfn=(1) f\n1 5\nevents: Ir\nfn=(1)\n1 2\n",
               "f added 0 7");
    CHECK_ROWS(NULL, "events: Ir\nfn=(1) f\n1 5\n", "events: Ir\nfn=(1)\n1 2\n",
               "f removed 5 0; ??? [???] added 0 2");
}

static void chains_of_ids_are_spelt_out(void)
{
#define LINKS "events: Ir\nfn=(2) main\nfn=(4) leaf.cold\n"
    const cgd_options as_written = {.no_normalize = true};

    CHECK_ROWS(NULL, "events: Ir\nfn=leaf'main\n1 5\n",
               LINKS "fn=(6) (4)'(2)\n1 5\ncfn=(7) (4)'2'(2)\ncalls=1 0\n1 3\nfn=(7)\n1 3\n",
               "leaf'main changed 5 8");
    CHECK_ROWS(&as_written, NOTHING, LINKS "fn=(5) (4)'2\n1 5\n", "leaf.cold'2 added 0 5");
    CHECK_ROWS(NULL, NOTHING, LINKS "fn=(5) (4)'(9)\n1 5\nfn=(6) (4)'x\n1 2\n",
               "(4)'(9) added 0 5; (4)'x added 0 2");

    /* With a link that is not whole, the cost could be any row's. */
    text_add(text_set(&input, LINKS), "fn=(8) f%0900d\nfn=(9) (8)'(2)\n1 5\nfn=g\n1 1\n", 0);
    cgd *const d = compare(NULL, CGD_MIN_BLOCK, &input, &input, 0);

    CHECK(succeeded(d) && !cgd_result(d)->exact && books_balance(d, 1));
}

static void a_profile_may_define_events(void)
{
#define TWO(before, after) before "events: Ir Dr\n" after "fn=f\n1 5 6\n"
#define SUM "event: Sum = Ir + 2 * Dr : the sum\n"
    static const char *const defines[] = {"Sum=Ir+Dr", "Twice=2*Half"};
    const cgd_options sum = {.show = "Sum", .all = true};
    const cgd_options redefined = {.show = "Sum", .all = true, .defines = {defines, 1}};
    const cgd_options nested = {.show = "Twice", .all = true, .defines = {defines, 2}};

    CHECK_ROWS(&sum, TWO(SUM, ""), TWO("", "event:Sum=2 Dr+Ir\n"), "f unchanged 17 17");
    CHECK_ROWS(&sum, TWO("event: Ir : fetches\n", SUM), TWO("", ""), "f unchanged 17 17");
    CHECK_ROWS(&sum, TWO(SUM, "event: Ir = Dr\nevent: X = Ir\n"), TWO("event: X = Dr\n", ""),
               "f unchanged 17 17");
    CHECK_ROWS(&redefined, TWO(SUM, ""), TWO("event: Sum = Dr\n", ""), "f unchanged 11 11");
    CHECK_ROWS(&nested, TWO(SUM "event: Half = Sum + Ir\n", ""), TWO("", ""), "f unchanged 44 44");
    CHECK_REFUSED(compare_strings(&sum, TWO(SUM, ""), TWO("", "event: Sum = Ir + Dr\n")),
                  CGD_MISMATCH, 2, "another sum");
    CHECK_REFUSED(compare_strings(&sum, TWO(SUM, ""), TWO("event: Sum = Ir + 2 Dr +\n", "")),
                  CGD_MISMATCH, 1, "another sum");
    CHECK_REFUSED(compare_strings(&sum, TWO("", "event: Sum = Sum + Ir\n"), ONE), CGD_MISMATCH, 1,
                  "no event 'Sum'");
    CHECK_REFUSED(compare_strings(&sum, TWO("event: Sum = Ir * Dr\n", ""), ONE), CGD_MISMATCH, 2,
                  "no event 'Sum'");
}

static void estimates_of_cycles_are_the_same_sum_on_both_sides(void)
{
#define CACHES                                                                                     \
    "events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw\nfn=f\n1 1000 300 200 30 20 10 3 2 1\n"
    static const char *const defines[] = {"A=Ir/Dr", "B=Ir-Dr", "C=Ir - 2*Dr", "D=0.5*Ir",
                                          "E=(Ir+Dr)*2"};
    const cgd_options estimate = {.show = "CEst"};
    const cgd_options cycles = {.show = "EstimatedCycles", .all = true};

    /* 1,440 hits in L1, 54 in the last level and 6 in RAM. */
    CHECK_ROWS(&cycles, CACHES, CACHES, "f unchanged 1920 1920");
    CHECK_REFUSED(compare_strings(&cycles, CACHES, ONE), CGD_MISMATCH, 1, "here; record it");
    CHECK_REFUSED(compare_strings(&estimate, CACHES, ONE), CGD_MISMATCH, 1, "CEst would count");
    CHECK_REFUSED(compare_strings(&estimate, ONE, CACHES), CGD_MISMATCH, 1, "CEst would count");
    for (size_t at = 0; at < sizeof defines / sizeof defines[0]; at++) {
        const cgd_options options = {.show = "all", .defines = {&defines[at], 1}};

        CHECK(strstr(list_rows(compare_strings(&options, CACHES, CACHES)),
                     "only + and whole weights") != NULL);
    }
}

static void the_side_that_lacks_places_is_named(void)
{
#define PLACED "events: Ir\nob=x\nfl=a\nfn=f\n1 5\n"
    const cgd_options by_file = {.by = CGD_BY_FILE};
    const cgd_options by_object = {.by = CGD_BY_OBJECT};

    CHECK_REFUSED(compare_strings(&by_file, ONE, PLACED), CGD_UNSUPPORTED, 0,
                  "the base names no files");
    CHECK_REFUSED(compare_strings(&by_pair, PLACED "events: Ir\nfl=???\nfn=f\n1 5\n", NULL),
                  CGD_UNSUPPORTED, 0, "the candidate names no files");
    CHECK_REFUSED(compare_strings(&by_object, PLACED, ONE), CGD_UNSUPPORTED, 0,
                  "the candidate names no objects");
    CHECK_ROWS(&by_pair, ONE, ONE "1 1\n", "???:f changed 5 6");
}

static void a_header_may_say_what_calls_there_are(void)
{
#define CALLS(how) "creator: cgdelta snapshot 1 of x\ndesc: Calls: " how "\n" ONE
#define CALL "cfn=g\ncalls=3 0\n0 2\n"
#define END "totals: 5\n"
    const cgd_options calls = {.show = "Calls"};
    const cgd_options callers = {.callers = PATTERN_IF(1, "g")};

    CHECK_ROWS(&calls, CALLS("counted") END, CALLS("counted") CALL END, "g added 0 3");
    CHECK_ROWS(&callers, CALLS("uncounted") END, CALLS("uncounted") CALL END, "f added 0 2");
    CHECK_REFUSED(compare_strings(&calls, CALLS("counted") END, CALLS("uncounted") CALL END),
                  CGD_DAMAGED, 8, "no count");
    CHECK_REFUSED(compare_strings(&calls, CALLS("none") END, CALLS("counted") END), CGD_UNSUPPORTED,
                  0, "the base has no call data");
}

static void a_header_may_count_samples(void)
{
    const cgd_summary *const summary =
        cgd_result(compare_strings(NULL, "desc: Samples: 40\n" ONE "part: 2\n" ONE,
                                   "desc: Samples: 7\n" ONE "desc: Samples: 5\n" ONE));

    CHECK(summary->samples[CGD_BASE] == 40 && summary->samples[CGD_CAND] == 12);
}

static void html_escapes_are_undone_only_in_a_quoted_profile(void)
{
#define ESCAPED "events: Ir\nfn=a&lt;b&amp;lt;\n1 5\nfn=c&#x27;d\n1 2"
#define AS_IS "a&lt;b&amp;lt; added 0 5; c&#x27;d added 0 2"
#define UNDONE "a<b&lt; added 0 5; c'd added 0 2"
    CHECK_ROWS(NULL, NOTHING, ESCAPED, AS_IS);
    CHECK_ROWS(NULL, NOTHING, "<pre>make</pre> pre>\n```\nmake\n```\n" ESCAPED, AS_IS);
    CHECK_ROWS(NULL, NOTHING, "<pre class=\"x\">" ESCAPED "</pre>\n", UNDONE);
    CHECK_ROWS(NULL, NOTHING, "```\n" ESCAPED "\n```\n", UNDONE);
    CHECK_ROWS(NULL, NOTHING, "events: Ir\ntotals: 5\nfn=&lt;\n1 2\npart: 2\nfn=&lt;\n1 3\n",
               "&lt; added 0 5");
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
                  CGD_UNSUPPORTED, 2, "the base is a snapshot, which holds no files");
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
    RUN(ids_last_until_another_process_begins);
    RUN(chains_of_ids_are_spelt_out);
    RUN(a_profile_may_define_events);
    RUN(estimates_of_cycles_are_the_same_sum_on_both_sides);
    RUN(the_side_that_lacks_places_is_named);
    RUN(a_header_may_say_what_calls_there_are);
    RUN(a_header_may_count_samples);
    RUN(html_escapes_are_undone_only_in_a_quoted_profile);
    RUN(a_stream_has_exactly_two_sides);
    RUN(a_ready_made_diff_stands_alone);
    RUN(bad_input_names_its_cause);
    RUN(limits_are_refused_by_name);
    RUN(notes_say_what_is_odd);
    return check_done("profile");
}
