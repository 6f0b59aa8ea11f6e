/* Events, derived events, and the call graph. */
#include "support/cases.h"

#define NO_CALLS "creator: callgrind-3\nevents: Ir\nfl=a\ntotals: 0\n"

/* main calls work twice and malloc once; work calls malloc nine times, and itself. */
static const char graph[] =
    "creator: callgrind-3\nevents: Ir\nob=app\nfl=a.c\n"
    "fn=(1) main\n1 10\ncfn=(2) work\ncalls=2 0\n1 190\ncob=libc\ncfi=m.c\ncfn=(3) malloc\ncalls=1 "
    "0\n1 5\n"
    "fn=(2)\n1 100\ncob=libc\ncfi=m.c\ncfn=(3)\ncalls=6 0\n1 30\ncfn=(4) work'2\ncalls=1 0\n1 60\n"
    "fn=(4)\n1 45\ncob=libc\ncfi=m.c\ncfn=(3)\ncalls=3 0\n1 15\n"
    "ob=libc\nfl=m.c\nfn=(3)\n1 50\ntotals: 205\n";

static void calls_are_counted_for_the_callee(void)
{
    const cgd_options calls = {.show = "Ir,Calls", .sort = "Calls"};
    const cgd_options by_object = {.show = "Calls", .by = CGD_BY_OBJECT};

    CHECK_ROWS(&calls, NO_CALLS, graph, "malloc added 0 10; work added 0 3; main added 0 0");
    CHECK_ROWS(&by_object, NO_CALLS, graph, "libc added 0 10; app added 0 3");
    CHECK(books_balance(compare_strings(&calls, NO_CALLS, graph), 1));
    CHECK_REFUSED(compare_strings(&calls, NOTHING, graph), CGD_UNSUPPORTED, 0, "no call data");
    CHECK_REFUSED(compare_strings(&calls, graph, "events: Ir\ncalls=x\n"), CGD_DAMAGED, 2,
                  "no count");
}

static void inclusive_cost_counts_recursion_once(void)
{
    const cgd_options inclusive = {.inclusive = true};
    const cgd_options by_file = {.inclusive = true, .by = CGD_BY_FILE};
    cgd *d = compare_strings(&inclusive, NO_CALLS, graph);
    int64_t hidden = 1;

    CHECK_TEXT(list_rows(d), "main added 0 205; work added 0 190; malloc added 0 50");
    CHECK(cgd_hidden(d, 1, 0, &hidden) == 0 && hidden == 0 && !has_note(d, "cycle"));
    d = compare_strings(
        &inclusive, NO_CALLS,
        "events: Ir\nfn=a\n1 20\ncfn=b\ncalls=2 0\n1 40\nfn=b\n1 20\ncfn=a\ncalls=1 0\n1 20\n");
    CHECK_TEXT(list_rows(d), "a added 0 40; b uncertain 0 20+20");
    CHECK(has_note(d, "only bounds for b"));
    CHECK_ROWS(&inclusive, NO_CALLS,
               "events: Ir\nob=x\nfn=0x1\n1 2\ncob=y\ncfn=0x1\ncalls=1 0\n1 3\nob=y\nfn=0x1\n1 3\n",
               "0x1 [x] added 0 5; 0x1 [y] added 0 3");
    CHECK_REFUSED(compare_strings(&by_file, graph, graph), CGD_BAD_OPTION, 0, "--inclusive needs");
}

static void callers_and_match_narrow_the_rows(void)
{
    const cgd_options callers = {.callers = PATTERN_IF(1, "^mall")};
    const cgd_options counts = {.callers = PATTERN_IF(1, "^mall"), .sort = "Calls"};
    const cgd_options match = {.match = PATTERN_IF(1, "^ma")};
    const cgd_options threshold = {.threshold = 20 * CGD_PERCENT};

    CHECK_ROWS(&callers, NO_CALLS, graph, "work added 0 45; main added 0 5");
    CHECK_ROWS(&counts, NO_CALLS, graph, "work added 0 9; main added 0 1");
    CHECK_ROWS(&match, NO_CALLS, graph, "malloc added 0 50; main added 0 10");
    CHECK(books_balance(compare_strings(&match, NO_CALLS, graph), 9));
    CHECK_ROWS(&threshold, NOTHING, "events: Ir\nfn=a\n1 61\nfn=b\n1 20\nfn=c\n1 19\n",
               "a added 0 61; b added 0 20");
}

static void derived_events_are_sums(void)
{
#define SIM(events) "events: " events "\nfn=f\n1 1 2 3 4\n"
    static const char *const defines[] = {"Miss = D1mr + Bcm", "Cost=Ir+10*Miss+Miss*100",
                                          "Ir=2*Ir", "Huge=9223372036854775807*Miss"};
    static const char *const bad[] = {"X",       "X=",  "=Ir",      "X=Ir+",   "X=2*",
                                      "X=Ir*Dr", "X=2", "X=2*3*Ir", "X=Ir++Dr"};
    cgd_options options = {.show = "CEst", .defines = {defines, 4}};
    const cgd_options estimate = {.show = "CEst"};

    CHECK_ROWS(&estimate, SIM("Ir D1mr I2mr Ge"), SIM("Ir Ge D1mr ILmr"), "f changed 401 471");
    CHECK_REFUSED(compare_strings(&estimate, SIM("Ir D1mr I2mr Ge"), SIM("Time D1mr I2mr Ge")),
                  CGD_MISMATCH, 1, "no event 'Ir'");
    options.show = "Cost";
    CHECK_ROWS(&options, "events: Ir D1mr Bcm\nsummary: 0\n", SIM("Bcm Ir D1mr Dr"),
               "f added 0 442");
    options.show = "Ir";
    CHECK_ROWS(&options, NOTHING, SIM("Bcm Ir D1mr Dr"), "f added 0 4");
    options.show = "all";
    CHECK_REFUSED(compare_strings(&options, SIM("Bcm Ir D1mr Dr"), NOTHING), CGD_DAMAGED, 3,
                  "overflows");
    for (size_t at = 0; at < sizeof bad / sizeof bad[0]; at++) {
        const cgd_options refused = {.defines = {&bad[at], 1}};

        CHECK_REFUSED(compare_strings(&refused, NOTHING, NOTHING), CGD_BAD_OPTION, 0,
                      "bad --define");
    }
}

static void defines_have_a_limit(void)
{
    static const char *doubling[251];
    cgd_options options = {.show = "Ir", .defines = {doubling, 250}};

    for (int at = 0; at < 251; at++) {
        doubling[at] = "Ir=Ir+Ir";
    }
    CHECK_REFUSED(compare_strings(&options, NOTHING, NOTHING), CGD_TOO_BIG, 1, "1,000 terms");
    options.defines.count = 251;
    CHECK_REFUSED(compare_strings(&options, NOTHING, NOTHING), CGD_TOO_BIG, 0, "250 derived");
}

static void events_are_matched_by_name(void)
{
    const cgd_options all = {.show = "all", .sort = "Dw"};
    const cgd_options misspelt = {.show = "Ir,dr"};
    cgd *const d = compare_strings(&all, SIM("Ir Dr Dw Bc"), SIM("Dw Bim Dr Ge"));

    CHECK_TEXT(list_rows(d), "f changed 3 1");
    CHECK(cgd_result(d)->event_count == 2 && span_is(cgd_event_name(d, 0), "Dr") &&
          has_note(d, "different events"));
    CHECK_REFUSED(compare_strings(&misspelt, SIM("Ir Dr Dw Bc"), NOTHING), CGD_MISMATCH, 1,
                  "no event 'dr' here; use --show with one of: Ir Dr Dw Bc");
    CHECK_REFUSED(compare_strings(&(cgd_options){.show = "all"}, SIM("A B C D"),
                                  SIM("A E F G") SIM("B E F G")),
                  CGD_MISMATCH, 0, "no event is in every");
}

int main(void)
{
    RUN(calls_are_counted_for_the_callee);
    RUN(inclusive_cost_counts_recursion_once);
    RUN(callers_and_match_narrow_the_rows);
    RUN(derived_events_are_sums);
    RUN(defines_have_a_limit);
    RUN(events_are_matched_by_name);
    return check_done("queries");
}
