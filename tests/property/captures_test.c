/* Nothing is lost in silence: a capture gives the sums that its generator made, or is refused. */
#include "support/drive.h"

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof(array)[0]))
#define PICK(array) ((array)[random_below(&seed, COUNT(array))])

static const char *const functions[] = {
    "main",
    "add",
    "f(void (*)(int))",
    "operator new(unsigned long)",
    "Base",
    "<[u8; 4] as D>::f",
    "a_name_that_is_longer_than_any_of_the_strides_by_which_a_text_is_searched"};
static const char *const threads[] = {
    "mill", "db writer", "C2 CompilerThre", "#3 worker",      "12 34", "a: b:",
    "dd",   "1.5: x:",   "tmux: server",    "beef 1 c: 4f f", ":-1"};

enum {
    HAS_THREAD = 1,
    HAS_TID = 2,
    HAS_CPU = 4,
    HAS_TIME = 8,
    HAS_PERIOD = 16,
    HAS_EVENT = 32,
    HAS_OBJECT = 64,
    HAS_CHAINS = 128,
    HAS_ADDR = 256,
    HAS_INSN = 512,
    HAS_RECORDS = 1024
};

static uint64_t seed;
static int64_t own[COUNT(functions)];
static text capture, changed, expected, actual;

static void add_heading(uint32_t fields, const char *thread, uint32_t number)
{
    if (fields & HAS_THREAD) {
        text_add(&capture, fields & HAS_CHAINS ? "%s " : "%16s ", thread);
    }
    text_add(&capture, fields & HAS_TID ? "%7u " : "", 700 + number);
    text_add(&capture, fields & HAS_CPU ? "[%03u] " : "", number % 4);
    text_add(&capture, fields & HAS_TIME ? "%5u.%06u: " : "", 81U, number);
}

static void add_perf_frame(uint32_t fields, const char *before, uint32_t function)
{
    text_add(&capture, "%s%16x %s", before, 0x401000 + 16 * function, functions[function]);
    text_add(&capture, fields & HAS_OBJECT ? "+0x%x (/usr/bin/mill)" : "", random_below(&seed, 3));
}

/* With the formats of perf's builtin-script.c. */
static void make_perf(uint32_t fields, uint32_t samples)
{
    for (uint32_t number = 0; number < samples; number++) {
        const uint32_t period = fields & HAS_PERIOD ? 1 + random_below(&seed, 900000) : 1;
        const uint32_t leaf = random_below(&seed, COUNT(functions));

        if (fields & HAS_RECORDS && number % 7 == 3) {
            add_heading(fields, "mill", number);
            text_add(&capture, "PERF_RECORD_COMM: mill:700/700\n");
        }
        add_heading(fields, number == 0 ? "mill" : PICK(threads), number);
        text_add(&capture, fields & HAS_PERIOD ? "%10u " : "", period);
        text_add(&capture, fields & HAS_EVENT ? "cycles:u: " : "");
        text_add(&capture, fields & HAS_ADDR && fields & HAS_EVENT ? "%16x buffer" : "", 0x601040);
        add_perf_frame(fields, fields & HAS_CHAINS ? "\n\t" : " ", leaf);
        for (uint32_t depth = random_below(&seed, 4); fields & HAS_CHAINS && depth > 0; depth--) {
            add_perf_frame(fields, "\n\t", random_below(&seed, COUNT(functions)));
        }
        text_add(&capture, "%s%s\n", fields & HAS_CHAINS ? "\n" : "",
                 fields & HAS_INSN ? " ilen: 2 insn: 31 c0" : "");
        own[leaf] += period;
    }
}

static void make_folded(uint32_t stacks)
{
    static const char *const endings[] = {"", "", "_[j]", "_[0]", "+12", "+0x1f", " (mill.py:12)"};

    for (uint32_t number = 0; number < stacks; number++) {
        const uint32_t count = random_below(&seed, 5000);
        uint32_t function = 0;

        for (uint32_t depth = random_below(&seed, 5) + 1; depth > 0; depth--) {
            function = random_below(&seed, COUNT(functions));
            text_add(&capture, "%s%s%s", functions[function], PICK(endings), depth > 1 ? ";" : "");
        }
        text_add(&capture, " %u\n%s", count, number % 9 == 4 ? "\n# a comment 7\n" : "");
        own[function] += count;
    }
}

static void make_qemu(uint32_t steps)
{
    for (uint32_t number = 0; number < steps; number++) {
        const uint32_t function = random_below(&seed, COUNT(functions));

        text_add(&capture, "Trace 0: 0x7f0000%02x [00000000/%08x/00000510/ff000201] %s\n",
                 16 * function, 0x100 * function, functions[function]);
        own[function]++;
    }
}

/* Every tenth is long enough to outgrow what is held of the first lines. */
static int64_t make_capture(uint32_t round)
{
    const uint32_t size = round % 10 == 1 ? 900 : 1 + random_below(&seed, 40);
    int64_t total = 0;

    memset(own, 0, sizeof own);
    text_set(&capture, "");
    if (round % 4 == 1) {
        make_folded(size);
    } else if (round % 16 == 3) {
        make_qemu(size);
    } else {
        make_perf(random_below(&seed, 2 * HAS_RECORDS), size);
    }
    for (uint32_t at = 0; at < COUNT(functions); at++) {
        total += own[at];
    }
    return total;
}

static void add_lines(const text *lines, const char *margin, const char *ending)
{
    for (const char *line = lines->bytes; *line != '\0'; line = strchr(line, '\n') + 1) {
        text_add(&changed, "%s%.*s%s", margin, (int)strcspn(line, "\n"), line, ending);
    }
}

static int64_t total_of(const cgd *d)
{
    cgd_figures figures;

    cgd_total(d, 0, &figures);
    return figures.cost[CGD_BASE] == figures.cost[CGD_CAND] ? figures.cost[CGD_BASE] : -1;
}

static int has_own_costs(cgd *d)
{
    for (uint32_t at = 0; at < COUNT(functions); at++) {
        cgd_figures figures = {{0, 0}, {0, 0}, 0};
        cgd_row row;

        (void)find_row(d, functions[at], &row, &figures);
        if (figures.cost[CGD_BASE] != own[at] || figures.cost[CGD_CAND] != own[at]) {
            return 0;
        }
    }
    return 1;
}

static void clean_captures_give_their_sums(void)
{
    static const char *const margins[] = {"", "", "", "> ", "[12:00:01.5] "};
    static const size_t memories[] = {ROOMY, ROOMY, 1 << 17};

    for (uint32_t round = 0; round < 600; round++) {
        const cgd_options options = {.all = true, .no_renames = true, .causes = round % 3 > 0};
        const char *const margin = margins[round % 7 % 5];

        seed = round;
        const int64_t total = make_capture(round);
        const int has_marks = *margin == '[' || round % 11 == 0;

        text_set(&changed, "");
        add_lines(text_set(&actual, has_marks ? "boot 2\n# cgdelta begin\n" : ""), margin, "\n");
        add_lines(&capture, margin, round % 5 == 2 ? "\r\n" : "\n");
        add_lines(text_set(&actual, has_marks ? "# cgdelta end\nbye 3\n" : ""), margin, "\n");
        cgd *const d = compare(&options, PICK(memories), &changed, &changed, round % 2 ? round : 0);

        if (!CHECK(succeeded(d) && total_of(d) == total && has_own_costs(d))) {
            printf("  round %u: %.200s\n%.300s\n", round, list_rows(d), changed.bytes);
        }
    }
}

/* The fast way, which needs a roomy block and long pieces, finds the same calls as the other. */
static void the_fast_way_changes_nothing(void)
{
    for (uint32_t round = 0; round < 120; round++) {
        const cgd_options options = {.all = true,
                                     .inclusive = round % 3 == 0,
                                     .flame = round % 3 == 1,
                                     .by = round % 3 == 2 ? CGD_BY_OBJECT : CGD_BY_FUNCTION};
        const cgd_format format = options.flame ? CGD_FORMAT_FLAME : CGD_FORMAT_CSV;

        seed = round;
        (void)make_capture(round);
        render(compare(&options, 1 << 20, &capture, &capture, 1), format, &expected);
        CHECK_TEXT(render(compare(&options, ROOMY, &capture, &capture, 0), format, &actual)->bytes,
                   expected.bytes);
    }
}

/* Another program writes to the same file: whole lines, anywhere. */
static void mixed_captures_give_their_sums_or_are_refused(void)
{
    static const char *const intruders[] = {"warning: the disk is full\n", "Found 3 errors:\n",
                                            "    indented text\n", "add more\n", "=== done ===\n"};
    uint32_t refusals = 0;

    for (uint32_t round = 0; round < 600; round++) {
        seed = round;
        const int64_t total = make_capture(round);
        const char *const at =
            strchr(capture.bytes + random_below(&seed, capture.length), '\n') + 1;

        /* Without a time or an event, any text is a thread's name. */
        if (round % 4 != 1 && strstr(capture.bytes, "cycles") == NULL && round % 16 != 3) {
            continue;
        }
        text_write(text_set(&changed, ""), capture.bytes, (size_t)(at - capture.bytes));
        text_add(&changed, "%s", PICK(intruders));
        text_write(&changed, at, strlen(at));
        cgd *const d = compare(NULL, round % 2 ? ROOMY : 1 << 16, &changed, &changed, 0);

        refusals += !succeeded(d);
        if (!CHECK(!succeeded(d) || total_of(d) == total)) {
            printf("  round %u\n", round);
        }
    }
    CHECK(refusals > 100);
}

int main(void)
{
    RUN(clean_captures_give_their_sums);
    RUN(the_fast_way_changes_nothing);
    RUN(mixed_captures_give_their_sums_or_are_refused);
    return check_done("capture-sums");
}
