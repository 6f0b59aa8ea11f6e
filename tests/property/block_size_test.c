/* CGD_BLOCK_SIZE and CGD_CALLS_SIZE give a block in which the report is that of an ample one. */
#include "support/drive.h"

enum { MOST_EVENTS = 6, MOST_COST = 1000 };

typedef struct {
    unsigned functions;
    unsigned callees; /* of each function, on each side */
    unsigned repeats; /* how often each call is given */
    size_t events;
    int name_length;
    bool has_new_callees; /* so that every call is a change */
    bool has_renames;
} program;

static const char *const events[MOST_EVENTS] = {"a", "b", "c", "d", "e", "f"};

static bool is_renamed(const program *p, unsigned function)
{
    return p->has_renames && function % 3 == 0;
}

static void name_function(char *name, const program *p, unsigned function, cgd_side side)
{
    (void)sprintf(name, "%c%0*u", side == CGD_CAND && is_renamed(p, function) ? 'g' : 'f',
                  p->name_length - 1, function);
}

static void give_side(cgd *d, const program *p, cgd_side side)
{
    char caller[100];
    char callee[100];
    int64_t costs[MOST_EVENTS];
    uint64_t seed = side;

    (void)cgd_begin_records(d, side, events, p->events);
    for (unsigned at = 0; at < p->functions * p->repeats; at++) {
        const unsigned function = at % p->functions;

        for (size_t event = 0; event < p->events; event++) {
            costs[event] = 1 + random_below(&seed, MOST_COST);
        }
        name_function(caller, p, function, side);
        (void)cgd_add_cost(d, caller, costs);
        for (unsigned step = 1; step <= p->callees; step++) {
            const unsigned skip = p->has_new_callees ? side * p->callees : 0;

            name_function(callee, p, (function + step + skip) % p->functions, side);
            (void)cgd_add_call(d, caller, callee, 1 + side, costs);
        }
    }
    (void)cgd_end(d);
}

/* Without its line on memory. */
static void write_report(text *report, const program *p, bool has_causes, size_t size)
{
    const cgd_options options = {.show = "all", .causes = has_causes, .no_renames = !has_causes};
    const cgd_style style = {.format = CGD_FORMAT_JSON};
    const cgd_sink sink = {text_write, text_set(report, "")};
    void *const block = malloc(size);
    cgd *const d = cgd_init(block, size, &options);

    give_side(d, p, CGD_BASE);
    give_side(d, p, CGD_CAND);
    CHECK(cgd_finish(d) == CGD_OK && cgd_result(d)->enough_memory == 0);
    CHECK(succeeded(d) && cgd_write(d, &style, &sink));
    free(block);

    char *const memory = strstr(report->bytes, "\"memory\"");

    report->length = memory != NULL ? (size_t)(memory - report->bytes) : 0;
}

static void the_block_suffices(const program *p, bool has_causes)
{
    static text promised;
    static text ample;
    const size_t names = p->functions + (p->has_renames ? (p->functions + 2) / 3 : 0);
    const size_t calls = (size_t)2 * p->functions * p->callees;
    const size_t size = CGD_BLOCK_SIZE(names, names * (size_t)p->name_length, 0, p->events) +
                        (has_causes ? CGD_CALLS_SIZE(names, calls, p->events) : 0);

    write_report(&promised, p, has_causes, size);
    write_report(&ample, p, has_causes, 4 * size + ROOMY);
    CHECK(text_equal(&promised, &ample));
}

static void the_sums_in_the_header_are_enough(void)
{
    /* This one's block is large enough to set room aside for speed. */
    const program large = {16000, 2, 1, 1, 8, true, false};

    for (uint64_t round = 0; round < 120; round++) {
        uint64_t seed = round;
        program p = {.functions = 1 + random_below(&seed, 4U << round % 9)};

        p.callees = random_below(&seed, 6);
        p.repeats = 1 + random_below(&seed, 3);
        p.events = round % 2 == 0 ? 1 : 1 + random_below(&seed, MOST_EVENTS);
        p.name_length = 5 + (int)random_below(&seed, round % 4 < 2 ? 4 : 90);
        p.has_new_callees = random_below(&seed, 2) == 0;
        p.has_renames = random_below(&seed, 2) == 0;
        the_block_suffices(&p, true);
        the_block_suffices(&p, false);
    }
    the_block_suffices(&large, true);
}

int main(void)
{
    RUN(the_sums_in_the_header_are_enough);
    return check_done("block-size");
}
