/* The corners of reports: how a row is taken apart, and what a cut-off leaves uncertain. */
#include "support/cases.h"

#define HEAD(origin, events, threshold, totals)                                                    \
    DASHES origin "\nEvents shown: " events "\nEvent sort order: Ir\nThresholds: " threshold       \
                  "\n\n" DASHES events "\n" DASHES totals "  PROGRAM TOTALS\n\n"
#define TABLE DASHES "Ir  file:function\n" DASHES
#define FLAT(threshold, totals) HEAD("Profile data file 'a'", "Ir", threshold, totals) TABLE
#define NESTED(origin, totals, files, functions)                                                   \
    HEAD("Invocation: cg_annotate " origin, "Ir", "0.1%", totals)                                  \
    DASHES "-- File:function summary\n" DASHES files DASHES                                        \
           "-- Function:file summary\n" DASHES functions

static const cgd_options by_file = {.by = CGD_BY_FILE};
static const cgd_options by_object = {.by = CGD_BY_OBJECT};

static void a_row_splits_into_file_function_and_object(void)
{
    static const char report[] = FLAT(
        "100", "45 (100.0%)") "9 (20.00%)  C:\\src\\x.c:a::f[abi:cxx11] [C:\\x.exe]\n"
                              "8 (17.78%)  php:internal:php::sleep\n"
                              "7 (15.56%)  :Hash::[]\n"
                              "6 (13.33%)  /r/<internal:numeric>:g(int (&) [3]) [clone .cold]\n"
                              "5 (11.11%)  ???:(below main) [/lib/c [1].so]\n"
                              "4 ( 8.89%)  ???:0x10 [/lib/c.so]\n"
                              "3 ( 6.67%)  <stdin:operator new [] \n"
                              "3 ( 6.67%)  ???:-[A b:] [???]\n"
                              ".           ???:never_ran\n";

    CHECK_ROWS(NULL, NOTHING, report,
               "a::f[abi:cxx11] added 0 9; php::sleep added 0 8; Hash::[] added 0 7; g(int (&) "
               "[3]) added 0 6; "
               "(below main) added 0 5; 0x10 [c.so] added 0 4; -[A b:] added 0 3; operator new [] "
               "added 0 3");
    CHECK_ROWS(&by_file, NOTHING, report,
               "??? added 0 19; C:\\src\\x.c added 0 9; php:internal added 0 8; "
               "/r/<internal:numeric> added 0 6; <stdin added 0 3");
    CHECK_ROWS(NULL, NOTHING,
               NESTED("a", "14", "< 14 x:y\n",
                      "> 9 a::f:C:\\x.c\n> 3 php::sleep:php:internal\n> 2 -[A b:]:\n  2 a.m\n"),
               "a::f added 0 9; php::sleep added 0 3; -[A b:] added 0 2");
}

static void a_missing_piece_is_bounded_by_the_last_row(void)
{
    static const char base[] =
        FLAT("90", "1,000") "500 a:f [/x]\n300 a:g [/x]\n60 b:g\n40 a:old [/x]\n";
    static const char cand[] =
        FLAT("90", "1,000") "520 a:f [/x]\n300 a:g [/x]\n45 a:h [/x]\n35 b:h\n";
    const cgd_options exact = {.exact = true};
    const cgd_options all = {.show = "all"};
    cgd_figures figures;
    cgd_row row;

    CHECK_ROWS(
        NULL, base, cand,
        "h uncertain 0+80 80; g uncertain 360 300+35; old uncertain 40 0+35; f changed 500 520");
    CHECK_ROWS(&by_object, base, cand, "/x uncertain 840+60 865+35");
    CHECK_ROWS(NULL, "events: Ir\nfn=f\n1 500\n", cand,
               "g uncertain 0 300+100; h uncertain 0 80+100; f uncertain 500 520+100");
    CHECK_REFUSED(compare_strings(&exact, base, cand), CGD_INEXACT, 0, "give the raw profiles");

    /* Rows were not cut by Dr, so one unlisted piece may hold all of it. */
    cgd *const d = compare_strings(
        &all, HEAD("Data file: a", "Ir Dr", "1", "100 50") TABLE "90 5 a:f\n4 5 a:g\n",
        HEAD("Data file: a", "Ir Dr", "1", "100 50") TABLE "90 5 a:f\n4 5 a:g\n3 1 a:h\n");

    if (CHECK(find_row(d, "h", &row, &figures) && figures.slack[CGD_BASE] == 4)) {
        cgd_row_figures(d, &row, 1, &figures);
        CHECK(figures.slack[CGD_BASE] == 40);
    }
}

static void a_nested_sum_that_is_left_out_may_be_any_size(void)
{
    CHECK_ROWS(NULL, NESTED("a", "1,000", "", "> 900 f:a\n> 10 g:a\n"),
               NESTED("a", "1,000", "", "> 900 f:a\n> 10 g:a\n> 70 h:\n 20 a\n"),
               "h uncertain 0+90 70");
}

static void a_diff_report_has_signed_rows(void)
{
    cgd *const d = compare_strings(NULL,
                                   NESTED("--diff a b", "-7 (100.0%)", "",
                                          "> \xE2\x88\x92"
                                          "9\xC2\xA0(n/a, 128.6%) f:a\n> +1 (-14.3%, n/a) g:a\n"),
                                   NULL);

    CHECK_TEXT(list_rows(d), "f changed 0 -9; g changed 0 1");
    CHECK(!cgd_result(d)->exact && has_note(d, "this diff leaves out") && books_balance(d, 1));
}

static void a_report_that_stops_early_says_so(void)
{
    cgd *const d = compare_strings(NULL, FLAT("99", "100") "60 a:f\n40 a:grow\n",
                                   FLAT("99", "100") "60 a:f\n30 a:gr");

    CHECK_TEXT(list_rows(d), "grow uncertain 40 0+40");
    CHECK(has_note(d, "the candidate report stops before"));
}

static void what_cannot_be_read_rightly_is_refused(void)
{
    const cgd_options inclusive = {.inclusive = true};

    CHECK_REFUSED(compare_strings(NULL, NOTHING, FLAT("99", "100") "100 a:main\n90 a:f\n"),
                  CGD_UNSUPPORTED, 0, "--inclusive=yes");
    CHECK_REFUSED(compare_strings(&inclusive, NOTHING, FLAT("99", "100")), CGD_UNSUPPORTED, 3,
                  "no call data");
    CHECK_REFUSED(compare_strings(NULL, NOTHING, FLAT("99", "100") "60 a:f(int,\nlong)\n40 a:g\n"),
                  CGD_DAMAGED, 16, "wrapped");
    CHECK_REFUSED(compare_strings(NULL, NOTHING, FLAT("99", "1,000") "9,00 a:f\n40 a:g\n"),
                  CGD_DAMAGED, 15, "does not belong");
    CHECK_REFUSED(compare_strings(NULL, NOTHING, FLAT("99", "1.000")), CGD_DAMAGED, 10,
                  "like 1,234");
    CHECK_REFUSED(compare_strings(NULL, NOTHING, FLAT("99", "99,999,999,999,999,999,999")),
                  CGD_DAMAGED, 10, "overflows");
    CHECK_REFUSED(compare_strings(NULL, NOTHING, HEAD("", "Ir", "99", "100")), CGD_CUT_SHORT, 11,
                  "cut short");
}

static void a_report_without_a_header_is_read_by_its_heading(void)
{
#define TOTALS "100 PROGRAM TOTALS\n"
    const cgd_options second = {.show = "Dr"};

    CHECK_ROWS(NULL, TOTALS TABLE "100 a:f\n" TOTALS "Ir file:function\n90 a:f\n10 a:g\n", NULL,
               "f changed 100 90; g added 0 10");
    CHECK_ROWS(&second, "events: Dr\nsummary: 0\n",
               "9 (100.0%) 4 (100.0%) PROGRAM TOTALS (calculated)\n\n-- Function:file summary\n"
               "  Ir____ Dr____  function:file\n\n> 9 (100.0%, 100.0%) 4 (100.0%, 100.0%) f:a\n",
               "f added 0 4");
    CHECK(cgd_result(compare_strings(NULL, "creator: x\nevents: Ir\nsummary: 0\n",
                                     TOTALS TABLE "100 a:f\n"))
              ->note_count == 0);
    CHECK_REFUSED(compare_strings(NULL, NOTHING, TOTALS "\n100 a:f\n"), CGD_DAMAGED, 3,
                  "no header names this report's events");
    CHECK_ROWS(&by_file, NOTHING, TOTALS "Ir__ file:function\n< 100 a:f\n-- Function:file\n",
               "a added 0 100");
    CHECK_ROWS(NULL, NOTHING, "-5 PROGRAM TOTALS\nIr file:function\n-5 a:f\n", "f added 0 -5");
    CHECK_REFUSED(compare_strings(NULL, NOTHING, TOTALS "> 100 f:a\n"), CGD_DAMAGED, 2,
                  "no header names");
    CHECK_REFUSED(compare_strings(NULL, NOTHING, TOTALS "Dr file:function\n"), CGD_MISMATCH, 2,
                  "no events in common");
    CHECK_REFUSED(compare_strings(NULL, NOTHING, TOTALS), CGD_DAMAGED, 1, "no header names");
    CHECK_REFUSED(compare_strings(NULL, NOTHING, TABLE "100 a:f\n"), CGD_DAMAGED, 2,
                  "PROGRAM TOTALS above this table is missing");
    CHECK_REFUSED(compare_strings(NULL, NOTHING, TOTALS "Ir Dr file:function\n"), CGD_DAMAGED, 2,
                  "one figure like 1,234 for each");
}

static void a_summary_just_above_the_rows_is_no_cut(void)
{
    CHECK(cgd_result(compare_strings(NULL, FLAT("100", "1,002") "1,000 a:f\n\n",
                                     FLAT("100", "1,000") "1,000 a:f\n\n"))
              ->note_count == 0);
}

int main(void)
{
    RUN(a_row_splits_into_file_function_and_object);
    RUN(a_missing_piece_is_bounded_by_the_last_row);
    RUN(a_nested_sum_that_is_left_out_may_be_any_size);
    RUN(a_diff_report_has_signed_rows);
    RUN(a_report_that_stops_early_says_so);
    RUN(what_cannot_be_read_rightly_is_refused);
    RUN(a_report_without_a_header_is_read_by_its_heading);
    RUN(a_summary_just_above_the_rows_is_no_cut);
    return check_done("report");
}
