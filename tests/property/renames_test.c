/* Generated refactorings, in which the true pairs are known. With any argument, prints the score.
 */
#include "support/drive.h"

enum { MOST = 6000, NAME = 120 };

typedef struct {
    char names[2][NAME]; /* empty on a side that lacks it */
    long long costs[2];
    int caller; /* an earlier function, or -1 for main */
    int calls[2];
} function;

static function functions[MOST];
static int count;
static int order[MOST];
static text sides[2], diff, first_rows;
static int is_verbose;
static const cgd_options with_calls = {.causes = true};

static const char *const leaves[] = {"new",         "drop",   "fmt",    "clone",      "parse",
                                     "encode",      "decode", "flush",  "next",       "verify_tag",
                                     "take_ticket", "resize", "lookup", "emit_header"};
static const char *const words[] = {"cache", "wire", "net",   "store", "plan",
                                    "lexer", "heap", "codec", "queue"};

typedef enum {
    KEPT,
    MOVED,
    NESTED,
    RETYPED,
    VERSIONED,
    SHIFTED,
    ONE_RENAMED,
    REMOVED,
    ADDED,
    FATES
} fate;

static void name_function(function *made, fate what, int unit, const char *word, const char *leaf,
                          int place)
{
    for (int side = 0; side < 2; side++) {
        char *const name = made->names[side];

        if (what == VERSIONED) {
            (void)snprintf(name, NAME, "%s%c%c_%s_%s", word, 'a' + unit % 26, 'a' + unit / 26 % 26,
                           side ? "1_3_0" : "1_2_13", leaf);
        } else if (what == SHIFTED) {
            (void)snprintf(name, NAME, "0x%016x",
                           0x100000 * (unit + 1) + place * 0x1d0 + side * 16 * (unit + 3));
        } else {
            (void)snprintf(name, NAME, "app::%s%s%d::%s%s%d::%s%s",
                           side && what == MOVED ? "new_" : "", word, unit / 4,
                           side && what == NESTED ? "inner::" : "",
                           side && what == RETYPED ? "Disc" : "Circle", unit, leaf,
                           side && what == ONE_RENAMED && place == 0 ? "_now" : "");
        }
        name[0] = (char)(what == (side ? REMOVED : ADDED) ? '\0' : name[0]);
    }
}

/* A unit is a type or a library whose functions share a fate. A third of the costs change, and many
 * small ones are equal by chance. */
static void make_build(uint64_t *seed, int units)
{
    count = 0;
    for (int unit = 0; unit < units; unit++) {
        const fate what = random_below(seed, 2) ? KEPT : (fate)random_below(seed, FATES);
        const char *const word = words[unit / 4 % 9]; /* four types to a module */
        const int first_leaf = (int)random_below(seed, 14);

        for (int place = 0, size = 1 + (int)random_below(seed, 7); place < size; place++) {
            function *const made = &functions[count++];

            name_function(made, what, unit, word, leaves[(first_leaf + place) % 14], place);
            made->costs[0] = made->costs[1] = 1 + random_below(seed, 16U << random_below(seed, 18));
            if (what != SHIFTED && what != ONE_RENAMED && random_below(seed, 3) == 0) {
                made->costs[1] += 1 + random_below(seed, (uint32_t)made->costs[0] / 3 + 1);
            }
        }
    }
}

/* Half of the functions whose cost changed are also called more often. */
static void make_calls(uint64_t seed)
{
    for (int at = 0; at < count; at++) {
        function *const made = &functions[at];

        made->caller = (int)random_below(&seed, (uint32_t)at + 1) - 1;
        made->calls[0] = 1 + (int)random_below(&seed, 1U << random_below(&seed, 8));
        made->calls[1] =
            made->calls[0] + (made->costs[0] != made->costs[1] && random_below(&seed, 2) == 0);
    }
}

static void spell_call(text *out, const function *callee, int side)
{
    const char *const caller = callee->caller < 0 ? "" : functions[callee->caller].names[side];

    text_add(out, "fn=%s\ncfn=%s\ncalls=%d 1\n1 %lld\n", caller[0] != '\0' ? caller : "main",
             callee->names[side], callee->calls[side], callee->costs[side]);
}

static void spell(uint64_t *seed)
{
    for (int at = 0; at < count; at++) {
        const uint32_t place = random_below(seed, (uint32_t)at + 1);

        order[at] = order[place];
        order[place] = at;
    }
    text_set(&diff, "desc: Files compared: a; b\nevents: Ir\n");
    for (int side = 0; side < 2; side++) {
        text_set(&sides[side], "events: Ir\nob=app\n");
        for (int at = 0; at < count; at++) {
            const function *const made = &functions[order[side ? at : count - 1 - at]];

            if (made->names[side][0] != '\0') {
                text_add(&sides[side], "fn=%s\n1 %lld\n", made->names[side], made->costs[side]);
                spell_call(&sides[side], made, side);
                text_add(&diff, "fn=%s\n0 %lld\n", made->names[side],
                         side ? made->costs[1] : -made->costs[0]);
            }
        }
    }
}

typedef struct {
    int true_pairs, found, wrong;
} score;

static void add_score(score *total, cgd *d)
{
    cgd_row row;

    for (const function *at = functions; at < functions + count; at++) {
        total->true_pairs += at->names[0][0] != '\0' && at->names[1][0] != '\0' &&
                             strcmp(at->names[0], at->names[1]) != 0;
    }
    for (size_t index = 0; cgd_row_at(d, index, &row); index++) {
        int is_true = 0;

        for (const function *at = functions; at < functions + count && row.status == CGD_RENAMED;
             at++) {
            is_true |= span_is(row.was, at->names[0]) && span_is(row.name, at->names[1]);
        }
        total->found += is_true;
        total->wrong += row.status == CGD_RENAMED && !is_true;
        if (is_verbose && row.status == CGD_RENAMED && !is_true) {
            printf("wrong: %.*s was %.*s\n", (int)row.name.length, row.name.text,
                   (int)row.was.length, row.was.text);
        }
    }
    CHECK(books_balance(d, SIZE_MAX));
}

static void most_pairs_are_found_and_hardly_any_is_wrong(void)
{
    static const char *const kinds[] = {"profiles", "profiles without calls", "diffs"};
    static const int least_found[] = {98, 95, 88};
    score scores[3] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};

    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;

        make_build(&seed, round % 50 == 0 ? 600 : 40);
        make_calls(round);
        spell(&seed);
        add_score(&scores[0], compare(&with_calls, ROOMY, &sides[0], &sides[1], 0));
        add_score(&scores[1], compare(NULL, ROOMY, &sides[0], &sides[1], 0));
        add_score(&scores[2], compare(NULL, ROOMY, &diff, NULL, 0));
    }
    for (int kind = 0; kind < 3; kind++) {
        if (is_verbose) {
            printf("%s: %d true pairs, %d missed, %d wrong\n", kinds[kind], scores[kind].true_pairs,
                   scores[kind].true_pairs - scores[kind].found, scores[kind].wrong);
        }
        CHECK(scores[kind].wrong * 2000 <= scores[kind].found);
        CHECK(scores[kind].found * 100 >= scores[kind].true_pairs * least_found[kind]);
    }
}

static void the_order_of_the_input_plays_no_part(void)
{
    for (uint64_t round = 0; round < 30; round++) {
        uint64_t seed = round;

        make_build(&seed, 80);
        make_calls(round);
        spell(&seed);
        text_set(&first_rows, list_rows(compare(&with_calls, ROOMY, &sides[0], &sides[1], 0)));
        spell(&seed);
        CHECK_TEXT(list_rows(compare(&with_calls, ROOMY, &sides[0], &sides[1], 0)),
                   first_rows.bytes);
    }
}

static void a_move_of_thousands_is_found_whole(void)
{
    for (int side = 0; side < 2; side++) {
        text_set(&sides[side], "events: Ir\n");
        for (int at = 0; at < 20000; at++) {
            text_add(&sides[side], "fn=app::%s::Type%d::new\n1 %d\n", side ? "fresh" : "stale", at,
                     12 + at % 3);
        }
    }
    CHECK(cgd_result(compare(NULL, ROOMY, &sides[0], &sides[1], 0))->free_renames == 20000);
}

/* At some size every name fits, but not every pair that is tried. */
static void short_of_memory_the_costliest_are_still_paired(void)
{
    int partial = 0;

    for (int side = 0; side < 2; side++) {
        text_set(&sides[side], "events: Ir\n");
        for (int at = 1; at <= 100; at++) {
            text_add(&sides[side], "fn=%s::T%d::go\n1 %d\n", side ? "b" : "a", at,
                     at * 1000 + side);
        }
    }
    for (size_t memory = 12000; memory < 40000; memory += 500) {
        cgd *const d = compare(NULL, memory, &sides[0], &sides[1], 0);
        const size_t pairs = 200 - cgd_result(d)->row_count;

        if (has_note(d, "cheap renames were not sought")) {
            cgd_figures figures;
            cgd_row row;

            CHECK(pairs < 100 && cgd_result(d)->exact && cgd_result(d)->memory_full);
            CHECK(cgd_row_at(d, 0, &row));
            cgd_row_figures(d, &row, 0, &figures);
            CHECK(figures.delta == (int64_t)(100 - pairs) * 1000 + 1);
            partial += pairs > 0;
        }
    }
    CHECK(partial > 0);
}

int main(int argc, char **argv)
{
    (void)argv;
    is_verbose = argc > 1;
    RUN(most_pairs_are_found_and_hardly_any_is_wrong);
    RUN(the_order_of_the_input_plays_no_part);
    RUN(a_move_of_thousands_is_found_whole);
    RUN(short_of_memory_the_costliest_are_still_paired);
    return check_done("renames");
}
