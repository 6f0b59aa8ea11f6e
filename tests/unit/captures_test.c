/* Folded stacks and perf script, and how any capture is told from other text. */
#include "support/cases.h"

#define PROFILE "events: Ir\nfn=f\n1 5\n"
#define BEGIN "# cgdelta begin\n"
#define END "# cgdelta end\n"
#define TRACE "Trace 0: 0x7f000000 [00000000/000000e4/00000510/ff000201] f\n"
#define SAMPLE(period, event, name) "a 1 1.000001: " #period " " event ": 4f " name " (/bin/a)\n"

static const cgd_options all_rows = {.all = true, .no_renames = true};
static const cgd_options inclusive = {.all = true, .inclusive = true, .no_renames = true};
static text input, other;

#define CHECK_READS(options, capture, rows) CHECK_ROWS(options, capture, capture, rows)

/* More than is ever held back. */
static const char *after_many(const char *line, const char *rest)
{
    text_set(&input, "");
    for (int count = 0; count < 100; count++) {
        text_add(&input, "%s", line);
    }
    text_add(&input, "%s", rest);
    return input.bytes;
}

static void stacks_charge_their_leaves(void)
{
    CHECK_ROWS(NULL, "main;parse;lex 120\nmain 3\n", "# note\n\nmain;lex\t100\r\nlex 30\nmain 3",
               "lex changed 120 130");
    CHECK_READS(&all_rows, "a;operator new(unsigned long) 5\n",
                "operator new(unsigned long) unchanged 5 5");
    CHECK_READS(&all_rows, "a;read_[k] 1\na; read+0x1f 2\nread_[x] 4\n0x10 8\na;[unknown] 16\n",
                "0x10 [???] unchanged 8 8; ??? [???] unchanged 16 16; read unchanged 3 3; read_[x] "
                "unchanged 4 4");
    CHECK_READS(&all_rows, "Threshold;Base 2\nCandidate 1\n",
                "Base unchanged 2 2; Candidate unchanged 1 1");
    CHECK_REFUSED(compare_strings(NULL, "f 18446744073709551616\n", "f 1\n"), CGD_DAMAGED, 1,
                  "overflows");
}

static void stacks_give_callers_but_no_counts(void)
{
    const cgd_options callers = {.all = true, .callers = PATTERN_IF(1, "^lex$")};
    const cgd_options calls = {.show = "Calls"};
    const char *const stacks = "main;f;g;f;lex 10\nmain;f;f 5\nmain;lex 2\nmain 1\n";

    CHECK_READS(&inclusive, stacks,
                "f unchanged 15 15; g unchanged 10 10; lex unchanged 12 12; main unchanged 18 18");
    CHECK_READS(&callers, stacks, "f unchanged 10 10; main unchanged 2 2");
    CHECK(cgd_result(compare_strings(&callers, stacks, stacks))->event_count == 1);
    CHECK(!succeeded(compare_strings(&calls, stacks, stacks)));
    CHECK_REFUSED(compare_strings(&inclusive, "f 1\n", "f 2\n"), CGD_UNSUPPORTED, 0, "call data");
}

static void text_that_only_starts_like_stacks_leaves_no_trace(void)
{
    const cgd_options named = {.show = "Ir"};

    CHECK_ROWS(NULL, "Results 2024\n" PROFILE, "Results 2025\n" NOTHING, "f removed 5 0");
    CHECK_ROWS(NULL, "f 1\n", "Results 2025\nevents: Count\nfn=f\n1 5\n", "f changed 1 5");
    CHECK_READS(&all_rows, after_many("a;b 1\n", PROFILE), "f unchanged 5 5");
    CHECK_READS(&all_rows, after_many("a;b 1\n", "> events: Ir\n> fn=f\n> 1 5\n"),
                "f unchanged 5 5");
    CHECK_ROWS(&named, after_many("a 99999999999999999999\n", PROFILE), NOTHING, "f removed 5 0");
    CHECK_ROWS(NULL, after_many("a 1\n", "Base output:\n" PROFILE "Candidate output:\n" NOTHING),
               NULL, "f removed 5 0");
    CHECK_REFUSED(compare_strings(NULL, SAMPLE(1, "cycles", "g") PROFILE, NOTHING), CGD_DAMAGED, 2,
                  "no line of perf");
}

static void logs_are_no_captures(void)
{
    static const char *const logs[] = {"step 1\nstep 2\ndone\n",
                                       "title\nmain;f 1\n",
                                       "12:00:01 read 5\n12:00:02 read 6\n",
                                       "Found 3 errors:\nadd more\n",
                                       "Trace 1: on [main]\n",
                                       "BM_sort             12345 ns\n",
                                       "L3 cache:         268435456 B, 64 B\n",
                                       "1.5: boot: done\n",
                                       "            added a test\n",
                                       "            Face1 a test\n",
                                       "* 22780: Completion/Base:\n",
                                       "Active:           123456 kB\n",
                                       "a file (/etc/hosts)\n",
                                       "    sort            1234567 ns\n",
                                       "sp  0000000080001000 ok\n",
                                       "               123 456 x\n",
                                       "version: 1\ncmd: x 2\nhi\nBase",
                                       "main;f 1.\n",
                                       "7\n"};

    for (size_t at = 0; at < sizeof logs / sizeof *logs; at++) {
        CHECK(cgd_failure(compare_strings(NULL, "f 1\n", logs[at]))->status == CGD_NOT_PROFILE);
        text_add(text_set(&other, logs[at]), "\n" BEGIN "f 3\n" END);
        CHECK_READS(&all_rows, other.bytes, "f unchanged 3 3");
    }
    CHECK_REFUSED(compare_strings(NULL, "f 1\n", after_many("main;f 1\n", "oops\n")),
                  CGD_NOT_PROFILE, 101, "not a stack");
    CHECK_REFUSED(compare(NULL, CGD_MIN_BLOCK, &input, &input, 0), CGD_DAMAGED, 101, "not a stack");
    CHECK_REFUSED(compare_strings(NULL, PROFILE, after_many("f 1\n", "")), CGD_MISMATCH, 1,
                  "in common");
}

/* Each side reads alike, whether or not the events have been settled. */
static void a_boot_log_is_dropped_if_it_can_be_held(void)
{
    text_set(&other, after_many("boot: the clock runs at 8000000\n", BEGIN "main;fir 500\n" END));
    CHECK_READS(&all_rows, other.bytes, "fir unchanged 500 500");
    CHECK_REFUSED(compare(NULL, CGD_MIN_BLOCK, &other, &other, 0), CGD_DAMAGED, 101, "before");
    text_set(&other, after_many("boot: the clock runs at 8000000\n", BEGIN "main;fir 500\n" END));
    text_add(text_set(&input, "Booting\n"), "%s", other.bytes);
    CHECK_TEXT(list_rows(compare(&all_rows, CGD_MIN_BLOCK, &input, &input, 0)),
               "fir unchanged 500 500");
}

static void frames_lose_what_tools_add(void)
{
    const cgd_options by_file = {.all = true, .by = CGD_BY_FILE_FUNCTION};
    const cgd_options by_line = {.all = true, .by = CGD_BY_LINE};

    CHECK_READS(&all_rows, "M.a_[0];M.b_[1] 1\nM.b_[j] 2\nM.b:12_[i] 4\nM.b+12 8\n",
                "M.b unchanged 15 15");
    CHECK_READS(
        &all_rows,
        " 3\nadd (/a/m.py:30);f (/a (1)/m.py:12) 4\nf (m.py) 3\nf (<string>) 2\ng (int) 1\n",
        "??? [???] unchanged 3 3; f unchanged 9 9; g (int) unchanged 1 1");
    CHECK_READS(&by_file, "f (a.py:1) 1\nf (a.py:2) 2\nf (b.py:1) 4\n",
                "a.py:f unchanged 3 3; b.py:f unchanged 4 4");
    CHECK(cgd_result(compare_strings(&by_line, "f (a.py:1) 1\nf (a.py:2) 2\n", "f (a.py:1) 2\n"))
              ->row_count == 2);
    CHECK_READS(&inclusive, "m;<[[u8; 2]; 32] as D>::f;[x]; y 4\n",
                "<[[u8; 2]; 32] as D>::f unchanged 4 4; [x] unchanged 4 4; m unchanged 4 4; y "
                "unchanged 4 4");
    CHECK_READS(&all_rows, "f() 1\n(g) 2\nh (:3) 4\ni (a:99999999999) 8\nj:k_[j] 16\n",
                "(g) unchanged 2 2; f() unchanged 1 1; h (:3) unchanged 4 4; i (a:99999999999) "
                "unchanged 8 8; j:k unchanged 16 16");
    CHECK_READS(&all_rows, "#3_worker;f 5\n# g;f 1\n#note 2\n", "f unchanged 5 5");
}

static void decimals_are_read_in_thousandths(void)
{
    CHECK_ROWS(NULL, "f 12\nf 7.25\nf 0.00100\n", "f 3\n", "f changed 19251 3000");
    CHECK_REFUSED(compare_strings(NULL, "f 3\n", "f 0.5\n"), CGD_MISMATCH, 1, "milliCount");
    CHECK_REFUSED(compare_strings(NULL, "f 1\n\nf 0.0625\n", "f 1\n"), CGD_UNSUPPORTED, 3,
                  "decimals");
    CHECK_REFUSED(compare_strings(NULL, "f 9223372036854775.808\n", "f 1\n"), CGD_DAMAGED, 1,
                  "overflows");
    text_set(&other, after_many("a;b 1\n", "a;b 2.0\na;b 2.5\n"));
    CHECK_REFUSED(compare(NULL, CGD_MIN_BLOCK, &other, &other, 0), CGD_UNSUPPORTED, 102,
                  "decimals");
}

static void marks_make_a_cut_an_error(void)
{
    CHECK_ROWS(NULL, "boot 2\n" BEGIN "f 1\n" END "reset in 5\n",
               "hello\n" BEGIN "f 2\n" END "bye\n", "f changed 1 2");
    CHECK_ROWS(NULL, BEGIN "f 1\n" END "boot\n" BEGIN "f 2\n" END, NULL, "f changed 1 2");
    CHECK_ROWS(NULL, "f 1\n" END "f 2\n", NULL, "f changed 1 2");
    CHECK_ROWS(NULL, "board | " BEGIN "board | f 1\nboard | " END, "f 2\n", "f changed 1 2");
    CHECK_REFUSED(compare_strings(NULL, BEGIN "f 1\n", "f 1\n"), CGD_CUT_SHORT, 2, "cgdelta end");
    CHECK_REFUSED(compare_strings(NULL, BEGIN TRACE BEGIN TRACE END, NULL), CGD_CUT_SHORT, 3,
                  "cgdelta end");
    CHECK_REFUSED(compare_strings(NULL, BEGIN "f 1\nf\n" END, "f 1\n"), CGD_DAMAGED, 3,
                  "not a stack");
    CHECK_REFUSED(compare_strings(NULL, BEGIN "f\ng 1\n" END, "f 1\n"), CGD_DAMAGED, 2,
                  "not a stack");
    CHECK_REFUSED(compare_strings(NULL, "f 1\n" END "f\ng 1\n", "f 1\n"), CGD_DAMAGED, 3,
                  "not a stack");
}

static void frames_tell_the_sides(void)
{
    CHECK_ROWS(NULL, "boot\nCandidate output:\nf 2\nBase output:\nf 1\n", NULL, "f changed 1 2");
    CHECK_ROWS(NULL, "Base output:\n" TRACE "Candidate output:\nhi\n" TRACE TRACE, NULL,
               "f changed 1 2");
    CHECK_ROWS(NULL,
               "Base output:\n" BEGIN SAMPLE(1, "c", "f") END
               "Candidate output:\nhi\n" BEGIN SAMPLE(2, "c", "f") END,
               NULL, "f changed 1 2");
    CHECK_REFUSED(compare_strings(NULL, "Base output:\nf 1\nCandidate output:\nf 2\n", "f 1\n"),
                  CGD_MISMATCH, 3, "both sides");
}

static void pasted_captures_read_as_clean_ones(void)
{
    CHECK_READS(&all_rows, "```text\n> f 1\n>\n> g;f 2\n```\n", "f unchanged 3 3");
    CHECK_READS(&all_rows, after_many("2025-01-31T12:00:00.5Z [  1.5] g;f 1\r\n", ""),
                "f unchanged 100 100");
    CHECK_READS(&all_rows, "$ perf script\n> a 1 1.000001: 7 c:\n> \t4f f+0x1 (/bin/a)\n>\n",
                "f unchanged 7 7");
    CHECK_READS(&all_rows, "\xEF\xBB\xBF\x1B[1mf\x1B[0m 1\r", "f unchanged 1 1");
}

static void samples_come_in_many_layouts(void)
{
    const cgd_options by_object = {.all = true, .by = CGD_BY_OBJECT};
    static const char *const layouts[] = {
        "dd 12 1.000001: 1 c:\n\t4f f+0x2 (/bin/a)\n\t50 main (/bin/a)\n\n",
        "   Web Content 2 12/13 [001] 1.000000001:   1 c:  ffff4f f (/a (deleted))\n",
        "java 12 c:\n4f f ([kernel.kallsyms])\n50 main (/bin/a)",
        "a 12 c: 4f f (/bin/a)\n",
        ":-1 -1 [000] 1.000001: c: prev=a next=b 5\n\n\t4f f (inlined)\n  f.c:12\n",
        "# header\nwarning\na 12 1.000001: c:\n\t4f f\n\t50 main\nFound 3 errors:\n",
    };

    for (size_t at = 0; at < sizeof layouts / sizeof *layouts; at++) {
        CHECK_READS(&all_rows, layouts[at], "f unchanged 1 1");
    }
    CHECK_READS(&all_rows,
                "dd 1 5 c:\n4f f(int) (/a)\ndd 1 2 c:\n4f g(int)\n\nbeef cake 1 1 c:\n\n",
                "??? [???] unchanged 1 1; f(int) unchanged 5 5; g(int) unchanged 2 2");
    CHECK_READS(&all_rows,
                SAMPLE(1, "c", "[unknown]") "a 1 1.000001: 2 c: 0 [unknown] ([unknown])\n",
                "??? [???] unchanged 2 2; ??? [a] unchanged 1 1");
    CHECK_READS(&all_rows, "java  3278 c: \n\t    7f1e2215d058  (/lib/libc.so)\n",
                "??? [libc.so] unchanged 1 1");
    CHECK_READS(&all_rows, "a 1 [000] 1.000001: sched:sched_switch: prev=a next=b\n",
                "??? [???] unchanged 1 1");
    text_set(&other, "");
    text_add(
        &other,
        "a 12345          5 c: x=%0200d\n\t4f f (/a)\n\na 12345          2 c: x=1\n\t4f f (/a)\n",
        0);
    CHECK_READS(&all_rows, other.bytes, "f unchanged 7 7");
    CHECK_READS(&all_rows, "                0 [unknown]\n           401136 f\n",
                "??? [???] unchanged 1 1; f unchanged 1 1");
    CHECK_READS(&all_rows, "U                401136 f\n", "f unchanged 1 1");
    CHECK_READS(&all_rows, "\t              dd 12345 1.000001: 3 c:            4f f (/a)\n",
                "f unchanged 3 3");
    CHECK_READS(&all_rows, "a\n\tffffffff816da4b2 f\n\na\n\t 4f f\n\t 50 main\n",
                "f unchanged 2 2");
    CHECK_READS(&by_object, SAMPLE(1, "c", "f") SAMPLE(2, "c", "g"), "/bin/a unchanged 3 3");
    CHECK_READS(&inclusive, "a 1 1.000001: 3 c:\n1 f (/a)\n2 g (/a)\n3 f (/a)\n4 main (/a)\n\n",
                "f unchanged 3 3; g unchanged 3 3; main unchanged 3 3");
    CHECK_REFUSED(compare_strings(NULL, SAMPLE(1, "c", "f") "a 1 1.000001: 1 c: 4f ma", NOTHING),
                  CGD_CUT_SHORT, 2, "cut short");
}

static void other_lines_of_perf_are_known_or_refused(void)
{
    const cgd_options by_object = {.all = true, .by = CGD_BY_OBJECT};
    const char *const chain = "a 1 1.000001: 3 c:\n\t4f g (inlined)\n  g.c:2\n\t4f f (/bin/a)\n"
                              "\t5f main (/bin/b)\n ilen: 1 insn: 90\n|12       return;\n"
                              "a 1 1.000001: metric: 0.5 insn per cycle\n"
                              "a 1 1.000002: 4 c:\n\t4f h (inlined)\n\t5f main (/bin/b)\n\n";

    CHECK_READS(&all_rows, chain, "g unchanged 3 3; h unchanged 4 4");
    CHECK_READS(&by_object, chain, "/bin/a unchanged 3 3; ??? unchanged 4 4");
    CHECK(has_note(compare_strings(NULL, SAMPLE(1, "c", "f") "a 1 1.1: PERF_RECORD_LOST lost 5\n",
                                   SAMPLE(1, "c", "f")),
                   "lost some samples of the base"));
    CHECK(has_note(compare_strings(NULL, SAMPLE(1, "c", "f"),
                                   SAMPLE(1, "c", "f") "Warning:\nProcessed 9 events and lost 1 "
                                                       "chunks!\n" SAMPLE(1, "c", "f")),
                   "lost some samples of the candidate"));
    CHECK_REFUSED(compare_strings(NULL, SAMPLE(1, "c", "f") "oops\n" SAMPLE(1, "c", "f"), NOTHING),
                  CGD_DAMAGED, 2, "no line of perf");
    CHECK_REFUSED(compare_strings(NULL, SAMPLE(1, "c", "f") "a 1 1.000002: 4f f\n", NOTHING),
                  CGD_DAMAGED, 2, "no line of perf");
    CHECK_REFUSED(
        compare_strings(NULL, SAMPLE(1, "c", "f") "\n\t              4f f (/bin/a)\n", NOTHING),
        CGD_DAMAGED, 3, "no line of perf");
    CHECK_REFUSED(compare_strings(NULL, SAMPLE(99999999999999999999, "c", "f"), NOTHING),
                  CGD_DAMAGED, 1, "overflows");
    text_set(&other, "");
    text_add(&other, "a 1 1.000001: 1 e%0100d: 4f f (/a)\n", 0);
    CHECK_REFUSED(compare_strings(NULL, other.bytes, NOTHING), CGD_TOO_BIG, 1, "too long");
}

static void kinds_of_core_share_an_event(void)
{
    const char *const hybrid = SAMPLE(1, "cpu_atom/cycles/P", "f")
        SAMPLE(2, "cpu_core/cycles/P", "f") SAMPLE(4, "cpu_core/cycles:P/", "f");

    CHECK_ROWS(NULL, hybrid, SAMPLE(9, "cycles:P", "f"), "f changed 7 9");
    CHECK(!has_note(compare_strings(NULL, hybrid, hybrid), "other events"));
    CHECK_ROWS(NULL, SAMPLE(1, "cpu_core/cycles/", "f"), SAMPLE(2, "cycles", "f"), "f changed 1 2");
    CHECK_READS(&all_rows, SAMPLE(1, "cpu_idle", "f"), "f unchanged 1 1");
    CHECK(has_note(
        compare_strings(NULL, SAMPLE(1, "c", "f") SAMPLE(1, "d", "f"), SAMPLE(1, "c", "f")),
        "base also has samples of other events"));
}

static void events_turn_up_in_any_order(void)
{
    static const char *const limit[] = {"faults=1%"};
    static const char *const define[] = {"Cost=cycles:u+10*faults"};
    const char *const base =
        SAMPLE(5, "cycles:u", "f") SAMPLE(1, "faults", "g") SAMPLE(1, "rare", "f");
    const char *const cand =
        SAMPLE(3, "faults", "g") SAMPLE(7, "cycles:u", "f") SAMPLE(1, "new", "f");
    const cgd_options second = {.show = "faults,cycles:u"};
    const cgd_options every = {.show = "all", .sort = "faults"};
    const cgd_options limited = {.limits = {{limit, 1}}};
    const cgd_options derived = {.show = "Cost", .defines = {define, 1}};
    const cgd_options missing = {.show = "new"};

    CHECK_ROWS(NULL, base, cand, "f changed 5 7");
    CHECK_ROWS(&second, base, cand, "g changed 1 3; f changed 0 0");
    CHECK_ROWS(&derived, base, cand, "g changed 10 30; f changed 5 7");
    CHECK(cgd_result(compare_strings(&limited, base, cand))->event_count == 2);
    CHECK_REFUSED(compare_strings(&missing, base, cand), CGD_MISMATCH, 3, "cycles:u faults rare");
    CHECK_REFUSED(compare_strings(NULL, base, SAMPLE(1, "faults", "f")), CGD_MISMATCH, 1,
                  "no event");
    CHECK_REFUSED(compare_strings(NULL, PROFILE, base), CGD_MISMATCH, 3, "in common");

    cgd *d = compare_strings(&every, base, cand);

    CHECK(cgd_result(d)->event_count == 2 && span_is(cgd_event_name(d, 1), "faults") &&
          has_note(d, "events"));
    d = compare_strings(&every, base, base);
    CHECK(cgd_result(d)->event_count == 3 && span_is(cgd_event_name(d, 2), "rare") &&
          !has_note(d, "events"));

    text_set(&input, "");
    for (int count = 0; count < 100; count++) {
        text_add(&input, "a 1 1.000001: 1 event%d: 4f f (/a)\n", count);
    }
    const cgd_options plain_all = {.show = "all"};

    CHECK_REFUSED(compare(&plain_all, 1 << 20, &input, &input, 0), CGD_TOO_BIG, 9,
                  "too many events");
    CHECK(cgd_failure(compare(NULL, 1 << 20, &input, &input, 0))->status == CGD_TOO_BIG);
}

static void a_snapshot_has_every_event(void)
{
    static char block[1 << 16];
    const cgd_options options = {.snapshot = true, .all = true};
    const cgd_options second = {.show = "faults"};
    cgd *const d = cgd_init(block, sizeof block, &options);

    feed(d, CGD_CAND, text_set(&input, SAMPLE(5, "cycles:u", "f") SAMPLE(2, "faults", "g")), 0);
    feed(d, CGD_CAND, &input, 0);
    CHECK(cgd_finish(d) == CGD_OK && cgd_result(d)->event_count == 1);
    CHECK(strstr(render(d, CGD_FORMAT_SNAPSHOT, &other)->bytes, "events: cycles:u faults\n") !=
          NULL);
    CHECK_ROWS(&second, other.bytes, input.bytes, "g changed 4 2");
}

/* In the least block, a line of 600 bytes comes in windows. */
static void long_lines_keep_their_totals_and_names(void)
{
    const cgd_options with_causes = {.all = true, .causes = true};
    static const char *const forms[] = {"a;%s;b;%s%d 7\n",
                                        "a 1 1.000001: 7 c:\n4f %s%s%d+0x1 (/a)\n5f b (/a)\n"};
    char name[1500] = "";

    for (size_t length = 200; length < sizeof name - 1; length += 37) {
        memset(name, 'n', length);
        for (size_t form = 0; form < 2; form++) {
            text_set(&input, "");
            for (int line = 0; line < 3; line++) {
                text_add(&input, forms[form], name, name, line % 2);
            }
            const int64_t unit = 7;
            cgd *const d = compare(&all_rows, CGD_MIN_BLOCK, &input, &input, length);
            cgd_figures figures;
            cgd_row row;

            if (CHECK(succeeded(d) && cgd_result(d)->row_count == 2 && cgd_row_at(d, 0, &row))) {
                cgd_row_figures(d, &row, 0, &figures);
                CHECK(figures.cost[0] == figures.cost[1] &&
                      (figures.cost[0] == unit || figures.cost[0] == 2 * unit));
                cgd_total(d, 0, &figures);
                CHECK(figures.cost[0] == 3 * unit);
            }
        }
    }
    text_set(&other, after_many("abcdefgh;", "f 1\n"));
    CHECK_TEXT(list_rows(compare(&all_rows, CGD_MIN_BLOCK, &other, &other, 0)), "f unchanged 1 1");
    cgd *const too_deep = compare(&inclusive, CGD_MIN_BLOCK, &other, &other, 0);

    CHECK(succeeded(too_deep) && !cgd_result(too_deep)->exact);
    CHECK_TEXT(list_rows(compare(&with_causes, 32 << 10, &other, &other, 0)), "f unchanged 1 1");
    text_set(&other, after_many("long words ", "\n" PROFILE));
    CHECK_TEXT(list_rows(compare(&all_rows, CGD_MIN_BLOCK, &other, &other, 0)), "f unchanged 5 5");
}

/* A roomy block remembers frames, and sums stacks in a tree. */
static void short_cuts_change_nothing(void)
{
    static text stacks[2];
    const cgd_options callers = {.all = true, .callers = PATTERN_IF(1, "function_1")};
    const cgd_options *const options[] = {&all_rows, &inclusive, &callers};

    for (uint64_t round = 0; round < 30; round++) {
        uint64_t seed = round;
        uint32_t frames[12];

        for (size_t side = 0; side < 2; side++) {
            uint32_t depth = 0;

            text_set(&stacks[side], "");
            for (int line = 0; line < (round < 3 ? 2000 : 40); line++) {
                depth = random_below(&seed, depth + 1);
                do {
                    frames[depth++] = random_below(&seed, 12);
                } while (depth < 11 && random_below(&seed, 3) > 0);
                depth -= depth == 12;
                for (uint32_t at = 0; at < depth; at++) {
                    text_add(&stacks[side], "%sfunction_%u", at > 0 ? ";" : "", frames[at]);
                }
                text_add(&stacks[side], " %u\n", random_below(&seed, 1000));
            }
        }
        render(compare(options[round % 3], 4 << 20, &stacks[0], &stacks[1], 0), CGD_FORMAT_TEXT,
               &other);
        cgd *const d = compare(options[round % 3], ROOMY, &stacks[0], &stacks[1], round);

        CHECK(succeeded(d));
        CHECK_TEXT(render(d, CGD_FORMAT_TEXT, &input)->bytes, other.bytes);
    }
}

/* More frames and paths than are remembered; then more names than leave the block roomy. */
static void full_memories_lose_nothing(void)
{
    for (int padding = 1; padding <= 200; padding += 199) {
        cgd_figures figures;
        cgd_row row;

        text_set(&input, "");
        for (int line = 0; line < 24000; line++) {
            text_add(&input, "main;f%0*d;leaf 3\n", padding, line);
        }
        cgd *const d = compare(&inclusive, 9 << 20, &input, text_set(&other, "main;leaf 1\n"), 0);

        CHECK(succeeded(d) && find_row(d, "leaf", &row, &figures) && figures.cost[0] == 72000);
        CHECK(succeeded(d) && find_row(d, "main", &row, &figures) && figures.cost[0] == 72000);
    }
}

static void other_formats_are_named(void)
{
    static const struct {
        const char *start;
        const char *words;
    } files[] = {{"PERFILE2h", "perf script -i FILE"},
                 {"#\n# Samples: 3 of event\n 33% ls [.] f\n", "perf report"},
                 {"Flat profile:\n\n", "gprof's text"},
                 {"IN: main\n0x10:  b510  push {r4}\n", "no runs"},
                 {"{\"dhatFileVersion\":2\n,\"mode\":\"heap\"\n", "--xtree-memory=full"},
                 {"gmon\x01", "gmon.out"},
                 {"\x0A\x04\x08\x01\x10\x02", "pprof"},
                 {"\x48\x80\x94\xEB\xDC\x03", "pprof"}};

    for (size_t at = 0; at < sizeof files / sizeof *files; at++) {
        CHECK_REFUSED(compare_strings(NULL, files[at].start, NOTHING), CGD_NOT_PROFILE, 0,
                      files[at].words);
    }
}

int main(void)
{
    RUN(stacks_charge_their_leaves);
    RUN(stacks_give_callers_but_no_counts);
    RUN(text_that_only_starts_like_stacks_leaves_no_trace);
    RUN(logs_are_no_captures);
    RUN(a_boot_log_is_dropped_if_it_can_be_held);
    RUN(frames_lose_what_tools_add);
    RUN(decimals_are_read_in_thousandths);
    RUN(other_lines_of_perf_are_known_or_refused);
    RUN(kinds_of_core_share_an_event);
    RUN(marks_make_a_cut_an_error);
    RUN(frames_tell_the_sides);
    RUN(pasted_captures_read_as_clean_ones);
    RUN(samples_come_in_many_layouts);
    RUN(events_turn_up_in_any_order);
    RUN(a_snapshot_has_every_event);
    RUN(long_lines_keep_their_totals_and_names);
    RUN(short_cuts_change_nothing);
    RUN(full_memories_lose_nothing);
    RUN(other_formats_are_named);
    return check_done("captures");
}
