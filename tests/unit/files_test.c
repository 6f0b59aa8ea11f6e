/* Files under two roots. */
#include "support/cases.h"

static text sides[2];

/* Files are written "path cost|". */
static void spell(text *out, const char *files)
{
    text_set(out, "events: Ir\n");
    for (const char *end = NULL; (end = strchr(files, '|')) != NULL; files = end + 1) {
        const char *const cost = strchr(files, ' ');

        text_add(out, "fl=%.*s\nfn=f\n1%.*s\n", (int)(cost - files), files, (int)(end - cost),
                 cost);
    }
}

static const char *rows_of(cgd_by by, const char *base, const char *cand)
{
    static cgd_options options;

    options.by = by;
    spell(&sides[0], base);
    spell(&sides[1], cand);
    return list_rows(compare(&options, ROOMY, &sides[0], &sides[1], 0));
}

static void files_are_paired_across_roots(void)
{
    CHECK_TEXT(rows_of(CGD_BY_FILE, "base-tree/src/a.c 100|", "./src/a.c 900|"),
               "./src/a.c renamed 100 900 was base-tree/src/a.c");
    CHECK_TEXT(rows_of(CGD_BY_FILE_FUNCTION, "old\\lib.rs 100|", "lib.rs 900|"),
               "lib.rs:f renamed 100 900 was old\\lib.rs:f");
    CHECK_TEXT(rows_of(CGD_BY_FILE, "x-1.0.4/lib.rs 10|y-2.0/lib.rs 500|",
                       "x-1.0.27/lib.rs 500|y-2.1/lib.rs 20|"),
               "x-1.0.27/lib.rs renamed 10 500 was x-1.0.4/lib.rs; "
               "y-2.1/lib.rs renamed 500 20 was y-2.0/lib.rs");
    CHECK_TEXT(rows_of(CGD_BY_FILE, "a/lib.rs 100|a/parse.rs 5|", "b/lib.rs 900|b/parse.rs 6|"),
               "b/lib.rs renamed 100 900 was a/lib.rs; b/parse.rs renamed 5 6 was a/parse.rs");
}

static void these_files_stay_apart(void)
{
    CHECK_TEXT(rows_of(CGD_BY_FILE, "a/src/lib.rs 100|", "b/src/lib.rs 110|"),
               "b/src/lib.rs added 0 110; a/src/lib.rs removed 100 0");
    CHECK_TEXT(rows_of(CGD_BY_FILE, "a/scan.c 100|", "a/rescan.c 100|"),
               "a/rescan.c added 0 100; a/scan.c removed 100 0");
    CHECK_TEXT(rows_of(CGD_BY_FILE, "a/scan.c 100|", "b/scan.c 300|c/scan.c 200|"),
               "b/scan.c added 0 300; c/scan.c added 0 200; a/scan.c removed 100 0");
}

static void functions_and_diffs_need_more_than_the_file(void)
{
    const cgd_options by_file = {.by = CGD_BY_FILE};
    const cgd_options by_both = {.by = CGD_BY_FILE_FUNCTION};
    const cgd_options by_object = {.by = CGD_BY_OBJECT};

    CHECK_ROWS(&by_both, "events: Ir\nfl=a/x.c\nfn=f\n1 7\n", "events: Ir\nfl=b/x.c\nfn=g\n1 8\n",
               "b/x.c:g added 0 8; a/x.c:f removed 7 0");
    CHECK_ROWS(&by_object, "events: Ir\nob=a/x\nfn=f\n1 7\n", "events: Ir\nob=b/x\nfn=f\n1 8\n",
               "b/x added 0 8; a/x removed 7 0");
    text_set(&sides[0], "desc: Files compared: a; b\nevents: Ir\n"
                        "fl=a/x.c\nfn=f\n0 -700\nfl=b/x.c\nfn=f\n0 700\n"
                        "fl=c/y.c\nfn=f\n0 -90\nfl=d/y.c\nfn=f\n0 10\n");
    CHECK_TEXT(list_rows(compare(&by_file, ROOMY, &sides[0], NULL, 0)),
               "c/y.c changed 0 -90; d/y.c changed 0 10; b/x.c renamed 0 0 was a/x.c");
}

int main(void)
{
    RUN(files_are_paired_across_roots);
    RUN(these_files_stay_apart);
    RUN(functions_and_diffs_need_more_than_the_file);
    return check_done("files");
}
