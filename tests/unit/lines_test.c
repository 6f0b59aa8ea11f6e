/* Which line is which, on small cases whose answers can be seen by eye. */
#include "support/lines.h"

enum { BASE, CAND, FILE_A = 100, FILE_B };

/* Lines are spelt "line:cost line:cost". */
static void add(int side, int function, int file, const char *lines)
{
    text_add(&profiles[side], "fl=%d.c\nfn=f%d\n", file, function);
    for (; *lines != '\0'; lines++) {
        text_add(&profiles[side], "%c", *lines == ':' ? ' ' : *lines == ' ' ? '\n' : *lines);
    }
    text_add(&profiles[side], "\n");
}

static void compare_one(const char *base, const char *cand)
{
    begin_profiles();
    add(BASE, 1, FILE_A, base);
    add(CAND, 1, FILE_A, cand);
    (void)compare_lines(ROOMY);
}

static int has(int64_t function, int64_t base, int64_t cand, int64_t change)
{
    for (const line_row *row = line_rows; row < line_rows + line_row_count; row++) {
        if (row->function == function && row->line[BASE] == base && row->line[CAND] == cand) {
            return row->cost[CAND] == row->cost[BASE] + change;
        }
    }
    return 0;
}

static int changes(void)
{
    int changed = 0;

    for (size_t at = 0; at < line_row_count; at++) {
        changed += line_rows[at].has_changed;
    }
    return changed;
}

static void an_inserted_line_stands_alone(void)
{
    compare_one("74:360 76:360 77:120 78:240 99:240",
                "74:360 76:420 77:2160 78:120 79:240 100:240");
    CHECK(has(1, ABSENT, 77, 2160) && has(1, 76, 76, 60) && has(1, 77, 78, 0) && changes() == 2);
    compare_one("1:5 2:6 3:7 4:8 5:9", "1:5 2:6 3:7 4:8 5:100 6:9");
    CHECK(has(1, ABSENT, 5, 100) && changes() == 1);
}

static void an_edited_line_keeps_its_place(void)
{
    compare_one("1:5 2:6 3:70 4:8 5:9", "1:5 2:6 3:99 4:8 5:9 30:70");
    CHECK(has(1, 3, 3, 29) && has(1, ABSENT, 30, 70));
    compare_one("1:5 2:6 4:70 9:8 10:9", "1:5 2:6 5:99 9:8 10:9");
    CHECK(has(1, 4, 5, 29));
}

static void blocks_may_change_places(void)
{
    compare_one("1:11 2:12 3:13 10:21 11:22 13:23", "1:21 2:22 4:23 11:11 12:15 13:13");
    CHECK(has(1, 10, 1, 0) && has(1, 2, 12, 3) && changes() == 1);
}

static void a_function_that_runs_more_often_keeps_its_lines(void)
{
    compare_one("10:1 11:5 12:4 14:2 15:3", "50:2 51:10 52:77 53:8 55:4 56:6");
    CHECK(has(1, 10, 50, 1) && has(1, ABSENT, 52, 77) && has(1, 12, 53, 4) && line_row_count == 6);
}

static void a_files_other_functions_give_the_shift(void)
{
    begin_profiles();
    for (int file = FILE_A; file <= FILE_B; file++) {
        add(BASE, file, file, "20:100");
        add(CAND, file, file, "20:101 23:150");
    }
    add(BASE, 1, FILE_A, "5:1 6:2");
    add(CAND, 1, FILE_A, "8:1 9:2");
    (void)compare_lines(ROOMY);
    CHECK(has(FILE_A, 20, 23, 50) && has(FILE_B, 20, 20, 1));
}

static void an_unknown_line_pairs_only_with_its_like(void)
{
    compare_one("0:7 3:9", "0:9 3:8");
    CHECK(has(1, 0, 0, 2) && has(1, 3, 3, -1));
    compare_one("0:7 4294967295:1", "1:7 4294967295:3");
    CHECK(has(1, 0, ABSENT, -7) && has(1, ABSENT, 1, 7) && has(1, UINT32_MAX, UINT32_MAX, 2));
}

static void cost_that_moves_within_a_function_is_no_change(void)
{
    compare_one("1:10 2:20", "1:11 2:19");
    CHECK(has(1, 1, 1, 1) && has(1, 2, 2, -1) && changes() == 0);
    compare_one("1:10 2:20", "1:10 2:20:1");
    CHECK(changes() == 1);
}

int main(void)
{
    RUN(an_inserted_line_stands_alone);
    RUN(an_edited_line_keeps_its_place);
    RUN(blocks_may_change_places);
    RUN(a_function_that_runs_more_often_keeps_its_lines);
    RUN(a_files_other_functions_give_the_shift);
    RUN(an_unknown_line_pairs_only_with_its_like);
    RUN(cost_that_moves_within_a_function_is_no_change);
    return check_done("lines");
}
