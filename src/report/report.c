#include "report/report.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/sort.h"
#include "base/span.h"
#include "report/summary.h"
#include "report/verdicts.h"
#include "report/writers.h"

static size_t text_count(const cgd_plan *plan)
{
    return CGD_TEXT_PARTS + plan->target_count;
}

static void open_part(cgd_report *report, size_t target)
{
    cgd_write_opening(&report->plan->targets[target], report->plan, !report->is_opened[target]);
    report->is_opened[target] = true;
}

/* Writes what must stand before the next part of a format for programs. */
static void begin_part(cgd_report *report, size_t target)
{
    if (report->plan->series != NULL && !report->is_opened[target]) {
        open_part(report->plan->series, target);
    }
    open_part(report, target);
}

static void keep_text(void *context, const char *text, size_t length)
{
    cgd_report *const report = context;
    const size_t end = report->pool_used + report->text_length;

    if (end + length < report->pool_size) {
        memcpy(report->pool + end, text, length);
    }
    report->text_length = cgd_smaller(report->text_length + length, report->pool_size);
}

/* Ends the text that is being kept, and gives it. One that does not fit is empty. */
static const char *close_text(cgd_report *report, size_t most_used)
{
    char *const text = report->pool + report->pool_used;
    const size_t length = report->text_length;

    report->text_length = 0;
    if (length == 0 || report->pool_used + length >= most_used) {
        report->is_cut = report->is_cut || length > 0;
        return "";
    }
    text[length] = '\0';
    report->pool_used += length + 1;
    return text;
}

/* Parts are large, and matter less than a verdict; least of all, those of a benchmark that passed.
 */
static size_t room_for(const cgd_report *report, const cgd_facts *facts, size_t text)
{
    return text < CGD_TEXT_PARTS          ? report->pool_size
           : facts->outcome != CGD_PASSED ? report->pool_size / 4 * 3
                                          : report->pool_size / 2;
}

/* Takes bytes up to the end of the current text, and gives their number. */
static size_t take_packed_text(cgd_report *report, const char *bytes, size_t size)
{
    cgd_measured *const benchmark = &report->benchmarks[report->count];
    const size_t text = report->texts_taken;
    const size_t target = text - CGD_TEXT_PARTS;
    const bool is_kept = text < CGD_TEXT_PARTS || cgd_is_for_people(report->plan, target);
    cgd_span run = {bytes, 0};

    while (run.length < size && bytes[run.length] != '\0') {
        run.length++;
    }
    if (is_kept) {
        keep_text(report, bytes, run.length);
    } else if (run.length > 0) {
        if (!report->is_in_part) {
            begin_part(report, target);
        }
        report->is_in_part = true;
        cgd_put_span(report->plan->targets[target].sink, run);
    }
    if (run.length == size) {
        return size;
    }
    benchmark->texts[text] = close_text(report, room_for(report, &benchmark->facts, text));
    report->is_in_part = false;
    report->count += ++report->texts_taken == text_count(report->plan);
    return run.length + 1;
}

static void take_packed(void *context, const char *bytes, size_t size)
{
    cgd_report *const report = context;
    cgd_facts *const facts = &report->benchmarks[report->count].facts;
    size_t at = cgd_smaller(size, sizeof *facts - report->facts_taken);

    memcpy((char *)facts + report->facts_taken, bytes, at);
    report->facts_taken += at;
    while (at < size) {
        at += take_packed_text(report, bytes + at, size - at);
    }
}

size_t cgd_report_size(const cgd_plan *plan, size_t most)
{
    return most * (sizeof(cgd_measured) + sizeof(uint32_t) + text_count(plan) * sizeof(char *));
}

cgd_report *cgd_report_begin(cgd_arena room, const cgd_plan *plan, size_t most)
{
    cgd_report *const report = cgd_arena_take(&room, sizeof *report);
    bool *const is_opened = cgd_arena_take(&room, plan->target_count * sizeof *is_opened);
    cgd_measured *const benchmarks = cgd_arena_take(&room, cgd_report_size(plan, most));

    if (report == NULL || is_opened == NULL || benchmarks == NULL) {
        return NULL;
    }
    const char **const texts = (const char **)(void *)(benchmarks + most);

    *report =
        (cgd_report){.plan = plan,
                     .benchmarks = benchmarks,
                     .worst_first = (uint32_t *)(void *)(texts + most * text_count(plan)),
                     .is_opened = memset(is_opened, 0, plan->target_count * sizeof *is_opened),
                     .texts = texts,
                     .pool = (char *)room.next,
                     .pool_size = cgd_smaller(cgd_arena_left(&room), SIZE_MAX / 4),
                     .intake = {take_packed, report}};
    return report;
}

const cgd_sink *cgd_report_next(cgd_report *report, const char *name)
{
    cgd_measured *const benchmark = &report->benchmarks[report->count];

    benchmark->name = name;
    benchmark->from = NULL;
    benchmark->texts = report->texts + report->count * text_count(report->plan);
    report->facts_taken = report->texts_taken = 0;
    return &report->intake;
}

void cgd_report_note(cgd_report *report, const char *format, ...)
{
    const cgd_sink pool = {keep_text, report};
    va_list arguments;

    if (report->note_count < CGD_MOST_SUITE_NOTES) {
        va_start(arguments, format);
        cgd_print_list(&pool, format, &arguments);
        va_end(arguments);
        report->notes[report->note_count] = close_text(report, report->pool_size);
        report->note_count += report->notes[report->note_count][0] != '\0';
    }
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
        cgd_put(sink, worst->texts[text]);
    } else if (cgd_is_for_people(step->plan, target) && cgd_is_notable(&worst->facts)) {
        cgd_write_ending(sink, step, target);
    }
}

static void add_to_series(const cgd_report *step)
{
    cgd_report *const series = step->plan->series;
    const cgd_sink *const sink = cgd_report_next(series, step->plan->to);

    series->benchmarks[series->count].from = step->plan->from;
    put_step_facts(sink, step);
    for (size_t text = 0; text < text_count(step->plan); text++) {
        put_step_text(sink, step, text);
        cgd_put_repeated(sink, '\0', 1);
    }
    series->is_cut = series->is_cut || step->is_cut;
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

        if (is_streamed && !report->is_opened[target]) {
            begin_part(report, target);
        }
        if (is_streamed || report->plan->series == NULL) {
            cgd_write_ending(report->plan->targets[target].sink, report, target);
        }
    }
    if (report->plan->series != NULL) {
        add_to_series(report);
    }
}

/* The candidate's of the step to it, or else the base's of the step from it. */
static const int64_t *total_at(const cgd_report *series, size_t point)
{
    const cgd_measured *const steps = series->benchmarks;

    if (point > 0 && steps[point - 1].facts.lead_key != 0) {
        return &steps[point - 1].facts.lead[CGD_CAND];
    }
    return point < series->count && steps[point].facts.lead_key != 0
               ? &steps[point].facts.lead[CGD_BASE]
               : NULL;
}

void cgd_trend_range(const cgd_report *series, int64_t *range)
{
    range[0] = INT64_MAX;
    range[1] = INT64_MIN;
    for (size_t point = 0; point <= series->count; point++) {
        const int64_t *const total = total_at(series, point);

        range[0] = total != NULL && *total < range[0] ? *total : range[0];
        range[1] = total != NULL && *total > range[1] ? *total : range[1];
    }
}

bool cgd_trend_at(const cgd_report *series, size_t point, const int64_t *range, size_t most,
                  size_t *height)
{
    const int64_t *const total = total_at(series, point);

    if (total == NULL) {
        return false;
    }
    *height = *total == range[0] ? 0
                                 : (size_t)cgd_scale((uint64_t)*total - (uint64_t)range[0], most,
                                                     (uint64_t)range[1] - (uint64_t)range[0]);
    return true;
}
