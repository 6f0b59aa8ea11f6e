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

    CHECK(cgd_result(compare(NULL, ROOMY, &base, &base, 0))->memory_used <= allowed);
    CHECK(!cgd_result(compare(NULL, allowed + 32768, &base, &base, 0))->memory_full);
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
    return check_done("memory");
}
