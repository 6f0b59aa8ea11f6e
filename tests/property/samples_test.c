/* Simulated profilers: each run has its own speed, and each function its own jitter. */
#include "support/cases.h"

static text base, cand;
static int functions = 80;

/* Near enough to normal, with a mean of 0 and a deviation of 1. */
static double normal(uint64_t *seed)
{
    double sum = -6;

    for (int at = 0; at < 12; at++) {
        sum += random_below(seed, 1U << 20) / (double)(1U << 20);
    }
    return sum;
}

/* How many of a clock's ticks fall in a function. */
static long count_around(uint64_t *seed, double mean)
{
    double root = mean;
    long count = 0;

    for (int step = 0; step < 20 && mean > 50; step++) {
        root = (root + mean / root) / 2;
    }
    for (int tick = 0; tick < 500 && mean <= 50; tick++) {
        count += random_below(seed, 1U << 24) < mean / 500 * (1U << 24);
    }
    return mean > 50 ? (long)(mean + root * normal(seed)) : count;
}

/* Function n takes 1/(n+1) of the first one's time, and `slow` takes `factor` times its share. */
static void sample(text *to, uint64_t *seed, double first, double jitter, int slow, double factor)
{
    const double speed = 0.7 + random_below(seed, 1000) / 1000.0;

    text_set(to, "");
    for (int function = 0; function < functions; function++) {
        const double mean = first / (function + 1) * speed * (1 + jitter * normal(seed)) *
                            (function == slow ? factor : 1);
        const long count = count_around(seed, mean);

        if (count > 0) {
            text_add(to, "main;f%d %ld\n", function, count);
        }
    }
}

static size_t count_significant(cgd *d)
{
    size_t count = 0;
    cgd_row row;

    for (size_t at = 0; cgd_row_at(d, at, &row); at++) {
        count += row.significant;
    }
    return count;
}

static void equal_programs_seldom_differ(void)
{
    const cgd_options options = {.sampled = true};
    uint64_t seed = 1;
    int alarms = 0;

    for (int round = 0; round < 600; round++) {
        const double first = round % 2 == 0 ? 600 : 60;
        const double jitter = round % 3 * 0.07;

        sample(&base, &seed, first, jitter, -1, 1);
        sample(&cand, &seed, first, jitter, -1, 1);
        cgd *const d = compare(&options, 1 << 17, &base, &cand, 0);

        CHECK(succeeded(d) && cgd_result(d)->scale != 0 && books_balance(d, 5));
        alarms += count_significant(d) > 0;
    }
    CHECK(alarms <= 6);
}

static void a_slower_function_comes_first_and_fails(void)
{
    static const char *const limit[] = {"50%"};
    const cgd_options options = {.sampled = true, .limits = {[CGD_SCOPE_FUNCTION] = {limit, 1}}};
    uint64_t seed = 2;
    int found = 0;

    for (int round = 0; round < 50; round++) {
        cgd_row row;

        sample(&base, &seed, 600, 0.05, -1, 1);
        sample(&cand, &seed, 600, 0.05, 4, 4);
        cgd *const d = compare(&options, 1 << 17, &base, &cand, 0);

        found += cgd_row_at(d, 0, &row) && span_is(row.name, "f4") && row.significant &&
                 cgd_result(d)->outcome == CGD_EXCEEDED;
    }
    CHECK(found >= 48);
}

static void few_functions_seldom_differ(void)
{
    static const double firsts[] = {40, 600, 20000};
    const cgd_options options = {.sampled = true};
    uint64_t seed = 3;

    for (functions = 2; functions <= 20; functions += functions < 10 ? 1 : 5) {
        int alarms = 0;

        for (int round = 0; round < 900; round++) {
            sample(&base, &seed, firsts[round % 3], round / 3 % 3 * 0.07, -1, 1);
            sample(&cand, &seed, firsts[round % 3], round / 3 % 3 * 0.07, -1, 1);
            alarms += count_significant(compare(&options, 1 << 17, &base, &cand, 0)) > 0;
        }
        if (!CHECK(alarms < 9)) {
            printf("  %d alarms with %d functions\n", alarms, functions);
        }
    }
}

static void one_of_a_few_functions_can_fail(void)
{
    static const char *const limit[] = {"50%"};
    const cgd_options options = {.sampled = true, .limits = {[CGD_SCOPE_FUNCTION] = {limit, 1}}};
    uint64_t seed = 4;
    int found = 0;

    for (int round = 0; round < 60; round++) {
        functions = 5 + round % 6;
        sample(&base, &seed, 2000, 0.03, -1, 1);
        sample(&cand, &seed, 2000, 0.03, round % 3, 3);
        found += cgd_result(compare(&options, 1 << 17, &base, &cand, 0))->outcome == CGD_EXCEEDED;
    }
    CHECK(found >= 57);
}

int main(void)
{
    RUN(equal_programs_seldom_differ);
    RUN(a_slower_function_comes_first_and_fails);
    RUN(few_functions_seldom_differ);
    RUN(one_of_a_few_functions_can_fail);
    return check_done("sample-properties");
}
