/* The diff reader, on diffs as tools and people make them. */
#include "base/path.h"
#include "base/span.h"
#include "store/edits/diff.h"
#include "support/drive.h"

#define HEAD "--- a/x.c\n+++ b/x.c\n"
#define GIT_HEAD "diff --git a/x.c b/x.c\nindex 1111111..2222222 100644\n" HEAD
#define ONE_LINE "@@ -5 +5 @@\n-a\n+b\n"

static uint64_t block[1 << 14];
static const cgd_diff *latest;

/* "base>cand from-end>from-end" for each hunk, with "+" if it joins the last and "!" for a
 * definition; or the error. */
static const char *read_in_steps(const char *input, size_t length, size_t size, size_t step)
{
    static text list;
    cgd_diff *const diff = cgd_diff_init(memset(block, 0xA5, size), size);

    for (size_t at = 0; at < length; at += step) {
        (void)cgd_diff_push(diff, input + at, step < length - at ? step : length - at);
    }
    text_set(&list, "");
    latest = diff;
    if (cgd_diff_end(diff) != CGD_OK) {
        const cgd_error *const error = cgd_diff_failure(diff);

        text_add(&list, "%d: %.*s", (int)error->line, (int)strcspn(error->message, ";,"),
                 error->message);
        return list.bytes;
    }
    for (const cgd_hunk *hunk = diff->hunks; hunk < diff->hunks + diff->hunk_count; hunk++) {
        const cgd_span *const paths = cgd_diff_file_at(diff, hunk->file)->paths;

        if (hunk == diff->hunks || hunk->file != hunk[-1].file) {
            text_add(&list, "%.*s>%.*s ", (int)paths[0].length, paths[0].text, (int)paths[1].length,
                     paths[1].text);
        }
        text_add(&list, "%s%u-%u>%u-%u%s ", diff->hunks + hunk->edit != hunk ? "+" : "",
                 hunk->from[0], hunk->end[0], hunk->from[1], hunk->end[1],
                 (hunk->traits & CGD_HUNK_DEFINES) != 0 ? "!" : "");
    }
    return list.bytes;
}

static const char *read_diff(const char *input)
{
    static text by_byte;

    text_set(&by_byte, read_in_steps(input, strlen(input), sizeof block, 1));

    const char *const whole = read_in_steps(input, strlen(input), sizeof block, SIZE_MAX / 2);

    CHECK_TEXT(by_byte.bytes, whole);
    return whole;
}

#define READS(input, expected) CHECK_TEXT(read_diff(input), expected)

static void context_is_no_part_of_a_hunk(void)
{
    READS(GIT_HEAD "@@ -2,7 +2,8 @@ f()\n a\n\n-b\n+c\n+d\n e\n--- f\n+++ g\n h\n i\n",
          "x.c>x.c 4-5>4-6 +6-7>7-8 ");
    READS(HEAD "@@ -0,0 +1 @@\n+a\n@@ -7,2 +7,0 @@\n-a\n-b\n@@ -15,0 +15 @@\n+c\n",
          "x.c>x.c 1-1>1-2 +7-9>8-8 16-16>15-16 ");
    READS(HEAD "@@ -5 +5 @@\n-a\n\\ No newline at end of file\n+b\n\\ No newline at end of file\n",
          "x.c>x.c 5-6>5-6 ");
}

static void it_may_be_saved_in_any_way(void)
{
    READS("\xEF\xBB\xBF--- a/x.c\r\n+++ b/x.c\r\n@@ -5 +5 @@\r\n-a\r\n+b\r\n", "x.c>x.c 5-6>5-6 ");
    READS("\033[1m--- a/x.c\033[m\n+++ b/x.c\n\033[36m@@ -5 +5 @@\033[m\n\033[31m-a\033[m\n+b",
          "x.c>x.c 5-6>5-6 ");
    READS("Subject: x\n\n--- a list\n- item\n+++ so\n+++ on\n---\n x.c | 2 +-\n" GIT_HEAD ONE_LINE
          "-- \n2.39\n",
          "x.c>x.c 5-6>5-6 ");
    READS("", "");
    READS("\n \n", "");
}

static void paths_lose_their_prefixes(void)
{
    READS("--- old/s/x.c\t2024-01-01\n+++ /tmp/new/s/x.c\t2024\n" ONE_LINE, "s/x.c>s/x.c 5-6>5-6 ");
    READS("--- s/x.c\n+++ s/x.c\n" ONE_LINE, "s/x.c>s/x.c 5-6>5-6 ");
    READS("--- i/a/x y.c\t\n+++ w/a/x y.c\t\n" ONE_LINE, "a/x y.c>a/x y.c 5-6>5-6 ");
    READS("--- x.c.orig\n+++ x.c\n" ONE_LINE, "x.c>x.c 5-6>5-6 ");
    READS("--- old.c\n+++ newer.c\n" ONE_LINE, "old.c>newer.c 5-6>5-6 ");
    READS("--- \"a/\\303\\251\\t\\\".c\"\n+++ \"b/\\303\\251\\t\\\".c\"\n" ONE_LINE,
          "\xC3\xA9\t\".c>\xC3\xA9\t\".c 5-6>5-6 ");
}

static void files_come_go_and_move(void)
{
    READS("diff --git a/n.c b/n.c\nnew file mode 100644\nindex 0000000..1111111\n"
          "--- /dev/null\n+++ b/n.c\n@@ -0,0 +1,2 @@\n+a\n+b\n"
          "diff --git a/p.png b/p.png\nindex 1..2\nBinary files a/p.png and b/p.png differ\n"
          "diff --git a/o.c b/o.c\ndeleted file mode 100644\n--- a/o.c\n+++ /dev/null\n"
          "@@ -1 +0,0 @@\n-a\n"
          "diff --git a/s b/s\nold mode 100644\nnew mode 100755\n",
          ">n.c 1-1>1-3 o.c> 1-2>1-1 ");
    READS("diff --git a/p/x.c b/q/x.c\nsimilarity index 90%\nrename from p/x.c\nrename to q/x.c\n"
          "--- a/p/x.c\n+++ b/q/x.c\n" ONE_LINE,
          "p/x.c>q/x.c 5-6>5-6 ");
    READS("diff --git a/x.c b/y.c\ncopy from x.c\ncopy to y.c\n--- a/x.c\n+++ b/y.c\n" ONE_LINE,
          ">y.c 5-6>5-6 ");
    READS("Only in new: y.c\n", "");
}

static void patches_of_a_series_are_one_change(void)
{
    READS(HEAD "@@ -20 +20 @@\n-a\n+b\n" HEAD "@@ -1,0 +2,2 @@\n+c\n+d\n",
          "x.c>x.c 2-2>2-4 20-21>22-23 ");
    READS(HEAD "@@ -4,0 +5 @@\n+a\n" HEAD "@@ -5 +4,0 @@\n-a\n", "");
    READS(HEAD ONE_LINE "diff --git a/x.c b/y.c\nrename from x.c\nrename to y.c\n"
                        "diff --git a/y.c b/y.c\n--- a/y.c\n+++ b/y.c\n@@ -6 +6 @@\n-a\n+b\n",
          "x.c>y.c 5-7>5-7 ");
    READS(GIT_HEAD ONE_LINE GIT_HEAD ONE_LINE,
          "11: this patch does not follow on from the file's last one");
}

/* Lines are known by their numbers in the base, and new ones are 0. */
static void a_series_leaves_every_other_line_in_place(void)
{
    enum { START = 60 };
    static text input;

    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        uint32_t lines[4 * START];
        uint32_t count = START;

        for (uint32_t at = 0; at < count; at++) {
            lines[at] = at + 1;
        }
        text_set(&input, "");
        for (int patch = 0; patch < 8; patch++) {
            const uint32_t removed = random_below(&seed, 4);
            const uint32_t added = random_below(&seed, 4) + (removed == 0);
            const uint32_t at = random_below(&seed, count - removed + 1);

            text_add(&input, HEAD "@@ -%u,%u +%u,%u @@\n%.*s%.*s", at + (removed > 0), removed,
                     at + (added > 0), added, (int)(3 * removed), "-a\n-a\n-a\n", (int)(3 * added),
                     "+b\n+b\n+b\n+b\n");
            memmove(lines + at + added, lines + at + removed,
                    (count - at - removed) * sizeof *lines);
            memset(lines + at, 0, added * sizeof *lines);
            count += added - removed;
        }
        (void)read_in_steps(input.bytes, input.length, CGD_MIN_DIFF_BLOCK, input.length);

        const cgd_hunk *hunk = latest->hunks;
        uint32_t shift = 0;

        for (uint32_t line = 1; line <= count; line++) {
            for (; hunk < latest->hunks + latest->hunk_count && hunk->end[1] <= line; hunk++) {
                shift = hunk->end[0] - hunk->end[1];
            }
            const bool is_changed =
                hunk < latest->hunks + latest->hunk_count && hunk->from[1] <= line;

            CHECK(lines[line - 1] == (is_changed ? 0 : line + shift));
        }
    }
}

static bool counts(const char *file, const char *removed, const char *added)
{
    static text input;

    text_add(text_set(&input, ""), "--- %s\n+++ %s\n@@ -5 +5 @@\n-%s\n+%s\n", file, file, removed,
             added);
    return read_diff(input.bytes)[0] != '\0';
}

static void comments_and_blanks_are_no_edits(void)
{
    static char long_line[3000];

    CHECK(!counts("x.c", "f(a,b); // one", "\tf(a, b); /* two */"));
    CHECK(!counts("x.rs", " * one", "** two */"));
    CHECK(!counts("x.h", "/* one", "/* two"));
    CHECK(counts("x.c", "", "/*"));
    CHECK(counts("x.c", "*p = 1", "*p = 2"));
    CHECK(counts("x.c", "  * one;", "  * two;"));
    CHECK(counts("x.c", "f(\"\\\"// one\");", "f(\"\\\"// two\");"));
    CHECK(counts("x.c", "f(\"a b\");", "f(\"ab\");"));
    CHECK(counts("x.py", "f()", "    f()"));
    CHECK(counts("x.c", ".", "."));
    CHECK(counts("x.c", "", memset(long_line, ' ', sizeof long_line - 1)));
    READS(HEAD "@@ -5 +5 @@\n-pub const N: u8 = 1;\n+b\n@@ -15 +15 @@\n-a \\\n+b \\\n",
          "x.c>x.c 5-6>5-6! 15-16>15-16! ");
}

static void a_bad_diff_is_refused_at_its_line(void)
{
    READS("events: Ir\nfn=f\n", "1: this is not a unified diff");
    READS("Only in b: y\nBinary files a/p and b/p differ\ndiff -r a/x b/x\n5d4\n< a\n",
          "1: this is not a unified diff");
    READS("5c5\n< a\n---\n> b\n", "1: this is not a unified diff");
    READS(HEAD "@@ -5,2 +5 @@\n-a\n", "4: the diff is cut short");
    READS(GIT_HEAD, "4: the diff is cut short");
    READS("diff --git a/x b/x\nindex 1111111..2222222\n", "2: the diff is cut short");
    READS(HEAD ONE_LINE "@@ -9", "6: the diff is cut short");
    READS(HEAD ONE_LINE "diff --g", "6: the diff is cut short");
    READS(HEAD "@@ -5,2 +5 @@\n-a\n" GIT_HEAD, "5: the hunk lacks lines that its @@ line counts");
    READS(HEAD "@@ -5 +5 @@\n-a\n-b\n", "5: the hunk lacks lines that its @@ line counts");
    READS(HEAD "@@ -5 +5 @@\n+a\n+b\n", "5: the hunk lacks lines that its @@ line counts");
    READS(HEAD ONE_LINE "+c\n", "6: the hunk has more lines than its @@ line counts");
    READS(ONE_LINE, "1: this hunk has no --- and +++ lines to name its file");
    READS(GIT_HEAD "text\n", "5: expected a hunk's @@ line");
    READS(HEAD "@@@ -1 -1 +1 @@@\n", "3: this is the diff of a merge");
    READS(HEAD ONE_LINE ONE_LINE, "6: expected @@ -LINE");
    for (const char *range = "x +1\0"
                             "1,x +1\0"
                             "1\0"
                             "1 +0\0"
                             "1 +1x\0"
                             "9999999999 +1\0"
                             "1,9999999999 +1\0";
         *range != '\0'; range += strlen(range) + 1) {
        static text input;

        text_add(text_set(&input, HEAD), "@@ -%s @@\n", range);
        READS(input.bytes, "3: expected @@ -LINE");
    }
    CHECK(cgd_diff_init(block, CGD_MIN_DIFF_BLOCK - 1) == NULL &&
          cgd_diff_init(NULL, sizeof block) == NULL);
}

static void a_large_diff_keeps_whole_files(void)
{
    static text input;

    text_set(&input, "--- y.c\n+++ y.c\n" ONE_LINE HEAD);
    for (int line = 10; line <= 10000; line += 10) {
        text_add(&input, "@@ -%d +%d @@\n-a\n+b\n", line, line);
    }
    text_add(&input, HEAD "@@ -1,0 +2 @@\n+c\n");
    CHECK_TEXT(read_in_steps(input.bytes, input.length, CGD_MIN_DIFF_BLOCK, 999),
               "y.c>y.c 5-6>5-6 x.c>x.c 2-10001>2-10002 ");
    CHECK(latest->has_whole_files);
    for (int file = 0; file < 500; file++) {
        text_add(&input, "--- %d.c\n+++ %d.c\n" ONE_LINE, file, file);
    }
    (void)read_in_steps(input.bytes, input.length, CGD_MIN_DIFF_BLOCK, 999);
    CHECK(latest->hunk_count > 20 && latest->hunk_count < 500);
}

static uint32_t file_for(const char *path, const char *root)
{
    cgd_span found_root = {"", 0};
    const uint32_t file = cgd_diff_find_file(latest, CGD_CAND, cgd_span_of(path), &found_root);

    CHECK(file == 0 || span_is(found_root, root));
    return file;
}

static void paths_match_by_their_ends(void)
{
    (void)read_diff("--- p/x.c\n+++ p/x.c\n" ONE_LINE "--- q/p/x.c\n+++ q/p/x.c\n" ONE_LINE
                    "--- r/y.c\n+++ r/y.c\n" ONE_LINE);
    CHECK(file_for("/w/p/x.c", "/w") == latest->hunks[0].file);
    CHECK(file_for("/w/q/./out/..//p/x.c", "/w") == latest->hunks[1].file);
    CHECK(file_for("./y.c", ".") == latest->hunks[2].file);
    CHECK(file_for("x.c", "") == 0 && file_for("/w/xp/x.c", "") == 0 && file_for("", "") == 0);
    CHECK(cgd_is_system_path(cgd_span_of("/usr/include/stdio.h")) &&
          cgd_is_system_path(cgd_span_of("/home/u/.cargo/registry/src/a/lib.rs")) &&
          !cgd_is_system_path(cgd_span_of("/usr/src/app/lib/a.c")));
}

int main(void)
{
    RUN(context_is_no_part_of_a_hunk);
    RUN(it_may_be_saved_in_any_way);
    RUN(paths_lose_their_prefixes);
    RUN(files_come_go_and_move);
    RUN(patches_of_a_series_are_one_change);
    RUN(a_series_leaves_every_other_line_in_place);
    RUN(comments_and_blanks_are_no_edits);
    RUN(a_bad_diff_is_refused_at_its_line);
    RUN(a_large_diff_keeps_whole_files);
    RUN(paths_match_by_their_ends);
    return check_done("diff");
}
