/* Programs whose numbered functions are given other numbers, and whose files other roots. */
#include "support/drive.h"

enum { FUNCTIONS = 40, FAMILIES = 4, CALLS = 3 };

typedef struct {
    long long costs[2]; /* 0 on a side that lacks it */
    int numbers[2];
    int callees[CALLS]; /* later functions, or 0 */
    int counts[CALLS][2];
} function;

static function functions[FUNCTIONS];
static text sides[2], convicted;

/* Costs are far apart within a family, and most stay as they were. Members come and go. */
static void make_program(uint64_t *seed)
{
    int next[FAMILIES][2] = {{0}};

    for (int at = 0; at < FUNCTIONS; at++) {
        function *const made = &functions[at];
        const uint32_t fate = at == 0 ? 9 : random_below(seed, 12);

        made->costs[0] = made->costs[1] = (1000LL << at / FAMILIES) + random_below(seed, 100);
        made->costs[1] += fate == 2 ? 1 + random_below(seed, 50) : 0;
        for (int side = 0; side < 2; side++) {
            made->costs[side] *= fate != (uint32_t)side || at % FAMILIES % 2 != side;
            made->numbers[side] = next[at % FAMILIES][side] += made->costs[side] != 0;
        }
        for (int call = 0; call < CALLS; call++) {
            const int callee = at + 1 + call * 4 + (int)random_below(seed, 4);

            made->callees[call] = callee < FUNCTIONS ? callee : 0;
            made->counts[call][0] = 1 + (int)random_below(seed, 1000);
            made->counts[call][1] = made->counts[call][0] * (random_below(seed, 9) == 0 ? 2 : 1);
        }
    }
}

typedef enum { FIXED_NAMES, LAMBDAS, SUFFIXES, VARIANTS, ROOTS } naming;

/* Of the number in each name: long names are the first to be dropped. */
static int width = 1;

static void spell_name(text *out, const char *key, int at, int side, naming names)
{
    const int number = functions[at].numbers[side];
    const int family = at % FAMILIES;

    if (names == LAMBDAS) {
        text_add(out, "%s=outer%0*d::{lambda()#%d}\n", key, width, family, number);
    } else if (names == SUFFIXES) {
        text_add(out, "%s=step%0*d", key, width, family);
        text_add(out, number == 1 ? "\n" : ".%d\n", number);
    } else if (names == VARIANTS && at < 2 * FAMILIES) {
        /* One side's variant has the plain name, which a cheap function has too. */
        text_add(out, at >= FAMILIES && side == at % 2 ? "%s=__mem%c_avx\n" : "%s=mem%c\n", key,
                 'a' + family);
    } else {
        text_add(out, "%s=f%0*d\n", key, width, at);
    }
}

static void spell(naming names)
{
    for (int side = 0; side < 2; side++) {
        text *const out = text_set(&sides[side], "events: Ir\n");

        for (int at = 0; at < FUNCTIONS; at++) {
            const function *const own = &functions[at];

            if (own->costs[side] == 0) {
                continue;
            }
            text_add(out, "fn=main\n");
            spell_name(out, "cfn", at, side, names);
            text_add(out, "calls=1 1\n1 %lld\n", own->costs[side]);
            text_add(out, "fl=%s/source/file%0*d.c\n", side ? "." : "the/base/checkout", width, at);
            spell_name(out, "fn", at, side, names);
            text_add(out, "1 %lld\n", own->costs[side]);
            for (int call = 0; call < CALLS; call++) {
                const int callee = own->callees[call];

                if (callee != 0 && functions[callee].costs[side] != 0) {
                    spell_name(out, "cfn", callee, side, names);
                    text_add(out, "calls=%d 1\n1 %lld\n", own->counts[call][side],
                             functions[callee].costs[side] / 4);
                }
            }
        }
    }
}

/* Sums the squares of the rows, and those of the causes, as their names and order differ. */
static void sum_up(cgd *d, long long *squares)
{
    long long sum = 0;
    cgd_figures figures;
    cgd_cause cause;
    cgd_share share;

    for (size_t at = 0; cgd_row_at(d, at, &cause.row); at++) {
        cgd_row_figures(d, &cause.row, 0, &figures);
        squares[0] += figures.delta * figures.delta;
    }
    for (size_t at = 0; cgd_cause_at(d, at, &cause); at++) {
        cgd_cause_share(d, &cause, 0, &share);
        sum += share.delta;
        squares[1] += share.delta * share.delta;
    }
    cgd_total(d, 0, &figures);
    CHECK(sum == figures.delta && books_balance(d, SIZE_MAX));
}

static void new_numbers_change_neither_rows_nor_causes(void)
{
    const cgd_options options = {.causes = true};

    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        long long expected[2] = {0, 0};
        long long found[2] = {0, 0};

        make_program(&seed);
        spell(FIXED_NAMES);
        sum_up(compare(&options, ROOMY, &sides[0], &sides[1], 0), expected);
        spell(LAMBDAS);
        sum_up(compare(&options, ROOMY, &sides[0], &sides[1], 0), found);
        /* Shares are rounded in the order of the callers' keys, which new names change. */
        CHECK(found[0] == expected[0] && llabs(found[1] - expected[1]) <= expected[1] / 1000);
    }
}

/* A row that exceeds the limit, by its cost in the candidate, which needs no name. */
static const char *conviction_of(const cgd_verdict *verdict)
{
    static text cost;

    text_set(&cost, "");
    if (verdict->has_row && verdict->outcome == CGD_EXCEEDED) {
        text_add(&cost, "[%lld]", (long long)verdict->figures.cost[CGD_CAND]);
    }
    return cost.bytes;
}

static void check_convictions(cgd *d)
{
    for (cgd_verdict verdict = {0}; cgd_result(d)->exact && cgd_next_verdict(d, &verdict);) {
        CHECK(strstr(convicted.bytes, conviction_of(&verdict)) != NULL);
    }
}

static void less_memory_never_gives_the_other_verdict(void)
{
    static const char *const limits[] = {"1%", "30", "3000", "40000", "300000"};
    int outcomes[3] = {0, 0, 0};

    for (uint64_t round = 0; round < 100; round++) {
        const naming names = (naming)(LAMBDAS + round % 4);
        cgd_options options = {.causes = round / 4 % 2 == 0,
                               .by = names == ROOTS ? CGD_BY_FILE : CGD_BY_FUNCTION};
        uint64_t seed = round;

        options.limits[CGD_SCOPE_FUNCTION].items = &limits[round % 5];
        options.limits[CGD_SCOPE_FUNCTION].count = 1;
        width = 1 + (int)random_below(&seed, 220);
        make_program(&seed);
        spell(names);

        cgd *const ample = compare(&options, ROOMY, &sides[0], &sides[1], 0);
        const cgd_outcome truth = cgd_result(ample)->outcome;

        text_set(&convicted, "");
        for (cgd_verdict verdict = {0}; cgd_next_verdict(ample, &verdict);) {
            text_add(&convicted, "%s", conviction_of(&verdict));
        }

        for (size_t memory = CGD_MIN_BLOCK; memory < 60000; memory += memory / 8) {
            cgd *const d = compare(&options, memory, &sides[0], &sides[1], 0);

            if (succeeded(d)) {
                const cgd_outcome outcome = cgd_result(d)->outcome;

                CHECK(outcome == truth || outcome == CGD_UNDECIDED);
                check_convictions(d);
                CHECK(books_balance(d, SIZE_MAX));
                outcomes[outcome]++;
            }
        }
    }
    CHECK(outcomes[CGD_PASSED] > 0 && outcomes[CGD_UNDECIDED] > 0 && outcomes[CGD_EXCEEDED] > 0);
}

int main(void)
{
    RUN(new_numbers_change_neither_rows_nor_causes);
    RUN(less_memory_never_gives_the_other_verdict);
    return check_done("families");
}
