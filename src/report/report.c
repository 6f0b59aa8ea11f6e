#include "report/report.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/sort.h"
#include "base/span.h"
#include "report/intake.h"
#include "report/summary.h"
#include "report/verdicts.h"
#include "report/writers.h"

static size_t text_count(const cgd_report *report)
{
    return CGD_TEXT_PARTS + report->plan->target_count;
}

cgd_report *cgd_report_begin(cgd_arena room, const cgd_plan *plan, size_t most)
{
    const size_t texts = CGD_TEXT_PARTS + plan->target_count;
    cgd_report *const report = cgd_arena_take(&room, sizeof *report);
    size_t *const parts = cgd_arena_take(&room, plan->target_count * sizeof *parts);
    cgd_measured *const benchmarks = cgd_arena_take(&room, most * sizeof *benchmarks);
    uint32_t *const numbers = cgd_arena_take(&room, most * (1 + texts) * sizeof *numbers);

    if (report == NULL || parts == NULL || benchmarks == NULL || numbers == NULL ||
        cgd_arena_left(&room) == 0) {
        return NULL;
    }
    const cgd_report fresh = {.plan = plan,
                              .benchmarks = benchmarks,
                              .worst_first = numbers,
                              .parts_written = memset(parts, 0, plan->target_count * sizeof *parts),
                              .pool = (char *)room.next,
                              .pool_size =
                                  cgd_smaller(cgd_arena_left(&room), SIZE_MAX / 4 & INT32_MAX),
                              .pool_used = 1,
                              .text_places = numbers + most,
                              .intake = {cgd_take_bytes, report}};

    *report = fresh;
    report->pool[0] = '\0';
    return report;
}

const cgd_sink *cgd_report_next(cgd_report *report, const char *name)
{
    cgd_measured *const benchmark = &report->benchmarks[report->count];

    benchmark->name = name;
    benchmark->texts = report->text_places + report->count * text_count(report);
    report->facts_taken = report->texts_taken = report->text_length = 0;
    report->is_in_part = false;
    return &report->intake;
}

bool cgd_report_add(cgd_report *report)
{
    const bool is_whole = report->texts_taken == text_count(report);

    report->count += is_whole;
    report->text_length = 0;
    return is_whole;
}

void cgd_report_note(cgd_report *report, const char *format, ...)
{
    const cgd_sink pool = {cgd_keep_text, report};
    va_list arguments;

    if (report->note_count < CGD_MOST_SUITE_NOTES) {
        va_start(arguments, format);
        cgd_print_list(&pool, format, &arguments);
        va_end(arguments);
        report->notes[report->note_count] = cgd_close_text(report, report->pool_size);
        report->note_count += report->notes[report->note_count] != 0;
    }
}

void cgd_report_fail(cgd_report *report)
{
    report->has_failed = true;
}

void cgd_report_join(cgd_report *series, cgd_report *step, const char *from, const char *to)
{
    step->series = series;
    step->from = from;
    step->to = to;
}

static uint32_t rank_of(const cgd_facts *facts)
{
    const bool tests[] = {facts->outcome == CGD_EXCEEDED,
                          facts->presence == CGD_UNREADABLE,
                          facts->outcome == CGD_UNDECIDED,
                          facts->is_significant && facts->total.delta > 0,
                          facts->is_significant || facts->is_absorbed,
                          facts->presence != CGD_COMPARED};
    uint32_t rank = 0;

    while (rank < CGD_COUNT(tests) && !tests[rank]) {
        rank++;
    }
    return rank;
}

static bool worse_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_measured *const benchmarks = context;
    const cgd_facts *const first = &benchmarks[left].facts;
    const cgd_facts *const second = &benchmarks[right].facts;
    const cgd_ratio changes[] = {cgd_relative_change(first), cgd_relative_change(second)};

    if (rank_of(first) != rank_of(second)) {
        return rank_of(first) < rank_of(second);
    }
    return changes[0] != changes[1] ? changes[0] > changes[1] : left < right;
}

/* A step's facts are its worst benchmark's, but for the trend, which sums all that count the same
 * event. A sum that would overflow is left short. */
static void put_step_facts(const cgd_sink *sink, const cgd_report *step)
{
    cgd_facts facts = cgd_ranked_benchmark(step, 0)->facts;

    facts.lead[CGD_BASE] = facts.lead[CGD_CAND] = 0;
    facts.lead_key = 0;
    for (size_t at = 0; at < step->count; at++) {
        const cgd_facts *const part = &step->benchmarks[at].facts;

        facts.has_limits = facts.has_limits || part->has_limits;
        if (part->presence == CGD_COMPARED &&
            (facts.lead_key == 0 || facts.lead_key == part->lead_key)) {
            facts.lead_key = part->lead_key;
            (void)cgd_add(&facts.lead[CGD_BASE], part->lead[CGD_BASE]);
            (void)cgd_add(&facts.lead[CGD_CAND], part->lead[CGD_CAND]);
        }
    }
    facts.outcome = step->has_failed ? CGD_EXCEEDED : facts.outcome;
    sink->write(sink->context, (const char *)&facts, sizeof facts);
}

static void put_step_text(const cgd_sink *sink, const cgd_report *step, size_t text)
{
    const cgd_measured *const worst = cgd_ranked_benchmark(step, 0);
    const size_t target = text - CGD_TEXT_PARTS;
    const bool is_suite = step->plan->shape == CGD_SUITE;

    if (is_suite && text == CGD_TEXT_WORST) {
        cgd_print(sink, "%Q", cgd_name_for_people(worst->name));
    } else if (step->has_failed && text == CGD_TEXT_VERDICT) {
        cgd_put(sink, CGD_FAILED CGD_NOTHING_COMPARED);
    } else if (!is_suite || text < CGD_TEXT_PARTS) {
        cgd_put(sink, cgd_text_of(step, worst, text));
    } else if (cgd_is_for_people(step->plan, target) && cgd_is_notable(&worst->facts)) {
        cgd_write_ending(sink, step, target);
    }
}

static void add_to_series(const cgd_report *step)
{
    cgd_report *const series = step->series;
    const cgd_sink *const sink = cgd_report_next(series, step->to);

    series->benchmarks[series->count].from = step->from;
    put_step_facts(sink, step);
    for (size_t text = 0; text < text_count(step); text++) {
        put_step_text(sink, step, text);
        cgd_put_repeated(sink, '\0', 1);
    }
    series->is_cut = series->is_cut || step->is_cut;
    (void)cgd_report_add(series);
}

void cgd_report_end(cgd_report *report)
{
    const cgd_heap heap = {report->worst_first, report->count, worse_precedes, report->benchmarks};

    if (report->count == 0) {
        return;
    }
    for (size_t at = 0; at < report->count; at++) {
        report->worst_first[at] = (uint32_t)at;
    }
    cgd_sort(&heap);
    for (size_t target = 0; target < report->plan->target_count; target++) {
        const bool is_streamed = !cgd_is_for_people(report->plan, target);

        if (is_streamed && report->parts_written[target] == 0) {
            cgd_begin_part(report, target);
        }
        if (is_streamed || report->series == NULL) {
            cgd_write_ending(report->plan->targets[target].sink, report, target);
        }
    }
    if (report->series != NULL) {
        add_to_series(report);
    }
}
