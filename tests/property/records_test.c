/* Random profiles give the same rows as records and as text. */
#include "support/drive.h"

enum { EVENTS = 3, MOST_CALLS = 3, MOST_FUNCTIONS = 400 };
typedef enum { AS_TEXT, AS_RECORDS } form;

typedef struct {
    size_t callee;
    uint64_t count;
    int64_t costs[EVENTS];
} call;

typedef struct {
    char name[40];
    char file[8];
    char object[8];
    int64_t costs[EVENTS];
    size_t call_count;
    call calls[MOST_CALLS];
} function;

static const char *const events[EVENTS] = {"Ir", "Dr", "Dw"};
static function sides[2][MOST_FUNCTIONS];
static size_t function_count;

static void make_costs(int64_t *costs, uint64_t *seed)
{
    for (size_t event = 0; event < EVENTS; event++) {
        costs[event] = (int64_t)random_below(seed, 1000) << random_below(seed, 36);
    }
}

/* A callee is in its caller's file and object, as a record cannot say otherwise. */
static void make_function(function *made, size_t at, uint64_t *seed)
{
    static const char *const suffixes[] = {"", "", ".isra.0", "(int, char)", "::h0123456789abcdef"};

    (void)snprintf(made->name, sizeof made->name, "%c%u%s", random_below(seed, 9) == 0 ? 'g' : 'f',
                   (unsigned)at, suffixes[at % 5]);
    (void)snprintf(made->file, sizeof made->file, "%u.c", (unsigned)random_below(seed, 4));
    (void)snprintf(made->object, sizeof made->object, "%u.so", (unsigned)random_below(seed, 3));
    make_costs(made->costs, seed);
    made->call_count = at == 0 ? 1 : random_below(seed, MOST_CALLS + 1);
    for (call *next = made->calls; next < made->calls + made->call_count; next++) {
        next->callee = random_below(seed, (uint32_t)function_count);
        next->count = 1 + random_below(seed, 9);
        make_costs(next->costs, seed);
    }
}

static void make_sides(size_t count, uint64_t seed)
{
    function_count = count;
    for (size_t at = 0; at < count; at++) {
        make_function(&sides[CGD_BASE][at], at, &seed);
        sides[CGD_CAND][at] = sides[CGD_BASE][at];
        if (random_below(&seed, 3) != 0) {
            make_function(&sides[CGD_CAND][at], at, &seed);
        }
    }
}

static void add_line(text *profile, const char *start, const int64_t *costs)
{
    text_add(profile, "%s %lld %lld %lld\n", start, (long long)costs[0], (long long)costs[1],
             (long long)costs[2]);
}

static void give_text(cgd *d, cgd_side side)
{
    static text profile;
    int64_t totals[EVENTS] = {0};

    text_set(&profile, "events: Ir Dr Dw\n");
    for (const function *own = sides[side]; own < sides[side] + function_count; own++) {
        text_add(&profile, "ob=%s\nfl=%s\nfn=%s\n", own->object, own->file, own->name);
        add_line(&profile, "1", own->costs);
        for (size_t event = 0; event < EVENTS; event++) {
            totals[event] += own->costs[event];
        }
        for (const call *next = own->calls; next < own->calls + own->call_count; next++) {
            text_add(&profile, "cfn=%s\ncalls=%u 1\n", sides[side][next->callee].name,
                     (unsigned)next->count);
            add_line(&profile, "1", next->costs);
        }
    }
    add_line(&profile, "totals:", totals);
    feed(d, side, &profile, 0);
}

static void give_records(cgd *d, cgd_side side)
{
    (void)cgd_begin_records(d, side, events, EVENTS);
    for (const function *own = sides[side]; own < sides[side] + function_count; own++) {
        (void)cgd_set_place(d, own->file, own->object);
        (void)cgd_add_cost(d, own->name, own->costs);
        for (const call *next = own->calls; next < own->calls + own->call_count; next++) {
            (void)cgd_add_call(d, own->name, sides[side][next->callee].name, next->count,
                               next->costs);
        }
    }
    (void)cgd_end(d);
}

static cgd *compare_forms(const cgd_options *options, size_t memory, form base, form cand)
{
    static uint64_t block[1 << 15];
    cgd *const d = cgd_init(block, memory != 0 ? memory : sizeof block, options);

    (base == AS_TEXT ? give_text : give_records)(d, CGD_BASE);
    (cand == AS_TEXT ? give_text : give_records)(d, CGD_CAND);
    CHECK(cgd_finish(d) == CGD_OK);
    return d;
}

static void each_form_gives_the_same_rows(void)
{
    const cgd_options variants[] = {
        {.all = true},
        {.show = "all", .sort = "Dw"},
        {.show = "Dw,Ir", .by = CGD_BY_FILE_FUNCTION},
        {.show = "all", .by = CGD_BY_FILE},
        {.show = "all", .by = CGD_BY_OBJECT},
        {.show = "Ir,Calls", .no_normalize = true},
        {.show = "all", .inclusive = true},
        {.inclusive = true, .by = CGD_BY_FILE_FUNCTION},
        {.callers = PATTERN_IF(1, ".")},
    };
    static text expected;
    static text actual;

    for (uint64_t seed = 1; seed <= 180; seed++) {
        const cgd_options *const options = &variants[seed % (sizeof variants / sizeof *variants)];

        make_sides(8 + seed % 40, seed);
        cgd *const d = compare_forms(options, 0, AS_TEXT, AS_TEXT);

        CHECK(cgd_result(d)->row_count > 0);
        (void)render(d, CGD_FORMAT_CSV, &expected);
        for (unsigned forms = 1; forms < 4; forms++) {
            cgd *const other = compare_forms(options, 0, (form)(forms & 1U), (form)(forms >> 1));

            CHECK_TEXT(render(other, CGD_FORMAT_CSV, &actual)->bytes, expected.bytes);
        }
    }
}

static int64_t true_cost(cgd_side side, cgd_span name)
{
    int64_t sum = 0;

    for (size_t at = 0; at < function_count; at++) {
        sum +=
            name.text == NULL || span_is(name, sides[side][at].name) ? sides[side][at].costs[0] : 0;
    }
    return sum;
}

/* A reader takes room of its own, so in a full table the rows differ. All must be true. */
static void small_blocks_give_true_bounds(void)
{
    const cgd_options options = {.show = "all", .no_normalize = true, .no_renames = true};
    const cgd_span everything = {NULL, 0};

    for (uint64_t seed = 1; seed <= 24; seed++) {
        make_sides(MOST_FUNCTIONS, seed);
        cgd *const d = compare_forms(&options, CGD_MIN_BLOCK + seed / 3 * 999,
                                     seed % 3 == 0 ? AS_TEXT : AS_RECORDS,
                                     seed % 3 == 1 ? AS_TEXT : AS_RECORDS);
        cgd_figures figures;
        cgd_row row;

        if (!succeeded(d)) {
            continue;
        }
        CHECK(!cgd_result(d)->exact && cgd_result(d)->row_count > 0 && books_balance(d, 5));
        for (cgd_side side = CGD_BASE; side <= CGD_CAND; side++) {
            cgd_total(d, 0, &figures);
            CHECK(figures.cost[side] == true_cost(side, everything));
            for (size_t at = 0; cgd_row_at(d, at, &row); at++) {
                cgd_row_figures(d, &row, 0, &figures);
                const int64_t excess = true_cost(side, row.name) - figures.cost[side];

                CHECK(row.name.text == NULL || (excess >= 0 && excess <= figures.slack[side]));
            }
        }
    }
}

int main(void)
{
    RUN(each_form_gives_the_same_rows);
    RUN(small_blocks_give_true_bounds);
    return check_done("records-property");
}
