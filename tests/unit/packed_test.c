/* A report that is made of packed benchmarks: however they come, and however little room it has. */
#include <string.h>

#include "check.h"
#include "report/report.h"

typedef struct {
    cgd_sink sink;
    size_t length;
    char text[1 << 20];
} buffer;

static const cgd_format formats[] = {CGD_FORMAT_TEXT, CGD_FORMAT_MARKDOWN, CGD_FORMAT_JSON,
                                     CGD_FORMAT_FLAME};
enum { TEXT, MARKDOWN, JSON, FLAME, TARGETS };

static buffer outputs[TARGETS], packed;
static cgd_target targets[TARGETS];
static char room[1 << 22], step_room[1 << 14];

static void append(void *context, const char *text, size_t length)
{
    buffer *const to = context;

    if (CHECK(to->length + length < sizeof to->text)) {
        memcpy(to->text + to->length, text, length);
        to->text[to->length += length] = '\0';
    }
}

static const cgd_sink *clear(buffer *to)
{
    to->sink = (cgd_sink){append, to};
    to->text[to->length = 0] = '\0';
    return &to->sink;
}

static cgd_report *begin(cgd_plan *plan, cgd_shape shape, size_t size, size_t most)
{
    for (size_t at = 0; at < TARGETS; at++) {
        targets[at] =
            (cgd_target){{.format = formats[at], .top = CGD_DEFAULT_TOP}, clear(&outputs[at])};
    }
    *plan = (cgd_plan){.shape = shape, .targets = targets, .target_count = TARGETS};
    return cgd_report_begin(cgd_arena_over(room, size), plan, most);
}

/* Packs a benchmark whose one function goes from 1,000 to `cost`, under a limit of 50%. */
static void pack(const cgd_plan *plan, const char *name, int64_t cost)
{
    static const char *const events[] = {"Ir"};
    static const char *const limits[] = {"50%"};
    static const cgd_options options = {.flame = true, .limits = {{limits, 1}}};
    static char block[1 << 17];
    const int64_t costs[] = {1000, cost};
    const cgd_run run = {.name = name, .d = cgd_init(block, sizeof block, &options)};

    for (int side = CGD_BASE; side <= CGD_CAND; side++) {
        cgd_begin_records(run.d, (cgd_side)side, events, 1);
        cgd_add_cost(run.d, "work", &costs[side]);
        cgd_end(run.d);
    }
    CHECK(cgd_finish(run.d) == CGD_OK);
    cgd_pack(plan, &run, clear(&packed));
}

static void add(cgd_report *report, const char *name, int64_t cost, size_t piece)
{
    const cgd_sink *const sink = cgd_report_next(report, name);
    const size_t before = report->count;

    pack(report->plan, name, cost);
    for (size_t at = 0; at < packed.length; at += piece) {
        sink->write(sink->context, packed.text + at,
                    packed.length - at < piece ? packed.length - at : piece);
    }
    CHECK(report->count == before + 1);
}

static bool says(size_t target, const char *words)
{
    return strstr(outputs[target].text, words) != NULL;
}

static void cuts_change_nothing(void)
{
    static buffer whole[TARGETS];
    const size_t pieces[] = {sizeof packed.text, 1, 7, sizeof(cgd_facts)};
    cgd_plan plan;

    for (size_t at = 0; at < sizeof pieces / sizeof *pieces; at++) {
        cgd_report *const report = begin(&plan, CGD_SUITE, sizeof room, 2);

        add(report, "same", 1000, pieces[at]);
        add(report, "twice", 2000, pieces[at]);
        cgd_report_end(report);
        for (size_t target = 0; target < TARGETS; target++) {
            if (at == 0) {
                whole[target] = outputs[target];
            }
            CHECK(strcmp(whole[target].text, outputs[target].text) == 0);
        }
    }
    CHECK(says(TEXT, "FAILED: 1 of 2 benchmarks grew by more than 50%\n\nin work: costs more\n"));
}

static void half_a_benchmark_is_not_taken(void)
{
    cgd_plan plan;
    cgd_report *const report = begin(&plan, CGD_SUITE, sizeof room, 1);
    const cgd_sink *const sink = cgd_report_next(report, "half");

    pack(&plan, "half", 2000);
    sink->write(sink->context, packed.text, sizeof(cgd_facts) + 5);
    CHECK(report->count == 0);
    cgd_report_end(report);
    CHECK(outputs[TEXT].length == 0 && outputs[JSON].length == 0);
}

static void any_room_keeps_the_verdict(void)
{
    size_t cut = 0;
    cgd_plan plan;

    for (size_t size = 0; size < 6000; size += 40) {
        cgd_report *const report = begin(&plan, CGD_SUITE, size, 2);

        if (report != NULL) {
            add(report, "more", 1100, 9);
            add(report, "twice", 2000, 9);
            for (size_t note = 0; note <= CGD_MOST_SUITE_NOTES; note++) {
                cgd_report_note(report, "note %u", note);
            }
            cgd_report_end(report);
            CHECK(says(TEXT, "FAILED: 1 of 2 benchmarks") && says(JSON, "\"exceeded\""));
            CHECK(says(TEXT, "no room") || says(TEXT, "== more"));
            CHECK(says(TEXT, "no room") == says(FLAME, "as far as there was room"));
            cut += says(TEXT, "no room");
        }
    }
    CHECK(cut > 0);
}

static void a_long_suite_fits_a_comment(void)
{
    static char name[251];
    cgd_plan plan;
    cgd_report *const report = begin(&plan, CGD_SUITE, sizeof room, 200);

    memset(name, '|', sizeof name - 1);
    for (int64_t at = 0; at < 200; at++) {
        add(report, name, 2000 + at, 4096);
    }
    cgd_report_end(report);
    CHECK(outputs[MARKDOWN].length < 65536 && says(MARKDOWN, "more benchmarks left out"));
    CHECK(says(MARKDOWN, "- and 192 more\n"));
}

static void a_long_series_shows_the_steps_that_matter(void)
{
    cgd_plan plan;
    cgd_report *const series = begin(&plan, CGD_SERIES, sizeof room, 1100);

    plan.target_count = JSON;
    for (int at = 0; at < 1100; at++) {
        const cgd_plan of_step = {
            CGD_PAIR, targets, JSON, false, series, "before", at == 1050 ? "culprit" : "after"};
        cgd_report *const step =
            cgd_report_begin(cgd_arena_over(step_room, sizeof step_room), &of_step, 1);

        add(step, "step", at == 1050 ? 2000 : 1000, 4096);
        cgd_report_end(step);
    }
    cgd_report_end(series);
    CHECK(says(MARKDOWN, "- `culprit`") && says(MARKDOWN, "- and 1099 more\n"));
    CHECK(outputs[MARKDOWN].length < 8000);
}

int main(void)
{
    RUN(cuts_change_nothing);
    RUN(half_a_benchmark_is_not_taken);
    RUN(any_room_keeps_the_verdict);
    RUN(a_long_suite_fits_a_comment);
    RUN(a_long_series_shows_the_steps_that_matter);
    return check_done("packed");
}
