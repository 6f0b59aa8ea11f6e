/* Random reports in every layout, against the profiles that they were made from. */
#include "support/reports.h"

static model m;
static truth sums;
static text sides[2], stream, expected, actual;

static report_style random_style(uint64_t *seed, int lists_all)
{
    const report_style style = {(layout)random_below(seed, LAYOUTS), (int)random_below(seed, 2),
                                lists_all, (int)random_below(seed, 2)};

    return style;
}

static void a_report_of_everything_gives_the_rows_of_its_profile(void)
{
    for (uint64_t round = 0; round < 120; round++) {
        uint64_t seed = round;
        const report_style style = random_style(&seed, 1);
        const cgd_options options = {.by = (cgd_by)(round % (style.layout <= TREE ? 4 : 3)),
                                     .show = "all",
                                     .no_renames = true};

        model_make(&m, &seed, 60);
        text_set(&expected,
                 list_rows(compare(&options, ROOMY, spell_profile(&sides[0], &m, 0, 1, &seed),
                                   spell_profile(&sides[1], &m, 1, 1, &seed), 0)));
        cgd *const d = compare(&options, ROOMY, spell_report(&sides[0], &m, 0, style),
                               spell_report(&sides[1], &m, 1, style), round);

        CHECK(CHECK_TEXT(list_rows(d), expected.bytes) && cgd_result(d)->exact);
    }
}

/* A row that is one piece is bounded by its slack. Any other may also have pieces that neither
 * report lists, which are part of the unlisted cost. */
static void check_bounds(cgd *d, cgd_by by, int is_mixed)
{
    cgd_row row;

    model_sum(&m, by, &sums);
    for (size_t event = 0; event < cgd_result(d)->event_count; event++) {
        cgd_figures figures;
        cgd_figures unlisted;

        cgd_total(d, event, &figures);
        CHECK(figures.cost[0] == sums.total[0][event] && figures.cost[1] == sums.total[1][event]);
        cgd_unlisted(d, event, &unlisted);
        for (size_t at = 0; cgd_row_at(d, at, &row); at++) {
            cgd_row_figures(d, &row, event, &figures);
            for (int side = 0; side < 2 && row.name.text != NULL; side++) {
                const long long cost = sums.cost[key_in(&row, by)][side][event];

                CHECK(figures.cost[side] <= cost && figures.slack[side] <= unlisted.cost[side]);
                CHECK(cost <= figures.cost[side] + (by == CGD_BY_FILE_FUNCTION || is_mixed
                                                        ? figures.slack[side]
                                                        : unlisted.cost[side]));
                CHECK(row.status != (side ? CGD_REMOVED : CGD_ADDED) || cost == 0);
            }
        }
    }
}

static void cut_off_reports_give_true_bounds_in_any_memory(void)
{
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        const report_style style = random_style(&seed, 0);
        const cgd_options options = {
            .by = (cgd_by)(round % 3), .show = "all", .all = true, .no_renames = true};
        const int is_mixed = round % 5 == 0;

        model_make(&m, &seed, 400);
        spell_report(&sides[0], &m, 0, style);
        spell_report(&sides[1], &m, 1, style);
        if (is_mixed) {
            spell_profile(&sides[round % 2], &m, (int)(round % 2), 1, &seed);
        }
        cgd *const d =
            compare(&options, round % 4 == 0 ? CGD_MIN_BLOCK : ROOMY, &sides[0], &sides[1], 0);

        if (CHECK(succeeded(d))) {
            CHECK(books_balance(d, 5) && !has_note(d, "stops before"));
            check_bounds(d, options.by, is_mixed);
        }
    }
}

static void flattening_and_joining_change_nothing(void)
{
    for (uint64_t round = 0; round < 240; round++) {
        uint64_t seed = round;
        const report_style style = random_style(&seed, round % 5 == 0);
        const cgd_options options = {.by = (cgd_by)(round % 4), .show = "all", .all = true};
        const size_t memory = round % 7 == 0 ? CGD_MIN_BLOCK : ROOMY;
        const int framed = (int)random_below(&seed, 2);

        model_make(&m, &seed, 40);
        render(compare(&options, memory, spell_report(&sides[0], &m, 0, style),
                       spell_report(&sides[1], &m, 1, style), 0),
               CGD_FORMAT_JSON, &expected);
        text_set(&stream, framed ? "Base output:\n" : "");
        text_write(&stream, sides[0].bytes, sides[0].length);
        text_add(&stream, framed ? "=====\nCandidate output:\n" : "");
        text_write(&stream, sides[1].bytes, sides[1].length);
        for (int is_flat = 0; is_flat < 2; is_flat++) {
            if (!CHECK_TEXT(render(compare(&options, memory, &stream, NULL, round), CGD_FORMAT_JSON,
                                   &actual)
                                ->bytes,
                            expected.bytes)) {
                printf("  round %d, flat %d\n", (int)round, is_flat);
            }
            flatten(&stream);
        }
    }
}

/* A cut profile is refused, unless all that it lost is the end of its stated total. */
static void a_profile_cut_at_any_byte_is_no_speed_up(void)
{
    for (uint64_t round = 0; round < 6; round++) {
        uint64_t seed = round;
        const cgd_options options = {.all = true};

        model_make(&m, &seed, 4);
        m.padding = 40;
        spell_profile(&sides[0], &m, 0, 1, &seed);
        spell_profile(&sides[1], &m, 1, (int)(round % 2), &seed);
        if (round >= 3) {
            text_set(&sides[1], "desc: I1 cache: 1 B\ncmd: ./a\nevents: Ir Dr\nfl=a.c\nfn=f\n1 200 "
                                "3\nfn=g\n2 40\nsummary: 240 3\n");
        }
        text_set(&expected, list_rows(compare(&options, 1 << 16, &sides[0], &sides[1], 0)));
        const size_t last_line = (size_t)(strrchr(sides[1].bytes, ':') - sides[1].bytes);

        while (sides[1].length-- > 0) {
            cgd *const d = compare(&options, 1 << 16, &sides[0], &sides[1], 0);

            CHECK(!succeeded(d) ||
                  (sides[1].length > last_line && CHECK_TEXT(list_rows(d), expected.bytes)));
        }
    }
}

/* A report states its totals first, so what a cut takes from the rows becomes unlisted. */
static void a_report_cut_at_any_byte_keeps_its_totals(void)
{
    for (uint64_t round = 0; round < 16; round++) {
        uint64_t seed = round;
        const report_style style = {(layout)(round % LAYOUTS), round % 3 != 0, round >= 8, 0};
        const cgd_options options = {.by = CGD_BY_FILE_FUNCTION, .no_renames = true};
        int noted = 0;

        model_make(&m, &seed, 6);
        m.padding = 40;
        model_sum(&m, options.by, &sums);
        spell_report(&sides[0], &m, 0, style);
        spell_report(&sides[1], &m, 1, style);
        text_set(&expected, list_rows(compare(&options, 1 << 16, &sides[0], &sides[1], 0)));
        while (sides[1].length-- > 0) {
            cgd *const d = compare(&options, 1 << 16, &sides[0], &sides[1], 0);
            cgd_figures total;

            if (succeeded(d)) {
                cgd_total(d, 0, &total);
                CHECK(total.cost[1] == sums.total[1][0] && books_balance(d, 2));
                noted += has_note(d, "candidate report stops before");
            }
        }
        CHECK(noted > 0 || style.layout == NESTED || (style.layout == PER_ROW && !style.lists_all));
    }
}

int main(void)
{
    RUN(a_report_of_everything_gives_the_rows_of_its_profile);
    RUN(cut_off_reports_give_true_bounds_in_any_memory);
    RUN(flattening_and_joining_change_nothing);
    RUN(a_profile_cut_at_any_byte_is_no_speed_up);
    RUN(a_report_cut_at_any_byte_keeps_its_totals);
    return check_done("reports");
}
