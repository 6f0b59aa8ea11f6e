/* Random call trees: the books of causes, and each figure from the calls against the truth. */
#include "support/trees.h"

enum { AMPLE = 1 << 20 };

static program made;
static text sides[2], expected, actual;
static uint64_t this_round;
static size_t longest_path;

static void make_round(uint64_t *seed, unsigned allowed)
{
    *seed = this_round;
    program_make(&made, seed, random_below(seed, ALL_TRAITS) & allowed,
                 this_round % 8 == 0   ? 250
                 : this_round % 2 == 0 ? 40
                                       : 8);
    (void)program_write(&made, CGD_BASE, &sides[0]);
    (void)program_write(&made, CGD_CAND, &sides[1]);
}

static cgd *run_in(const cgd_options *options, size_t memory)
{
    return made.traits & UNCOUNTED && options->by == CGD_BY_FUNCTION
               ? program_record(&made, options, memory)
               : compare(options, memory, &sides[0], &sides[1], 0);
}

static void for_each_round(uint64_t count, unsigned allowed, void (*test)(uint64_t *seed))
{
    for (this_round = 0; this_round < rounds(count) && check_faults < 4; this_round++) {
        const int faults = check_faults;
        uint64_t seed = 0;

        make_round(&seed, allowed);
        test(&seed);
        if (check_faults > faults) {
            printf("  round %d, traits %u, %d symbols\n", (int)this_round, made.traits,
                   made.symbols);
        }
    }
}

/* ---- Causes ---- */

static int causes_balance(cgd *d, size_t shown, size_t event)
{
    cgd_figures total;
    cgd_figures unlisted;
    cgd_cause cause;
    cgd_share share;
    int64_t sum = 0;
    int64_t hidden = 0;
    size_t at = 0;
    size_t count = 0;

    for (; at < shown && cgd_cause_at(d, at, &cause); at++) {
        cgd_cause_share(d, &cause, event, &share);
        sum += share.delta;
    }
    count = cgd_hidden_causes(d, at, event, &hidden);
    cgd_gated_total(d, event, &total);
    cgd_unlisted(d, event, &unlisted);
    return sum + hidden + unlisted.delta == total.delta && (count > 0 || hidden == 0);
}

static void check_books(uint64_t *seed)
{
    const cgd_options options = {.causes = true,
                                 .show = made.traits & UNCOUNTED ? "Ir,Dr" : "Ir,Calls",
                                 .inclusive = this_round % 5 == 1,
                                 .match = PATTERN_IF(this_round % 5 == 2, FOCUS_PATTERN)};

    for (size_t memory = CGD_MIN_BLOCK; memory < AMPLE / 2; memory = next_memory(memory, seed)) {
        cgd *const d = run_in(&options, memory);

        if (CHECK(succeeded(d) && (cgd_result(d)->has_causes || options.inclusive)) &&
            cgd_result(d)->has_causes) {
            CHECK(causes_balance(d, 2, 0) && causes_balance(d, 0, 1));
            CHECK(causes_balance(d, SIZE_MAX, 0) && causes_balance(d, SIZE_MAX, 1));
        }
    }
}

static void causes_sum_to_the_total(void)
{
    for_each_round(40, ALL_TRAITS - 1, check_books);
}

static void check_against_itself(uint64_t *seed)
{
    const cgd_options options = {.causes = true, .show = "Ir,Dr"};

    for (size_t memory = CGD_MIN_BLOCK; memory < AMPLE / 2; memory = next_memory(memory, seed)) {
        cgd *const d = compare(&options, memory, &sides[0], &sides[0], 0);
        cgd_cause cause;

        CHECK(succeeded(d) && (!cgd_result(d)->exact || !cgd_cause_at(d, 0, &cause)));
    }
}

static void a_profile_against_itself_has_no_cause(void)
{
    for_each_round(24, ALL_TRAITS - 1, check_against_itself);
}

/* Their bookkeeping apart. */
static void check_rows(uint64_t *seed)
{
    const cgd_options without = {.no_renames = true};
    const cgd_options with = {.no_renames = true, .causes = true};

    for (size_t memory = CGD_MIN_BLOCK; memory < AMPLE / 8; memory = next_memory(memory, seed)) {
        const bool is_exact = cgd_result(run_in(&without, memory))->exact;

        CHECK(!is_exact || cgd_result(run_in(&with, memory + 1024))->exact);
    }
}

static void calls_take_nothing_from_rows(void)
{
    for_each_round(24, ALL_TRAITS - 1, check_rows);
}

/* ---- The truth ---- */

typedef struct {
    const cgd_options *options;
    const cgd_row *row; /* or NULL for the gated total */
    int name;           /* the number of the row's function, on the side in hand */
    int file;           /* or -1 for any */
} question;

static int is_asked_for(const question *q, const frame *at)
{
    return made.name_of[at->symbol] == q->name &&
           (q->file < 0 || file_of(&made, at->symbol) == q->file);
}

static int counts_stack(const question *q, const frame *frames, int top)
{
    int counts = q->row == NULL && q->options->focus.count == 0;

    for (int at = top; at != NO_FRAME; at = frames[at].caller) {
        const int name = made.name_of[frames[at].symbol];

        if (q->row == NULL && q->options->ignore.count > 0 && is_ignored(name)) {
            return 0;
        }
        counts |= q->row == NULL ? is_focused(name)
                  : q->options->inclusive
                      ? is_asked_for(q, &frames[at])
                      : at > 0 && is_focused(name) && is_asked_for(q, &frames[frames[at].caller]);
    }
    return counts;
}

static int64_t true_cost(const question *q, size_t event, int side)
{
    int64_t cost = 0;

    for (int at = 0; at < made.counts[side]; at++) {
        cost += counts_stack(q, made.frames[side], at) ? made.frames[side][at].own[event] : 0;
    }
    return cost;
}

static cgd_span name_on(const cgd_row *row, int side)
{
    const size_t file = row->name.length - row->function.length;

    return side == CGD_BASE && row->was.text != NULL
               ? (cgd_span){row->was.text + file, row->was.length - file}
               : row->function;
}

/* A lambda that is on one side alone may share its name with another row. */
static int is_absent_lambda(const cgd_row *row, const cgd_figures *figures, int side)
{
    return row != NULL && row->was.text == NULL && row->function.text[1] == '0' &&
           row->function.length > 3 && figures->cost[side] + figures->slack[side] == 0;
}

static void check_truth(question *q, size_t event, const cgd_figures *figures, int is_exact)
{
    for (int side = CGD_BASE; side <= CGD_CAND; side++) {
        if (is_absent_lambda(q->row, figures, side)) {
            continue;
        }
        q->name = q->row != NULL ? number_in(name_on(q->row, side), side) : -1;
        const int64_t truth = true_cost(q, event, side);

        if (!CHECK(figures->cost[side] <= truth &&
                   truth <= figures->cost[side] + figures->slack[side] &&
                   (!is_exact || figures->slack[side] == 0)) &&
            check_faults < 10) {
            printf("  f%d_ in file %d, side %d: %lld, given as %lld+%lld in %zu\n", q->name,
                   q->file, side, (long long)truth, (long long)figures->cost[side],
                   (long long)figures->slack[side], event);
        }
    }
}

static void check_overlapping_rows(const cgd_options *options, size_t memory)
{
    const int is_exact = memory == AMPLE && (made.traits & (CYCLES | NAMESAKES | RENAMES)) == 0;
    const int faults = check_faults;
    cgd *const d = run_in(options, memory);
    cgd_figures figures;
    cgd_row row;

    CHECK(succeeded(d) && (!options->inclusive || cgd_result(d)->row_count > 0));
    for (size_t at = 0; succeeded(d) && cgd_row_at(d, at, &row); at++) {
        if (row.name.text != NULL && !row.shortened) {
            question q = {options, &row, 0,
                          row.file.text != NULL ? (int)strtol(row.file.text + 1, NULL, 10) : -1};

            cgd_row_figures(d, &row, at % 2, &figures);
            check_truth(&q, at % 2, &figures, is_exact || cgd_result(d)->exact);
        }
    }
    if (check_faults > faults) {
        printf("  memory %zu, by %d\n", memory, (int)options->by);
    }
}

static void check_view(cgd_options *options, uint64_t *seed)
{
    options->all = true;
    options->causes = random_below(seed, 2) == 0;
    options->show = "Ir,Dr";
    options->by = random_below(seed, 3) == 0 ? CGD_BY_FILE_FUNCTION : CGD_BY_FUNCTION;
    options->no_renames = options->by != CGD_BY_FUNCTION;
    check_overlapping_rows(options, AMPLE);
    check_overlapping_rows(options, 10000 + random_below(seed, 200U * (uint32_t)made.symbols));
}

static void check_inclusive(uint64_t *seed)
{
    cgd_options options = {.inclusive = true};

    check_view(&options, seed);
}

static void check_callers(uint64_t *seed)
{
    cgd_options options = {.callers = PATTERN_IF(1, FOCUS_PATTERN)};

    check_view(&options, seed);
}

static void check_gated(uint64_t *seed)
{
    const uint32_t which = random_below(seed, 3);
    const cgd_options options = {.show = "Ir,Dr",
                                 .no_renames = true,
                                 .inclusive = random_below(seed, 4) == 0,
                                 .by = random_below(seed, 4) == 0 ? CGD_BY_FILE_FUNCTION
                                                                  : CGD_BY_FUNCTION,
                                 .focus = PATTERN_IF(which != 0, FOCUS_PATTERN),
                                 .ignore = PATTERN_IF(which != 1, IGNORE_PATTERN)};
    const size_t sizes[] = {AMPLE, 12000 + random_below(seed, 300U * (uint32_t)made.symbols)};
    question q = {&options, NULL, -1, -1};

    for (size_t at = 0; at < 2; at++) {
        cgd *const d = run_in(&options, sizes[at]);
        cgd_figures figures;

        CHECK(succeeded(d) || (at > 0 && cgd_failure(d)->status == CGD_TOO_BIG) ||
              strstr(cgd_failure(d)->message, "no function matches") != NULL ||
              strstr(cgd_failure(d)->message, "nothing to judge") != NULL);
        for (size_t event = 0; event < TREE_EVENTS && succeeded(d); event++) {
            cgd_gated_total(d, event, &figures);
            check_truth(&q, event, &figures,
                        at == 0 && (made.traits & (UNSHARED | NAMESAKES)) == UNSHARED &&
                            made.counts[CGD_BASE] == made.counts[CGD_CAND]);
        }
    }
}

/* A limit at the true growth, or just below it, is undecided or right. */
static void check_gated_verdict(uint64_t *seed)
{
    static char limit[32];
    static const char *const limits[] = {limit};
    const cgd_options options = {.no_renames = true,
                                 .focus = PATTERN_IF(this_round % 3 != 0, FOCUS_PATTERN),
                                 .ignore = PATTERN_IF(this_round % 3 != 1, IGNORE_PATTERN),
                                 .allow_missing = true,
                                 .limits = {[CGD_SCOPE_TOTAL] = {limits, 1}}};
    const question q = {&options, NULL, -1, -1};
    const int64_t growth = true_cost(&q, 0, CGD_CAND) - true_cost(&q, 0, CGD_BASE);
    const int64_t allowed = growth > 0 ? growth - random_below(seed, 2) : 0;

    (void)snprintf(limit, sizeof limit, "%lld", (long long)allowed);
    cgd *const d = run_in(&options, AMPLE);

    CHECK(!succeeded(d) ||
          cgd_result(d)->outcome != (growth > allowed ? CGD_PASSED : CGD_EXCEEDED));
}

static void gated_verdicts_are_right(void)
{
    for_each_round(160, ALL_TRAITS - 1 - LONG_NAMES, check_gated_verdict);
}

static void inclusive_rows_hold_the_truth(void)
{
    for_each_round(160, ALL_TRAITS - 1 - LONG_NAMES, check_inclusive);
}

static void callers_rows_hold_the_truth(void)
{
    for_each_round(160, ALL_TRAITS - 1 - LONG_NAMES, check_callers);
}

static void gated_totals_hold_the_truth(void)
{
    for_each_round(160, ALL_TRAITS - 1 - LONG_NAMES, check_gated);
}

/* Whether some stack of the side ends in the cause, with the callers of its path. */
static int path_ran(cgd *d, const cgd_cause *cause, int side)
{
    const frame *const frames = made.frames[side];

    for (int top = 0; top < made.counts[side]; top++) {
        cgd_row row = cause->row;
        size_t steps = 0;

        for (int at = top; at != NO_FRAME &&
                           made.name_of[frames[at].symbol] == number_in(name_on(&row, side), side);
             at = frames[at].caller) {
            if (!cgd_path_at(d, cause, steps++, &row)) {
                longest_path = steps > longest_path ? steps : longest_path;
                return 1;
            }
        }
    }
    return 0;
}

static void check_paths(uint64_t *seed)
{
    const cgd_options options = {.causes = true, .inclusive = random_below(seed, 4) == 0};
    cgd *const d = run_in(&options, AMPLE);
    cgd_cause cause;

    for (size_t at = 0; CHECK(succeeded(d)) && cgd_cause_at(d, at, &cause); at++) {
        CHECK(path_ran(d, &cause, CGD_BASE) || path_ran(d, &cause, CGD_CAND));
    }
}

static void every_path_ran(void)
{
    for_each_round(160, ALL_TRAITS - 1 - LONG_NAMES, check_paths);
    CHECK(longest_path > 5);
}

/* Where each function has one caller, nothing is estimated. */
static void check_judged_causes(uint64_t *seed)
{
    const uint32_t which = random_below(seed, 3);
    const cgd_options options = {.causes = true,
                                 .no_renames = true,
                                 .focus = PATTERN_IF(which != 0, FOCUS_PATTERN),
                                 .ignore = PATTERN_IF(which != 1, IGNORE_PATTERN)};
    cgd *const d = run_in(&options, AMPLE);
    cgd_cause cause;

    for (size_t at = 0; succeeded(d) && cgd_cause_at(d, at, &cause); at++) {
        CHECK(which == 1 || !is_ignored(number_in(cause.row.name, CGD_CAND)));
    }
    CHECK(!succeeded(d) || (made.traits & UNSHARED) == 0 || causes_balance(d, SIZE_MAX, 0));
}

static void causes_explain_what_is_judged(void)
{
    for_each_round(160, CYCLES | MARKS | UNSHARED | BIG_COUNTS | UNCOUNTED, check_judged_causes);
}

/* ---- Snapshots ---- */

/* From the rows on, less the line on memory. */
static const char *answer(const cgd_options *options, const text *base, text *out)
{
    (void)render(compare(options, AMPLE, base, &sides[1], 0), CGD_FORMAT_JSON, out);
    char *const memory = strstr(out->bytes, "\"memory\"");

    if (memory != NULL) {
        memset(memory, ' ', strcspn(memory, "\n"));
        memmove(memory, memory + strspn(memory, " "), strlen(memory + strspn(memory, " ")) + 1);
    }
    return out->bytes;
}

static void check_snapshot(uint64_t *seed)
{
    static char block[AMPLE];
    static text stored;
    const cgd_options keeping = {.snapshot = true, .causes = true};
    cgd *const d = cgd_init(block, sizeof block, &keeping);
    const uint32_t view = random_below(seed, 4);
    const cgd_options options = {.causes = true,
                                 .show = "Ir,Dr",
                                 .inclusive = view == 1,
                                 .callers = PATTERN_IF(view == 2, FOCUS_PATTERN),
                                 .ignore = PATTERN_IF(view == 3, IGNORE_PATTERN)};

    feed(d, CGD_CAND, &sides[0], 0);
    CHECK(cgd_finish(d) == CGD_OK);
    (void)render(d, CGD_FORMAT_SNAPSHOT, &stored);
    CHECK_TEXT(answer(&options, &stored, &actual), answer(&options, &sides[0], &expected));
}

static void a_snapshot_stands_in_for_its_original(void)
{
    for_each_round(80, ALL_TRAITS - 1, check_snapshot);
}

int main(void)
{
    RUN(causes_sum_to_the_total);
    RUN(a_profile_against_itself_has_no_cause);
    RUN(calls_take_nothing_from_rows);
    RUN(inclusive_rows_hold_the_truth);
    RUN(callers_rows_hold_the_truth);
    RUN(gated_totals_hold_the_truth);
    RUN(gated_verdicts_are_right);
    RUN(every_path_ran);
    RUN(causes_explain_what_is_judged);
    RUN(a_snapshot_stands_in_for_its_original);
    return check_done("causes");
}
