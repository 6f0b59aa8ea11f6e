/* Less memory can turn a verdict into "undecided", never into its opposite. */
#include "support/trees.h"

enum { SCOPES = 4, LIMITS = 6, AMPLE = 1 << 20 };

static program made;
static text sides[2];
static char limits[SCOPES][LIMITS][32];
static const char *lists[SCOPES][LIMITS];

/* A bit for each outcome that has been given: by limit, and for the whole run. */
static unsigned seen[SCOPES][LIMITS], seen_for_run;
static unsigned tally[SCOPES][CGD_EXCEEDED + 1];

static int is_opposed(unsigned outcomes)
{
    return (outcomes >> CGD_PASSED & outcomes >> CGD_EXCEEDED & 1U) != 0;
}

/* The first two stand on either side of the largest change, where a slip shows soonest. */
static void choose_limits(int scope, int64_t change, uint64_t *seed)
{
    const long long edge = change > 1 ? change : 1;

    for (int at = 0; at < LIMITS; at++) {
        char *const limit = limits[scope][at];

        if (at < 3) {
            (void)snprintf(limit, sizeof limits[0][0], "%lld", at < 2 ? edge - at : 3 * edge);
        } else if (at == 3) {
            (void)snprintf(limit, sizeof limits[0][0], "Dr=%u", random_below(seed, 60));
        } else {
            (void)snprintf(limit, sizeof limits[0][0], "%u%%,%lld",
                           random_below(seed, 4U << random_below(seed, 8)), edge / 8 * (at - 4));
        }
        lists[scope][at] = limit;
    }
}

static void set_limits(cgd *d, cgd_options *options, uint64_t *seed)
{
    int64_t rises[2] = {0, 0};
    cgd_figures figures;
    cgd_cause cause;
    cgd_share share;

    for (size_t at = 0; cgd_row_at(d, at, &cause.row); at++) {
        cgd_row_figures(d, &cause.row, 0, &figures);
        rises[0] = figures.delta > rises[0] ? figures.delta : rises[0];
    }
    for (size_t at = 0; cgd_cause_at(d, at, &cause); at++) {
        cgd_cause_share(d, &cause, 0, &share);
        rises[1] = share.delta > rises[1] ? share.delta : rises[1];
    }
    cgd_gated_total(d, 0, &figures);
    for (int scope = 0; scope < SCOPES; scope++) {
        cgd_list *const list = &options->limits[scope];

        choose_limits(scope,
                      scope == CGD_SCOPE_TOTAL  ? figures.delta
                      : scope == CGD_SCOPE_DROP ? -figures.delta
                                                : rises[scope - CGD_SCOPE_FUNCTION],
                      seed);
        list->items = lists[scope];
        list->count = scope != CGD_SCOPE_CAUSE || options->causes ? LIMITS : 0;
    }
}

static int note_outcomes(cgd *d)
{
    cgd_outcome worst[SCOPES][LIMITS] = {{CGD_PASSED}};
    int agrees = 1;

    for (cgd_verdict verdict = {0}; cgd_next_verdict(d, &verdict);) {
        CHECK((verdict.outcome == CGD_UNDECIDED) == (verdict.doubt > CGD_DOUBT_SMALL_ROWS));
        if (verdict.scope != CGD_SCOPE_MISSING) {
            const size_t at =
                (size_t)(verdict.limit.text - (const char *)limits) / sizeof limits[0][0];
            cgd_outcome *const outcome = &worst[at / LIMITS][at % LIMITS];

            *outcome = verdict.outcome > *outcome ? verdict.outcome : *outcome;
        }
    }
    for (int at = 0; at < SCOPES * LIMITS; at++) {
        const cgd_outcome outcome = worst[at / LIMITS][at % LIMITS];

        tally[at / LIMITS][outcome]++;
        if (is_opposed(seen[at / LIMITS][at % LIMITS] |= 1U << outcome)) {
            printf("  limit %s of scope %d has outcome %d\n", limits[at / LIMITS][at % LIMITS],
                   at / LIMITS, (int)outcome);
            agrees = 0;
        }
    }
    return agrees && !is_opposed(seen_for_run |= 1U << cgd_result(d)->outcome);
}

static cgd *run_in(const cgd_options *options, size_t memory)
{
    return made.traits & UNCOUNTED ? program_record(&made, options, memory)
                                   : compare(options, memory, &sides[0], &sides[1], 0);
}

static void try_program(uint64_t round)
{
    uint64_t seed = round;
    const uint32_t view = random_below(&seed, 8);
    const uint32_t gate = random_below(&seed, 8);
    cgd_options options = {.show = "Ir,Dr",
                           .causes = view != 3 && view != 4,
                           .by = view == 3 ? CGD_BY_FILE_FUNCTION : CGD_BY_FUNCTION,
                           .inclusive = view == 1,
                           .callers = PATTERN_IF(view == 2, FOCUS_PATTERN),
                           .focus = PATTERN_IF(gate == 1 || gate == 3, FOCUS_PATTERN),
                           .ignore = PATTERN_IF(gate == 2 || gate == 3, IGNORE_PATTERN),
                           .allow_missing = round % 2 == 0};

    program_make(&made, &seed, random_below(&seed, ALL_TRAITS), round % 4 == 0 ? 250 : 50);
    (void)program_write(&made, CGD_BASE, &sides[0]);
    (void)program_write(&made, CGD_CAND, &sides[1]);
    cgd *d = run_in(&options, AMPLE);

    if (!succeeded(d)) {
        CHECK(strstr(cgd_failure(d)->message, "no function matches") != NULL ||
              strstr(cgd_failure(d)->message, "nothing to judge") != NULL);
        return;
    }
    set_limits(d, &options, &seed);
    memset(seen, 0, sizeof seen);
    seen_for_run = 0;
    CHECK(note_outcomes(run_in(&options, AMPLE)));
    for (size_t memory = CGD_MIN_BLOCK; memory < AMPLE / 4; memory = next_memory(memory, &seed)) {
        d = run_in(&options, memory);
        if (!CHECK(succeeded(d) ? note_outcomes(d) : cgd_failure(d)->status == CGD_TOO_BIG)) {
            printf("  round %d, traits %u, view %u, gate %u, memory %zu\n", (int)round, made.traits,
                   view, gate, memory);
            return;
        }
        if (succeeded(d) && cgd_result(d)->doubt == CGD_DOUBT_MEMORY &&
            random_below(&seed, 4) == 0) {
            d = run_in(&options, (size_t)cgd_result(d)->enough_memory);
            CHECK(succeeded(d) && cgd_result(d)->doubt != CGD_DOUBT_MEMORY);
        }
    }
}

static void no_two_sizes_give_opposite_verdicts(void)
{
    for (uint64_t round = 0; round < rounds(120) && check_faults < 10; round++) {
        try_program(round);
    }
    for (int at = 0; at < SCOPES * (CGD_EXCEEDED + 1); at++) {
        CHECK(tally[at % SCOPES][at / SCOPES] > 0);
    }
}

static void a_long_name_with_a_new_hash_is_no_new_function(void)
{
    static const char *const limit[] = {"1%"};
    const cgd_options options = {.causes = true,
                                 .limits = {[CGD_SCOPE_FUNCTION] = {limit, 1}},
                                 .limits[CGD_SCOPE_CAUSE] = {limit, 1}};

    for (int side = CGD_BASE; side <= CGD_CAND; side++) {
        static text name;

        text_add(text_set(&name, ""), "_ZN504x%0503d17h0123456789abcde%dE", 0, side);
        text_add(text_set(&sides[side], "events: Ir\nfn=main\n1 5\n"),
                 "cfn=%s\ncalls=1 1\n1 900\nfn=%s\n1 900\n", name.bytes, name.bytes);
        CHECK(name.length == 530);
    }
    for (size_t memory = CGD_MIN_BLOCK; memory <= 1 << 16; memory += 1024) {
        cgd *const d = compare(&options, memory, &sides[0], &sides[1], 0);

        CHECK(succeeded(d) && cgd_result(d)->outcome != CGD_EXCEEDED);
        CHECK(memory < 1 << 16 || cgd_result(d)->outcome == CGD_PASSED);
    }
}

int main(void)
{
    RUN(no_two_sizes_give_opposite_verdicts);
    RUN(a_long_name_with_a_new_hash_is_no_new_function);
    return check_done("verdicts");
}
