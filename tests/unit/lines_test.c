/* The line book, on small cases whose answers can be seen by eye. */
#include "check.h"
#include "store/lines/linebook.h"

#include <stdlib.h>
#include <string.h>

enum { BASE, CAND, ABSENT = -1, FILE_A = 100, FILE_B, FILE_C };

static uint64_t block[1 << 14];
static cgd_linebook *book;
static const uint32_t *handles;
static size_t count;

static void open_book(size_t size)
{
    cgd_arena arena = cgd_arena_over(memset(block, 0xA5, sizeof block), size);

    book = cgd_linebook_open(&arena, 2, 1);
}

/* Lines are spelt "line:cost line:cost". The second event, which leads, costs twice the first. */
static void add(uint32_t side, uint64_t function, uint64_t file, const char *lines)
{
    for (char *end = NULL; *lines != '\0'; lines = end) {
        const uint32_t line = (uint32_t)strtoul(lines, &end, 10);
        const int64_t cost = strtoll(end + 1, &end, 10);
        const int64_t costs[] = {cost, 2 * cost};

        cgd_linebook_add(book, side, function, file, line, costs);
    }
}

static void close_book(void)
{
    handles = cgd_linebook_close(book, 0, NULL, NULL, &count);
}

static void compare(const char *base, const char *cand)
{
    open_book(sizeof block);
    add(BASE, 1, FILE_A, base);
    add(CAND, 1, FILE_A, cand);
    close_book();
}

static int64_t line_of(const cgd_line_record *record, int side)
{
    return record->costs[side] == NULL ? ABSENT : (int64_t)record->line[side];
}

static int has(uint64_t function, int64_t base, int64_t cand, int64_t change)
{
    for (size_t at = 0; at < count; at++) {
        cgd_line_record record;

        cgd_linebook_record(book, handles[at], &record);
        if (record.function == function && line_of(&record, BASE) == base &&
            line_of(&record, CAND) == cand) {
            return cgd_linebook_cost(book, handles[at], CAND, 0) ==
                   cgd_linebook_cost(book, handles[at], BASE, 0) + change;
        }
    }
    return 0;
}

static int changes(void)
{
    int changed = 0;

    for (size_t at = 0; at < count; at++) {
        cgd_line_record record;

        cgd_linebook_record(book, handles[at], &record);
        changed += record.changed;
    }
    return changed;
}

static void an_inserted_line_stands_alone(void)
{
    compare("74:360 76:360 77:120 78:240 99:240", "74:360 76:420 77:2160 78:120 79:240 100:240");
    CHECK(has(1, ABSENT, 77, 2160) && has(1, 76, 76, 60) && has(1, 77, 78, 0) && changes() == 2);
    compare("1:5 2:6 3:7 4:8 5:9", "1:5 2:6 3:7 4:8 5:100 6:9");
    CHECK(has(1, ABSENT, 5, 100) && changes() == 1);
}

static void an_edited_line_keeps_its_place(void)
{
    compare("1:5 2:6 3:70 4:8 5:9", "1:5 2:6 3:99 4:8 5:9 30:70");
    CHECK(has(1, 3, 3, 29) && has(1, ABSENT, 30, 70));
    compare("1:5 2:6 4:70 9:8 10:9", "1:5 2:6 5:99 9:8 10:9");
    CHECK(has(1, 4, 5, 29));
}

static void blocks_may_change_places(void)
{
    compare("1:11 2:12 3:13 10:21 11:22 13:23", "1:21 2:22 4:23 11:11 12:15 13:13");
    CHECK(has(1, 10, 1, 0) && has(1, 2, 12, 3) && changes() == 1);
}

static void a_function_that_runs_more_often_keeps_its_lines(void)
{
    compare("10:1 11:5 12:4 14:2 15:3", "50:2 51:10 52:77 53:8 55:4 56:6");
    CHECK(has(1, 10, 50, 1) && has(1, ABSENT, 52, 77) && has(1, 12, 53, 4) && count == 6);
}

static void a_files_other_functions_give_the_shift(void)
{
    open_book(sizeof block);
    for (uint64_t file = FILE_A; file <= FILE_B; file++) {
        add(BASE, file, file, "20:100");
        add(CAND, file, file, "20:101 23:150");
    }
    add(BASE, 1, FILE_A, "5:1 6:2");
    add(CAND, 1, FILE_A, "8:1 9:2");
    close_book();
    CHECK(has(FILE_A, 20, 23, 50) && has(FILE_B, 20, 20, 1));
}

static void an_unknown_line_pairs_only_with_its_like(void)
{
    compare("0:7 3:9", "0:9 3:8");
    CHECK(has(1, 0, 0, 2) && has(1, 3, 3, -1));
    compare("0:7 4294967295:1", "1:7 4294967295:-1");
    CHECK(has(1, 0, ABSENT, -7) && has(1, ABSENT, 1, 7) && has(1, UINT32_MAX, UINT32_MAX, -2));
}

static void cost_that_moves_within_a_function_is_no_change(void)
{
    static const int64_t second_only[] = {0, 1};

    compare("1:10 2:20", "1:11 2:19");
    CHECK(has(1, 1, 1, 1) && has(1, 2, 2, -1) && changes() == 0);
    open_book(sizeof block);
    add(BASE, 1, FILE_A, "1:10 2:20");
    add(CAND, 1, FILE_A, "1:10 2:20");
    cgd_linebook_add(book, CAND, 1, FILE_A, 2, second_only);
    close_book();
    CHECK(changes() == 1);
}

static uint64_t to_file_c(void *calls, uint64_t file)
{
    ++*(int *)calls;
    return file == FILE_A || file == FILE_B ? FILE_C : file;
}

static void functions_and_files_may_be_renamed(void)
{
    int calls = 0;

    open_book(sizeof block);
    add(BASE, 1, FILE_A, "1:10 2:5");
    add(BASE, 1, FILE_B, "2:15");
    add(BASE, 2, FILE_A, "7:70");
    add(CAND, 2, FILE_C, "1:10 2:20");
    add(CAND, 1, FILE_C, "7:71");
    cgd_linebook_rename(book, 1, 2);
    cgd_linebook_rename(book, 2, 1);
    handles = cgd_linebook_close(book, 0, to_file_c, &calls, &count);
    CHECK(calls > 0 && count == 3 && has(2, 2, 2, 0) && has(1, 7, 7, 1));
}

static void half_of_a_renamed_function_is_not_kept(void)
{
    open_book(sizeof block);
    add(BASE, 1, FILE_A, "1:10");
    add(CAND, 4, FILE_A, "1:10");
    cgd_linebook_rename(book, 1, 2);
    cgd_linebook_rename(book, 3, 4);
    cgd_linebook_rename(book, 5, 6);
    close_book();
    CHECK(count == 0 && !cgd_linebook_has_lines(book, 2) && !cgd_linebook_has_lines(book, 4));
}

static void a_full_book_keeps_the_costly(void)
{
    open_book(8192);
    add(BASE, 1, FILE_A, "1:-900 2:900");
    CHECK(!cgd_linebook_overflowed(book));
    for (uint64_t function = 10; function < 50; function++) {
        add(BASE, function, FILE_A, "1:5 2:5");
    }
    add(BASE, 2, FILE_A, "1:1 2:1 3:1 4:1 5:1 6:1 7:1 8:900");
    CHECK(cgd_linebook_overflowed(book));
    CHECK(cgd_linebook_has_lines(book, 1) && cgd_linebook_has_lines(book, 2));
}

static void only_the_room_in_use_is_touched(void)
{
    size_t touched = 0;

    compare("1:1 2:2", "1:1 3:3");
    for (size_t at = 0; at < sizeof block; at++) {
        touched += ((const uint8_t *)block)[at] != 0xA5;
    }
    CHECK(touched < 2048);
    open_book(64);
    CHECK(book == NULL);
    open_book(256);
    CHECK(book == NULL);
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
    RUN(functions_and_files_may_be_renamed);
    RUN(half_of_a_renamed_function_is_not_kept);
    RUN(a_full_book_keeps_the_costly);
    RUN(only_the_room_in_use_is_touched);
    return check_done("lines");
}
