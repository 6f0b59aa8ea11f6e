/* What --by line promises of any input, and how well it follows random edits. */
#include "support/lines.h"

enum { BASE, CAND, MOST_FUNCTIONS = 40, MOST_LINES = 20000, ROUNDS = 15 };

/* One line of source, with the number and cost that it has on each side. 0 is absent. */
typedef struct {
    uint32_t function;
    uint32_t file;
    uint32_t line[2];
    int64_t cost[2];
} source_line;

/* Chances in a hundred for each line, and the factor that every other function's costs grow by. */
typedef struct {
    uint32_t inserted_or_deleted;
    uint32_t edited;
    int64_t factor;
} edits;

static source_line source[MOST_LINES];
static uint32_t source_count;

/* Costs are small multiples of a few counts, as in real code, so that many are equal. */
static void write_source(uint64_t *seed, uint32_t functions, uint32_t lines, edits how)
{
    uint32_t next[2][2] = {{1, 1}, {1, 1}};
    int64_t runs = 1;

    for (source_count = 0; source_count < lines; source_count++) {
        source_line *const line = &source[source_count];
        const uint32_t gap = 1 + (random_below(seed, 4) * random_below(seed, 2));
        const uint32_t absent =
            random_below(seed, 100) < how.inserted_or_deleted ? random_below(seed, 2) : 2;

        runs = random_below(seed, 5) == 0 ? 1 + random_below(seed, 1000) : runs;
        line->function = source_count * functions / lines;
        line->file = random_below(seed, 8) == 0;
        line->cost[BASE] = runs * (1 + random_below(seed, 6));
        line->cost[CAND] = line->cost[BASE] * (line->function % 2 == 0 ? how.factor : 1);
        line->cost[CAND] += random_below(seed, 100) < how.edited ? runs : 0;
        next[line->file][CAND] += random_below(seed, 30) == 0 ? random_below(seed, 40) : 0;
        for (uint32_t side = BASE; side <= CAND; side++) {
            line->line[side] = side == absent ? 0 : (next[line->file][side] += gap);
            line->cost[side] = side == absent ? 0 : line->cost[side];
        }
    }
}

/* Each cost comes in two parts, in an order that `stride` sets. */
static cgd *compare_source(size_t memory, uint32_t stride, uint32_t swapped)
{
    begin_profiles();
    for (uint64_t step = 0, steps = 4ULL * source_count; step < steps; step++) {
        const uint64_t at = step * stride % steps;
        const source_line *const line = &source[at % source_count];
        const uint64_t side = at / source_count / 2;
        const long long cost = at / source_count % 2 == 0 ? line->cost[side] - 1 : 1;

        if (line->line[side] != 0) {
            text_add(&profiles[side ^ swapped], "fl=%u.c\nfn=f%u\n%u %lld %lld\n", line->file,
                     line->function, line->line[side], cost, 5 * cost);
        }
    }
    return compare_lines(memory);
}

static uint64_t digest(uint32_t swapped)
{
    uint64_t sum = 0;

    for (const line_row *row = line_rows; row < line_rows + line_row_count; row++) {
        uint64_t mixed = (uint64_t)(row->function * 4 + row->file * 2 + row->has_changed);

        for (uint32_t side = BASE; side <= CAND; side++) {
            mixed = mixed * 1000003 + (uint64_t)row->line[side ^ swapped];
            mixed += (uint64_t)row->cost[side ^ swapped] << 40;
        }
        sum += (mixed ^ mixed >> 23) * mixed;
    }
    return sum;
}

/* Gives how many functions are one row each. */
static int check_the_books(void)
{
    int64_t left[MOST_FUNCTIONS][2] = {{0}};
    int unsplit = 0;

    for (int side = BASE; side <= CAND; side++) {
        for (const source_line *line = source; line < source + source_count; line++) {
            left[line->function][side] += line->cost[side];
        }
        for (const line_row *row = line_rows; row < line_rows + line_row_count; row++) {
            const bool is_whole = row->line[BASE] == ABSENT && row->line[CAND] == ABSENT;

            CHECK(!is_whole || left[row->function][side] == row->cost[side]);
            left[row->function][side] -= row->cost[side];
            unsplit += is_whole && side == BASE;
        }
    }
    for (int cell = 0; cell < MOST_FUNCTIONS * 2; cell++) {
        CHECK(left[cell / 2][cell % 2] == 0);
    }
    return unsplit;
}

static void a_function_has_all_its_lines_or_none(void)
{
    int partly_kept = 0;
    int unsplit = 0;

    for (uint64_t round = 0; round < 2ULL * ROUNDS; round++) {
        uint64_t seed = round;

        write_source(&seed, 1 + random_below(&seed, MOST_FUNCTIONS), 300, (edits){10, 10, 2});

        cgd *const d = compare_source(40000 + round * 3500, round % 2 == 0 ? 1 : 7919, 0);

        unsplit = check_the_books();
        partly_kept += unsplit > 0 && line_row_count > (size_t)unsplit;
        CHECK(books_balance(d, 5) && (unsplit == 0 || has_note(d, "lines")));
    }
    CHECK(partly_kept > ROUNDS / 3 && unsplit == 0);
}

static void a_shifted_copy_has_no_change(void)
{
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t seed = round;

        write_source(&seed, 10, 400, (edits){0, 0, 1});
        (void)compare_source(ROOMY, 7919, 0);
        CHECK(line_row_count == source_count);
        for (const line_row *row = line_rows; row < line_rows + line_row_count; row++) {
            CHECK(!row->has_changed && row->cost[BASE] == row->cost[CAND]);
        }
    }
}

static void neither_the_order_nor_the_side_matters(void)
{
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t seed = round;

        write_source(&seed, 6, 300, (edits){30, 30, 2});
        (void)compare_source(ROOMY, 1, 0);

        const uint64_t first = digest(0);

        (void)compare_source(ROOMY, 7919, 0);
        CHECK(digest(0) == first);
        (void)compare_source(ROOMY, 1, 1);
        CHECK(digest(1) == first && digest(0) != first);
    }
}

/* Of the lines that are on both sides, how many in a thousand were paired with themselves. */
static uint32_t share_found(void)
{
    static int64_t partners[2][4 * MOST_LINES];
    uint32_t shared = 0;
    uint32_t found = 0;

    for (const line_row *row = line_rows; row < line_rows + line_row_count; row++) {
        if (row->line[BASE] != ABSENT) {
            partners[row->file][row->line[BASE]] = row->line[CAND];
        }
    }
    for (const source_line *line = source; line < source + source_count; line++) {
        if (line->line[BASE] != 0 && line->line[CAND] != 0) {
            shared++;
            found += partners[line->file][line->line[BASE]] == line->line[CAND];
        }
    }
    return shared == 0 ? 0 : found * 1000 / shared;
}

static void edits_are_followed_when_functions_run_more_often(void)
{
    for (int64_t factor = 1; factor <= 3; factor++) {
        uint64_t seed = (uint64_t)factor;

        write_source(&seed, MOST_FUNCTIONS, 2000, (edits){5, 5, factor});
        (void)compare_source(ROOMY, 1, 0);
        CHECK(share_found() >= 970);
        write_source(&seed, 1, 400, (edits){5, 5, factor});
        (void)compare_source(ROOMY, 1, 0);
        CHECK(share_found() >= 950);
    }
}

static void edits_are_followed_in_a_huge_function(void)
{
    uint64_t seed = 1;

    write_source(&seed, 1, MOST_LINES, (edits){5, 5, 1});
    (void)compare_source(ROOMY, 1, 0);
    CHECK(share_found() >= 970);
    CHECK(check_the_books() == 0);
}

int main(void)
{
    RUN(a_function_has_all_its_lines_or_none);
    RUN(a_shifted_copy_has_no_change);
    RUN(neither_the_order_nor_the_side_matters);
    RUN(edits_are_followed_when_functions_run_more_often);
    RUN(edits_are_followed_in_a_huge_function);
    return check_done("line-properties");
}
