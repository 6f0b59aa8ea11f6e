/* Random profiles, orders, spellings, block sizes and cuts, against the plain model. */
#include "support/model.h"

static model m;
static truth sums;
static text sides[2], first, second;

static void spell_both(uint64_t *seed, int compress)
{
    spell_profile(&sides[0], &m, 0, compress, seed);
    spell_profile(&sides[1], &m, 1, compress, seed);
}

static void check_row(cgd *d, const cgd_row *row, cgd_by by)
{
    const int key = key_in(row, by);
    int same = 1;

    for (size_t event = 0; event < cgd_result(d)->event_count; event++) {
        cgd_figures figures;

        cgd_row_figures(d, row, event, &figures);
        for (int side = 0; side < 2; side++) {
            CHECK(figures.cost[side] <= sums.cost[key][side][event]);
            CHECK(figures.cost[side] + figures.slack[side] >= sums.cost[key][side][event]);
            CHECK(figures.slack[side] == 0 || row->status == CGD_UNCERTAIN);
        }
        same = same && sums.cost[key][0][event] == sums.cost[key][1][event];
    }
    CHECK(row->status != CGD_ADDED || !sums.present[key][0] || !cgd_result(d)->exact);
    CHECK(row->status != CGD_ADDED || sums.cost[key][0][0] == 0);
    CHECK(row->status != CGD_REMOVED || sums.cost[key][1][0] == 0);
    CHECK(row->status != CGD_UNCHANGED || same);
    CHECK(row->status != CGD_CHANGED || !same);
}

static void check_against_model(cgd *d, cgd_by by)
{
    uint64_t previous = UINT64_MAX;
    size_t keys = 0;
    cgd_row row;

    if (!CHECK(succeeded(d))) {
        printf("  %s\n", list_rows(d));
        return;
    }
    model_sum(&m, by, &sums);
    for (size_t event = 0; event < cgd_result(d)->event_count; event++) {
        cgd_figures total;

        cgd_total(d, event, &total);
        CHECK(total.cost[0] == sums.total[0][event] && total.cost[1] == sums.total[1][event]);
    }
    CHECK(books_balance(d, 3) && books_balance(d, SIZE_MAX) && !has_note(d, "states a total"));
    for (size_t at = 0; cgd_row_at(d, at, &row); at++) {
        cgd_figures figures;

        cgd_row_figures(d, &row, 0, &figures);
        CHECK((uint64_t)llabs(figures.delta) <= previous);
        previous = (uint64_t)llabs(figures.delta);
        if (row.name.text != NULL) {
            check_row(d, &row, by);
        }
    }
    for (int key = 0; key < MOST_FUNCTIONS * FILES; key++) {
        keys += sums.present[key][0] || sums.present[key][1];
    }
    CHECK(!cgd_result(d)->exact || cgd_result(d)->row_count == keys);
    CHECK(cgd_result(d)->memory_full ? has_note(d, "would do") : cgd_result(d)->exact);
}

static size_t advised_size(cgd *d)
{
    const char *const advice = strstr(render(d, CGD_FORMAT_JSON, &first)->bytes, "--memory ");
    char *unit = NULL;
    const size_t size = strtoul(advice + strlen("--memory "), &unit, 10);

    return size << (*unit == 'K' ? 10 : 20);
}

static void bounds_hold_in_any_memory(void)
{
    int inexact = 0;
    int nameless_but_exact = 0;

    for (uint64_t round = 0; round < 240; round++) {
        uint64_t seed = round;

        model_make(&m, &seed, round % 4 == 0 ? MOST_FUNCTIONS : 300);
        spell_both(&seed, (int)random_below(&seed, 2));
        const cgd_options options = {.by = round % 3 == 0 ? (cgd_by)random_below(&seed, 4)
                                                          : CGD_BY_FUNCTION,
                                     .all = true,
                                     .no_renames = true,
                                     .show = random_below(&seed, 2) ? "all" : NULL};
        const size_t memory = CGD_MIN_BLOCK + random_below(&seed, 1024U << random_below(&seed, 9));
        cgd *d = compare(&options, memory, &sides[0], &sides[1], random_below(&seed, 2) * round);

        check_against_model(d, options.by);
        if (succeeded(d) && cgd_result(d)->memory_full) {
            inexact += !cgd_result(d)->exact;
            nameless_but_exact += cgd_result(d)->exact;
            d = compare(&options, advised_size(d), &sides[0], &sides[1], 0);
            CHECK(!cgd_result(d)->memory_full && cgd_result(d)->exact);
        }
    }
    CHECK(inexact > 40 && nameless_but_exact > 10); /* every rung of the ladder was climbed */
}

static void the_sum_in_the_header_is_enough(void)
{
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        const cgd_options options = {.show = "all", .no_renames = true};

        model_make(&m, &seed, MOST_FUNCTIONS);
        m.padding = 40;
        spell_both(&seed, (int)(round % 2));
        text_set(&first, "");
        for (int function = 0; function < m.functions; function++) {
            put_function(&first, &m, function);
        }
        const size_t memory =
            CGD_BLOCK_SIZE(m.functions, first.length, round % 2 ? m.functions : 0, m.events);

        CHECK(!cgd_result(compare(&options, memory, &sides[0], &sides[1], 0))->memory_full);
    }
}

static void a_profile_against_itself_is_zero(void)
{
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        const cgd_options options = {.by = (cgd_by)(round % 4), .show = "all"};

        model_make(&m, &seed, 200);
        spell_profile(&sides[0], &m, 0, 0, &seed);
        spell_profile(&sides[1], &m, 0, 1, &seed); /* and compressed names agree with plain ones */
        CHECK_TEXT(list_rows(compare(&options, ROOMY, &sides[0], &sides[1], 0)), "");
    }
}

static void swapping_sides_negates(void)
{
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        const cgd_options options = {.no_renames = true};

        model_make(&m, &seed, 200);
        spell_both(&seed, 1);
        for (int swapped = 0; swapped < 2; swapped++) {
            cgd *const d = compare(&options, ROOMY, &sides[swapped], &sides[!swapped], 0);
            text *const out = text_set(swapped ? &second : &first, "");
            cgd_figures figures;
            cgd_row row;

            for (size_t at = 0; cgd_row_at(d, at, &row); at++) {
                cgd_row_figures(d, &row, 0, &figures);
                text_add(out, "%d %lld\n", key_in(&row, CGD_BY_FUNCTION),
                         (long long)(swapped ? -figures.delta : figures.delta));
            }
        }
        CHECK(text_equal(&first, &second));
    }
}

/* Single bytes take the plain path, and larger pieces the fast one. Damage must not part them. */
static void cuts_never_change_the_answer(void)
{
    static const char damage[] = "0123456789 \n\n\r\t+-*.x()=cf#\033\0\377";
    int errors = 0;

    for (uint64_t round = 0; round < 900; round++) {
        uint64_t seed = round;
        const cgd_options options = {
            .all = true, .show = round % 7 == 0 ? "all" : NULL, .inclusive = round % 11 == 0};
        const size_t memory = round % 2 ? CGD_MIN_BLOCK : (size_t)1 << 20;

        model_make(&m, &seed, round % 10 == 1 ? 200 : 12);
        spell_both(&seed, round % 3 != 0);
        for (uint32_t hits = random_below(&seed, 3); hits > 0; hits--) {
            sides[1].bytes[random_below(&seed, (uint32_t)sides[1].length)] =
                damage[random_below(&seed, sizeof damage - 1)];
        }
        errors += !succeeded(compare(&options, memory, &sides[0], &sides[1], 1));
        render(compare(&options, memory, &sides[0], &sides[1], 1), CGD_FORMAT_JSON, &first);
        for (uint64_t cut = 0; cut <= 2; cut += 2) {
            render(compare(&options, memory, &sides[0], &sides[1], cut * (round + 1)),
                   CGD_FORMAT_JSON, &second);
            CHECK_TEXT(second.bytes, first.bytes);
        }
    }
    CHECK(errors > 100 && errors < 700);
}

#define PICK(seed, choices) (choices)[random_below(seed, sizeof(choices) / sizeof *(choices))]

/* Mostly plain, so that the fast path runs; and now and then just short of it. */
static void add_number(text *out, uint64_t *seed)
{
    static const char *const odd[] = {"0x1f", "123456789", "00000007", "+4", "99999999", "0"};

    if (random_below(seed, 30) == 0) {
        text_add(out, "%s", PICK(seed, odd));
    } else {
        text_add(out, "%u", random_below(seed, 2U << random_below(seed, 20)));
    }
}

static void add_costs(text *out, uint64_t *seed, uint32_t columns, const char *ending)
{
    static const char *const positions[] = {"0", "+3", "-12", "*", "77", "0", "+1", "0x40a1f0"};

    text_add(out, "%s", PICK(seed, positions));
    for (uint32_t left = columns - (random_below(seed, 4) == 0); left > 0; left--) {
        text_add(out, " ");
        add_number(out, seed);
    }
    text_add(out, "%s%s", random_below(seed, 6) == 0 ? " " : "", ending);
}

static void add_name(text *out, uint64_t *seed, const char *ending)
{
    static const char *const keys[] = {"fn",  "fl",  "fi",  "fe",  "ob",  "cfn",
                                       "cfn", "cfi", "cfl", "cob", "jfi", "jfn"};
    static const char *const ids[] = {"1", "2", "3", "4", "1234567", "12345678", "123456789"};
    static const char *const names[] = {"a", "b'2", "/lib/c.so", "(below main)", "???", "0x10"};
    static const char *const near_ids[] = {"(1x", "x1)", "(1) ", "(1)b", " (2)", "(0x2)", "", "(3"};
    const uint32_t form = random_below(seed, 20);

    text_add(out, "%s=", PICK(seed, keys));
    if (form == 0) {
        text_add(out, "%s", PICK(seed, near_ids));
    } else if (form > 1) {
        text_add(out, form < 8 ? "(%s) " : "(%s)", PICK(seed, ids));
    }
    text_add(out, "%s%s", form > 0 && form < 8 ? PICK(seed, names) : "", ending);
}

/* Lines of every kind in any order. `endings` is 0 for LF, 1 for CR LF and 2 for both. */
static void make_medley(text *out, uint64_t seed, uint32_t columns, uint32_t endings)
{
    static const char *const others[] = {"", "", "jump=3 +4", "jcnd=1/2 0x123456789 7", "# note"};
    uint64_t ending_seed = seed;

    text_set(out, seed % 4 == 0 ? "desc: I1 cache: none\ncmd: a\n" : "");
    text_add(out, "events: %.*s\n", 3 * (int)columns - 1, "Ir Dr Dw Bc Bi E5 E6 E7 E8");
    for (int line = 0; line < 150; line++) {
        const char *const ending =
            (endings == 2 ? random_below(&ending_seed, 2) : endings) != 0 ? "\r\n" : "\n";
        const uint32_t kind = random_below(&seed, 10);

        if (kind < 4) {
            add_name(out, &seed, ending);
        } else if (kind == 4) {
            text_add(out, "%s%s", PICK(&seed, others), ending);
        } else if (kind < 7) {
            text_add(out, "calls=%s", random_below(&seed, 30) == 0 ? "0x" : "");
            text_add(out, "%u", random_below(&seed, 2U << random_below(&seed, 28)));
            text_add(out, "%s%s", random_below(&seed, 30) == 0 ? "" : " 0", ending);
        }
        if (kind > 4) {
            add_costs(out, &seed, columns, ending);
        }
    }
    text_add(out, "summary: 0\n");
}

/* Each use of the lines has a fast path: sums, calls, several events, files, and CR LF. */
static void every_fast_path_is_the_plain_one(void)
{
    static const char *const defines[] = {"Cost=Ir+10*Dr"};
    static const cgd_options uses[] = {
        {.all = true},
        {.all = true, .causes = true},
        {.all = true, .causes = true, .show = "Cost", .defines = {defines, 1}},
        {.all = true, .inclusive = true},
        {.all = true, .show = "all"},
        {.all = true, .show = "Dr"},
        {.all = true, .show = "Dr", .inclusive = true},
        {.all = true, .show = "Ir,Calls"},
        {.all = true, .show = "all", .inclusive = true},
        {.all = true, .by = CGD_BY_FILE_FUNCTION},
        {.all = true, .by = CGD_BY_FILE, .show = "Calls"},
        {.all = true, .by = CGD_BY_OBJECT, .show = "Calls"}};
    int compared = 0;

    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        const cgd_options *const options = &PICK(&seed, uses);
        const uint32_t columns = 2 + random_below(&seed, round % 2 ? 8 : 1);

        make_medley(&sides[0], round, columns, 0);
        make_medley(&sides[1], round + 1000, columns, 0);
        cgd *const plain = compare(options, ROOMY, &sides[0], &sides[1], 1);

        compared += succeeded(plain);
        render(plain, CGD_FORMAT_JSON, &first);
        for (uint32_t endings = 0; endings < 3; endings++) {
            make_medley(&sides[1], round + 1000, columns, endings);
            render(compare(options, ROOMY, &sides[0], &sides[1], 0), CGD_FORMAT_JSON, &second);
            CHECK_TEXT(second.bytes, first.bytes);
        }
    }
    CHECK(compared > 280);
}

static void check_overflow_line(const cgd_options *options, const char *start, uint64_t line)
{
    text_set(&sides[0], start);
    for (int more = 0; more < 60; more++) {
        text_add(&sides[0], "0 1\n");
    }
    for (uint64_t cut = 0; cut < 2; cut++) {
        CHECK(cgd_failure(compare(options, ROOMY, &sides[0], &sides[0], cut))->line == line);
    }
}

static void an_overflow_is_found_at_its_line(void)
{
    static const char *const defines[] = {"Cost=1000000000000000000*Ir"};
    const cgd_options weighted = {.show = "Cost", .defines = {defines, 1}};

    check_overflow_line(NULL, "events: Ir\nfn=a\n0 9223372036854775797\n", 14);
    check_overflow_line(&weighted, "events: Ir\nfn=a\n", 12);
    check_overflow_line(&weighted, "events: Ir\nfn=a\n0 1\n0 10\n", 4);
    check_overflow_line(&weighted, "events: Ir\nfn=a\n0 1\ncfn=b\ncalls=1 0\n0 10\n", 6);
}

static void one_stream_is_two_files(void)
{
    for (uint64_t round = 0; round < 30; round++) {
        uint64_t seed = round;
        static text stream;

        model_make(&m, &seed, 50);
        spell_both(&seed, 1);
        render(compare(NULL, ROOMY, &sides[0], &sides[1], 0), CGD_FORMAT_TEXT, &first);
        text_set(&stream, round % 3 == 0 ? "Base output:\n" : "");
        text_write(&stream, sides[0].bytes,
                   sides[0].length - (round % 3 == 1)); /* no last newline */
        text_add(&stream, round % 3 == 0 ? "=====\nCandidate output:\n" : "");
        text_write(&stream, sides[1].bytes, sides[1].length);
        CHECK_TEXT(
            render(compare(NULL, ROOMY, &stream, NULL, round), CGD_FORMAT_TEXT, &second)->bytes,
            first.bytes);
    }
}

int main(void)
{
    RUN(bounds_hold_in_any_memory);
    RUN(the_sum_in_the_header_is_enough);
    RUN(a_profile_against_itself_is_zero);
    RUN(swapping_sides_negates);
    RUN(cuts_never_change_the_answer);
    RUN(every_fast_path_is_the_plain_one);
    RUN(an_overflow_is_found_at_its_line);
    RUN(one_stream_is_two_files);
    return check_done("profiles");
}
