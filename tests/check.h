/* The whole test framework: CHECK counts, check_done prints the tally that tally.sh adds up. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <stdint.h>
#include <stdio.h>

static int check_passed, check_failed, check_faults;

#define CHECK(condition) check_that((condition), #condition, __FILE__, __LINE__)
#define RUN(test) (check_faults = 0, test(), check_count(#test))

static inline int check_that(int holds, const char *text, const char *file, int line)
{
    if (!holds && check_faults++ < 10) {
        printf("%s:%d: not true: %s\n", file, line, text);
    }
    return holds;
}

static inline void check_count(const char *name)
{
    if (check_faults) {
        printf("FAIL %s\n", name);
        check_failed++;
    } else {
        check_passed++;
    }
}

static inline int check_done(const char *suite)
{
    printf("%s: %d passed, %d failed\n", suite, check_passed, check_failed);
    return check_failed != 0;
}

/* A seeded generator, so that a failure repeats on every machine. */
static inline uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(((*seed >> 32) * limit) >> 32);
}

#endif
