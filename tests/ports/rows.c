/* Prints rows.txt in any build and on any CPU: a few rows, and then what must hold whatever the
 * switches and however many rows a small block has room for. It needs no C library. */
#define CGD_INTERNAL /* it is linked with the amalgamation, so config.h allows a 16-bit int */
#include "cgdelta.h"
#include "config.h"
#include "uart/uart.h"

#ifndef SMALL_BLOCK
#define SMALL_BLOCK CGD_BLOCK_SIZE(0, 0, 0, EVENTS)
#endif

#define BIG ((int64_t)1 << 40)
enum { EVENTS = 3, MANY = 600, HEAVY = 2, PROMISED = sizeof(void *) == 8 ? MANY : 8 };

static const char *const events[EVENTS] = {"cycles", "reads", "writes"};
static const cgd_options three_events = {.show = "cycles,reads,writes", .no_renames = true};
static uint64_t block[CGD_BLOCK_SIZE(PROMISED, 3 * PROMISED, 0, EVENTS) / sizeof(uint64_t) + 1];

static void print(const char *text)
{
    while (*text != '\0') {
        uart_send((uint8_t)*text++);
    }
}

static void print_hex(int64_t value)
{
    const uint64_t size = (uint64_t)(value < 0 ? -value : value);

    print(value < 0 ? " -" : " ");
    for (int shift = 60; shift >= 0; shift -= 4) {
        if (size >> shift != 0 || shift == 0) {
            uart_send((uint8_t) "0123456789abcdef"[size >> shift & 15U]);
        }
    }
}

static void expect(const char *what, bool holds)
{
    print(holds ? "ok " : "WRONG ");
    print(what);
    print("\n");
}

static void print_rows(cgd *d, size_t most)
{
    cgd_figures figures;
    cgd_row row;

    print(cgd_failure(d)->message);
    for (size_t index = 0; index < most && cgd_row_at(d, index, &row); index++) {
        for (size_t at = 0; at < row.name.length; at++) {
            uart_send((uint8_t)row.name.text[at]);
        }
        print_hex(row.status);
        for (size_t event = 0; event < cgd_result(d)->event_count; event++) {
            cgd_row_figures(d, &row, event, &figures);
            print_hex(figures.delta);
        }
        print("\n");
    }
    print("total");
    for (size_t event = 0; event < cgd_result(d)->event_count; event++) {
        cgd_total(d, event, &figures);
        print_hex(figures.delta);
    }
    print("\n");
}

static void add(cgd *d, const char *function, int64_t cycles)
{
    const int64_t costs[EVENTS] = {cycles, cycles >> 8, 3};

    (void)cgd_add_cost(d, function, costs);
}

static void a_few_rows(void)
{
    static const int64_t call[EVENTS] = {9, 9, 9};
    cgd *const d = cgd_init(block, CGD_BLOCK_SIZE(0, 0, 0, EVENTS), &three_events);

    for (cgd_side side = CGD_BASE; side <= CGD_CAND; side++) {
        (void)cgd_begin_records(d, side, events, EVENTS);
        add(d, "grows", BIG * (1 + side));
        add(d, "stays", 0x700);
        add(d, side == CGD_BASE ? "goes" : "comes", 0x12345);
        add(d, side == CGD_BASE ? "clone.isra.0" : "clone.isra.7",
            side == CGD_BASE ? 0x900 : 0x200);
        add(d, "grows", BIG * 2 * side);
        (void)cgd_add_call(d, "grows", "stays", 1, call);
        (void)cgd_end(d);
    }
    expect("a few rows are exact", cgd_finish(d) == CGD_OK && cgd_result(d)->exact);
    print_rows(d, SIZE_MAX);
}

static int64_t cost_of(unsigned function, cgd_side side)
{
    return function < HEAVY ? BIG * (4 + function + side * (1 + function))
                            : 0x100 + (int64_t)(function * (7U + 4U * side) % 97U) * 0x40;
}

static bool is_within(const cgd_figures *figures, unsigned function, cgd_side side)
{
    const int64_t excess = cost_of(function, side) - figures->cost[side];

    return excess >= 0 && excess <= figures->slack[side];
}

static cgd *compare_many(size_t size, unsigned functions)
{
    cgd *const d = cgd_init(block, size, &three_events);

    for (cgd_side side = CGD_BASE; side <= CGD_CAND; side++) {
        (void)cgd_begin_records(d, side, events, EVENTS);
        for (unsigned at = 0; at < functions; at++) {
            const char name[] = {'f', (char)('a' + at / 26), (char)('a' + at % 26), '\0'};

            add(d, name, cost_of(at, side));
        }
        (void)cgd_end(d);
    }
    (void)cgd_finish(d);
    return d;
}

/* CGD_BLOCK_SIZE promises that nothing is given up. */
static void a_promised_block(void)
{
    const cgd *const d = compare_many(sizeof block, PROMISED);

    expect("the promised block", cgd_failure(d)->status == CGD_OK && cgd_result(d)->whole);
}

static void a_full_table(size_t size, size_t shown)
{
    cgd *const d = compare_many(size, MANY);
    bool is_bounded = true;
    cgd_figures figures;
    cgd_row row;

    expect("the table is full", cgd_failure(d)->status == CGD_OK && !cgd_result(d)->exact);
    print_rows(d, shown);
    cgd_unlisted(d, 0, &figures);
    int64_t sum = figures.delta;

    for (size_t index = 0; cgd_row_at(d, index, &row); index++) {
        cgd_row_figures(d, &row, 0, &figures);
        sum += figures.delta;
        if (row.name.length == 3) {
            const unsigned at = (unsigned)((row.name.text[1] - 'a') * 26 + row.name.text[2] - 'a');

            is_bounded = is_bounded && is_within(&figures, at, CGD_BASE) &&
                         is_within(&figures, at, CGD_CAND);
        }
    }
    cgd_total(d, 0, &figures);
    expect("the bounds are true", is_bounded);
    expect("the books balance", sum == figures.delta);
}

/* From a total of 1000 * BIG. */
static cgd *compare_totals(const cgd_options *options, int64_t growth)
{
    cgd *const d = cgd_init(block, sizeof block, options);

    for (cgd_side side = CGD_BASE; side <= CGD_CAND; side++) {
        (void)cgd_begin_records(d, side, events, EVENTS);
        add(d, "main", 1000 * BIG + side * growth);
        (void)cgd_end(d);
    }
    (void)cgd_finish(d);
    return d;
}

static bool is_judged(int64_t growth, cgd_outcome outcome)
{
    static const char *const limit[] = {"cycles=1%"};
    static const cgd_options options = {.limits = {{limit, 1}}};
    const cgd *const d = compare_totals(&options, growth);

    return CGD_WITH_LIMITS ? cgd_failure(d)->status == CGD_OK && cgd_result(d)->outcome == outcome
                           : cgd_failure(d)->status == CGD_TOO_BIG;
}

static void count_bytes(void *count, const char *text, size_t length)
{
    (void)text;
    *(size_t *)count += length;
}

static bool writes(cgd_format format)
{
    size_t count = 0;
    const cgd_style style = {.format = format};
    const cgd_sink sink = {count_bytes, &count};

    return cgd_write(compare_totals(NULL, BIG), &style, &sink) && count > 0;
}

static bool reads_text(void)
{
    static const char profile[] = "events: Ir\nfl=a\nfn=f\n1 5\nsummary: 5\n";
    cgd *const d = cgd_init(block, sizeof block, NULL);

    (void)cgd_begin(d, CGD_BASE);
    (void)cgd_push(d, profile, sizeof profile - 1);
    return cgd_end(d) == CGD_OK;
}

int main(void)
{
    uart_start();
    a_few_rows();
    a_promised_block();
    a_full_table(CGD_BLOCK_SIZE(0, 0, 0, EVENTS), HEAVY);
    a_full_table(SMALL_BLOCK, 0);
    expect("0.1% is noise", !cgd_result(compare_totals(NULL, BIG))->significant);
    expect("0.3% is significant", cgd_result(compare_totals(NULL, 3 * BIG))->significant);
    expect("limits", is_judged(9 * BIG, CGD_PASSED) && is_judged(11 * BIG, CGD_EXCEEDED));
    expect("reading", reads_text() == CGD_WITH_VALGRIND);
    expect("writing",
           writes(CGD_FORMAT_TEXT) == CGD_WITH_TEXT && writes(CGD_FORMAT_JSON) == CGD_WITH_JSON);
    print("done\n");
    return 0;
}
