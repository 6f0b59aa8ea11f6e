/* What a small block must still find, and how densely it packs. */
#include "support/drive.h"

enum { FUNCTIONS = 50000 };

static text base, cand;
static long long costs[FUNCTIONS];
static int order[FUNCTIONS];

/* rank^-1.3, from Newton's tenth root, which spares the tests a maths library. */
static double falling(double rank)
{
    double root = 3;

    for (int step = 0; step < 40; step++) {
        const double cube = root * root * root;

        root -= (root - rank / (cube * cube * cube)) / 10;
    }
    return 1 / (rank * root * root * root);
}

static long long make_costs(void)
{
    long long total = 0;

    for (int at = 0; at < FUNCTIONS; at++) {
        total += costs[at] = (long long)(1e9 * falling(at + 1));
    }
    return total;
}

static void spell(text *out, uint64_t *seed, int changed, long long change)
{
    for (int at = 0; at < FUNCTIONS; at++) {
        const uint32_t place = random_below(seed, (uint32_t)at + 1);

        order[at] = order[place];
        order[place] = at;
    }
    text_set(out, "events: Ir\nfl=a.c\n");
    for (int at = 0; at < FUNCTIONS; at++) {
        text_add(out, "fn=project::module::function_%d\n1 %lld\n", order[at],
                 costs[order[at]] + (order[at] == changed ? change : 0));
    }
}

static int comes_first(cgd *d, const char *name)
{
    cgd_row row;

    return succeeded(d) && cgd_row_at(d, 0, &row) && span_is(row.name, name);
}

static void a_regression_of_two_percent_comes_first_in_12k(void)
{
    static const int ranks[] = {0, 7, 150, 4000, FUNCTIONS - 1};
    const long long total = make_costs();

    for (uint64_t round = 0; round < 5; round++) {
        uint64_t seed = round;
        char name[64];

        (void)snprintf(name, sizeof name, "project::module::function_%d", ranks[round]);
        spell(&base, &seed, -1, 0);
        spell(&cand, &seed, ranks[round], total / 50);
        CHECK(comes_first(compare(NULL, 12 << 10, &base, &cand, 0), name));
        CHECK(comes_first(compare(NULL, 12 << 10, &cand, &base, 0), name));
    }
}

static void a_costly_function_in_many_small_pieces_gets_a_bucket(void)
{
    text_set(&base, "events: Ir\n");
    text_set(&cand, "events: Ir\n");
    for (int at = 0; at < 40000; at++) {
        text_add(&base, "fn=other_%d\n1 100\n", at);
        text_add(&cand, "fn=other_%d\n1 100\nfn=spread\n1 20\n", at);
    }
    CHECK(comes_first(compare(NULL, 12 << 10, &base, &cand, 0), "spread"));
}

/* Its name comes once, long before its cost, and only the call to it says that it will matter. */
static void a_call_warns_of_a_function_that_has_become_huge(void)
{
    for (int side = 0; side < 2; side++) {
        text *const out = text_set(side ? &cand : &base, "events: Ir\nfn=(1) main\n1 5\n");
        const int cost = side ? 90000000 : 3;

        text_add(out, "cfn=(2) sleeper\ncalls=1 0\n1 1\ncfn=(2)\ncalls=1 0\n1 %d\n", cost);
        for (int at = 3; at < 1000; at++) {
            text_add(out, "fn=(%d) filler_%0150d\n1 %d\n", at, at, 5000 + at + side * 700);
        }
        text_add(out, "fn=(2)\n1 %d\n", cost);
    }
    for (uint64_t cut = 0; cut < 3; cut++) {
        cgd *const d = compare(NULL, 96 << 10, &base, &cand, cut);

        CHECK(comes_first(d, "sleeper") && cgd_result(d)->memory_full && cgd_result(d)->exact);
    }
}

static void a_function_takes_at_most_40_bytes_besides_its_name(void)
{
    size_t names = 0;

    text_set(&base, "events: Ir\n");
    for (int at = 0; at < 20000; at++) {
        const size_t before = base.length;

        text_add(&base, "fn=f%0*d\n1 7\n", 5 + at % 8, at);
        names += base.length - before - strlen("fn=\n1 7\n");
    }
    const size_t allowed = (size_t)40 * 20000 + names;
    const size_t for_order =
        (size_t)4 * 20000; /* of the rows, which takes the place of the index */
    const size_t for_buffers = 48 << 10;

    CHECK(cgd_result(compare(NULL, ROOMY, &base, &base, 0))->memory_used <= allowed + for_order);
    CHECK(!cgd_result(compare(NULL, allowed + for_buffers, &base, &base, 0))->memory_full);
}

static void a_small_job_leaves_most_of_a_large_block_untouched(void)
{
    unsigned char *const block = memset(malloc(ROOMY), 0xA5, ROOMY);
    cgd *const d = cgd_init(block, ROOMY, NULL);
    size_t pages = 0;

    feed(d, CGD_BASE, text_set(&base, "events: Ir\nfn=a\n1 5\n"), 0);
    feed(d, CGD_CAND, text_set(&cand, "events: Ir\nfn=b\n1 6\n"), 0);
    CHECK(cgd_finish(d) == CGD_OK);
    for (size_t at = 0; at < ROOMY; at++) {
        if (block[at] != 0xA5) {
            pages++;
            at |= 4095;
        }
    }
    CHECK(pages <= 6);
    free(block);
}

static void long_names_are_told_apart_by_every_byte(void)
{
    for (int length = 200; length < 40000; length = length * 3 / 2 + 1) {
        const cgd_options options = {.no_renames = true};
        cgd_figures figures;
        cgd_row row = {0};

        text_set(&base, "events: Ir\n");
        text_set(&cand, "events: Ir\n");
        text_add(&base, "fn=%0*da%0*d'2\n1 10\nfn=%0*db%0*d\n1 500\n", length / 2, 1, length / 2, 2,
                 length / 2, 1, length / 2, 2);
        text_add(&cand, "fn=%0*db%0*d.llvm.9\n1 500\nfn=(7) %0*da%0*d\n1 30\n", length / 2, 1,
                 length / 2, 2, length / 2, 1, length / 2, 2);
        for (size_t memory = CGD_MIN_BLOCK; memory <= ROOMY; memory *= 2048) {
            cgd *const d = compare(&options, memory, &base, &cand, 0);

            CHECK(cgd_result(d)->row_count == 1 && cgd_result(d)->exact && cgd_row_at(d, 0, &row));
            cgd_row_figures(d, &row, 0, &figures);
            CHECK(figures.delta == 20 &&
                  row.shortened == (length >= (memory == ROOMY ? 32768 : 256)));
            CHECK(row.shortened == has_note(d, "shortened"));
        }
    }
}

static void negative_costs_and_exact_refuse_to_be_bounded(void)
{
    const cgd_options exact = {.exact = true};

    text_set(&base, "desc: Files compared: a; b\nevents: Ir\n");
    text_set(&cand, "events: Ir\n");
    for (int at = 0; at < 2000; at++) {
        text_add(&base, "fn=f%d\n0 %d\n", at, at - 1000);
        text_add(&cand, "fn=f%d\n0 %d\n", at, at);
    }
    CHECK(cgd_failure(compare(NULL, CGD_MIN_BLOCK, &base, NULL, 0))->status == CGD_TOO_BIG);
    CHECK(succeeded(compare(NULL, 1 << 20, &base, NULL, 0)));
    CHECK(cgd_failure(compare(&exact, CGD_MIN_BLOCK, &cand, &cand, 0))->status == CGD_INEXACT);
    CHECK(succeeded(compare(&exact, 1 << 20, &cand, &cand, 0)));
}

/* Enough records for the ladder to turn names away at once, and too little room for them all. */
static void names_that_do_not_fit_leave_the_figures_exact(void)
{
    text_set(&base, "events: Ir\n");
    text_set(&cand, "events: Ir\n");
    for (int at = 0; at < 6000; at++) {
        text_add(&base, "fn=%090d\n1 %d\n", at, 1000 + at * 7 % 6000);
        text_add(&cand, "fn=%090d\n1 %d\n", at, 1000 + at * 7 % 6000 + (at == 4321 ? 900 : at % 2));
    }
    cgd *const d = compare(NULL, 320 << 10, &base, &cand, 0);

    text_add(text_set(&base, ""), "%090d", 4321);
    CHECK(comes_first(d, base.bytes) && cgd_result(d)->exact && cgd_result(d)->row_count == 3000);
}

static int has_row(cgd *d, const char *name, bool shortened)
{
    cgd_row row;

    for (size_t at = 0; cgd_row_at(d, at, &row); at++) {
        if (row.name.text != NULL && span_is(row.name, name)) {
            return row.shortened == shortened;
        }
    }
    return 0;
}

/* Sixty names of half a kilobyte. The first changes most, and `malloc` least. */
static void spell_templates(text *out, int side)
{
    text_set(out, "events: Ir\nfl=a.cpp\n");
    text_add(out, "fn=malloc\n1 %d\n", 8000 + side * 500);
    for (int at = 0; at < 60; at++) {
        text_add(out, "fn=void app::step_%d<app::type_%0480d>(int)\n1 %d\n", at, at,
                 8000 + side * (at == 0 ? 900000 : 4000));
    }
}

static size_t count_shortened(int is_joined, size_t memory)
{
    static text whole;
    const cgd_options options = {.by = is_joined ? CGD_BY_FILE_FUNCTION : CGD_BY_FUNCTION};
    const char *const file = is_joined ? "a.cpp:" : "";
    cgd *const d = compare(&options, memory, &base, &cand, 0);
    size_t shortened = 0;
    cgd_row row;

    text_add(text_set(&whole, file), "void app::step_0<app::type_%0480d>(int)", 0);
    CHECK(comes_first(d, whole.bytes) && has_row(d, whole.bytes, false));
    CHECK(has_row(d, is_joined ? "a.cpp:malloc" : "malloc", false));
    CHECK(cgd_result(d)->exact && cgd_result(d)->row_count == 61);
    for (size_t at = 0; cgd_row_at(d, at, &row); at++) {
        CHECK(row.name.text != NULL && row.file.length == (is_joined ? 5U : 0U));
        CHECK(row.shortened ==
              (row.name.length > strlen(file) + strlen("malloc") && row.name.length < 30));
        shortened += row.shortened;
    }
    return shortened;
}

static void names_are_shortened_before_any_is_dropped(void)
{
    spell_templates(&base, 0);
    spell_templates(&cand, 1);
    for (int is_joined = 0; is_joined < 2; is_joined++) {
        size_t memory = 40 << 10;

        while (memory > 32 << 10 && count_shortened(is_joined, memory) <= 10) {
            memory -= 512;
        }
        CHECK(memory > 32 << 10);
    }
}

/* It is among the cheapest in the base, and so is shortened there. */
static void a_shortened_name_comes_back_whole(void)
{
    static text whole;

    text_add(text_set(&whole, ""), "void app::late<app::type_%0480d>(int)", 1);
    spell_templates(&cand, 0);
    text_add(text_set(&base, "events: Ir\n"), "fn=%s\n1 2000\n%s", whole.bytes,
             strchr(cand.bytes, '\n') + 1);
    CHECK(has_row(compare(NULL, 36 << 10, &base, &cand, 0), "app::late", true));
    text_add(&cand, "fn=%s\n1 70000\n", whole.bytes);
    CHECK(has_row(compare(NULL, 36 << 10, &base, &cand, 0), whole.bytes, false));
}

/* Each long name changes four times as much, but takes sixty times the room. */
static void a_few_bytes_of_name_outlast_many(void)
{
    for (int side = 0; side < 2; side++) {
        text *const out = text_set(side ? &cand : &base, "events: Ir\n");

        text_add(out, "fn=malloc\n1 %d\n", 8000 + side * 1000);
        for (int at = 0; at < 400; at++) {
            text_add(out, "fn=%d_%0480d\n1 %d\n", at, 0, 8000 + side * 4000);
        }
    }
    cgd *const d = compare(NULL, 35 << 10, &base, &cand, 0);
    cgd_row row;

    CHECK(has_row(d, "malloc", false) && cgd_result(d)->exact);
    CHECK(cgd_row_at(d, 399, &row) && row.name.text == NULL);
}

/* As callgrind does, this names each function in a call some time before its own block. Far more
 * ids are defined than fit, but few are waiting for their block at any one time. */
static void ids_that_await_their_cost_are_kept(void)
{
    enum { COUNT = 6000, AHEAD = 150 };

    for (int side = 0; side < 2; side++) {
        text *const out = text_set(side ? &cand : &base, "events: Ir\nfn=(9999) main\n");

        for (int at = -AHEAD; at < COUNT; at++) {
            if (at >= 0) {
                text_add(out, "fn=(%d)\n1 %d\n", at,
                         100000000 / (at * 7 % COUNT + 1) + (side && at == 10 ? 5000 : 0));
            }
            if (at + AHEAD < COUNT) {
                text_add(out, "cfn=(%d) f%d\ncalls=1 0\n1 1\n", at + AHEAD, at + AHEAD);
            }
        }
    }
    cgd *const d = compare(NULL, 32 << 10, &base, &cand, 0);
    cgd_figures figures = {0};
    cgd_row row;

    if (CHECK(succeeded(d) && cgd_row_at(d, 0, &row))) {
        cgd_row_figures(d, &row, 0, &figures);
    }
    CHECK(figures.delta == 5000 && figures.slack[0] == 0 && figures.slack[1] == 0);
}

/* A function that was folded in the base would look new, by more than the one true change. */
static void half_a_row_does_not_hide_a_small_change(void)
{
    for (int side = 0; side < 2; side++) {
        text *const out = text_set(side ? &cand : &base, "events: Ir\n");

        for (int at = 0; at < 3000; at++) {
            text_add(out, "fn=f%d\n1 %d\n", at, 10000 + at * 7 % 3000);
        }
        text_add(out, "fn=hot\n1 %d\n", 9000000 + side * 800);
    }
    CHECK(comes_first(compare(NULL, 12 << 10, &base, &cand, 0), "hot"));
}

int main(void)
{
    RUN(a_regression_of_two_percent_comes_first_in_12k);
    RUN(a_costly_function_in_many_small_pieces_gets_a_bucket);
    RUN(a_call_warns_of_a_function_that_has_become_huge);
    RUN(a_function_takes_at_most_40_bytes_besides_its_name);
    RUN(a_small_job_leaves_most_of_a_large_block_untouched);
    RUN(long_names_are_told_apart_by_every_byte);
    RUN(negative_costs_and_exact_refuse_to_be_bounded);
    RUN(names_that_do_not_fit_leave_the_figures_exact);
    RUN(names_are_shortened_before_any_is_dropped);
    RUN(a_shortened_name_comes_back_whole);
    RUN(a_few_bytes_of_name_outlast_many);
    RUN(ids_that_await_their_cost_are_kept);
    RUN(half_a_row_does_not_hide_a_small_change);
    return check_done("memory");
}
