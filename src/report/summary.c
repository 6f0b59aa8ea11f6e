#include "report/summary.h"

#include "base/arith.h"
#include "base/span.h"
#include "report/findings.h"
#include "report/notes.h"
#include "report/verdicts.h"

#define MOST_GROUPS 5U
#define MOST_LESSER_GROUPS 2U

/* A longer name pushes its own line out, and not all of them. */
#define WIDEST_ALIGNED 60U
#define SHARE_WIDTH 7U

/* With a bounded list, no line is begun past this many bytes. */
#define MOST_BYTES 16000U

typedef struct {
    size_t failed;
    size_t unreadable;
    size_t undecided;
    size_t compared;
    size_t changed;
    size_t quiet;    /* not notable */
    bool is_touched; /* unless a diff misses every benchmark that was compared */
    bool has_noise;
    bool has_limits;
    bool has_one_verdict; /* all with the worst outcome have the same words for it */
    bool has_near_miss;   /* one passed, though it moved the same way as the worst */
} tally;

typedef struct {
    const cgd_report *report;
    const cgd_sink *sink;
    cgd_meter meter;
    const char *bullet;
    size_t most;
    tally counts;
    cgd_outcome said; /* the headline has all that there is to say of this outcome */
    size_t name_width;
    size_t change_width;
    cgd_group groups[MOST_GROUPS + MOST_LESSER_GROUPS];
    size_t leading; /* of the groups, those with a list of their own */
} summary_page;

void cgd_put_title(const cgd_sink *sink, const cgd_measured *benchmark)
{
    if (benchmark->from != NULL) {
        cgd_print(sink, "%Q -> ", cgd_name_for_people(benchmark->from));
    }
    cgd_print(sink, "%Q", cgd_name_for_people(benchmark->name));
}

void cgd_put_entry_name(const cgd_sink *sink, const cgd_measured *benchmark)
{
    const char *const worst = benchmark->texts[CGD_TEXT_WORST];

    cgd_print(sink, worst[0] != '\0' ? "%Q (%s)" : "%Q", cgd_name_for_people(benchmark->name),
              worst);
}

cgd_ratio cgd_relative_change(const cgd_facts *facts)
{
    const uint64_t size = facts->is_alone ? 0 : cgd_magnitude(facts->total.delta);

    return size == 0 ? 0 : cgd_scale(size, CGD_WHOLE, cgd_magnitude(facts->total.cost[CGD_BASE]));
}

static bool have_same_text(const cgd_measured *left, const cgd_measured *right, size_t text)
{
    return cgd_is(cgd_span_of(left->texts[text]), right->texts[text]);
}

static void count_benchmarks(const cgd_report *report, tally *counts)
{
    const cgd_measured *const worst = cgd_ranked_benchmark(report, 0);

    *counts = (tally){.has_one_verdict = true};
    for (size_t at = 0; at < report->count; at++) {
        const cgd_measured *const benchmark = &report->benchmarks[at];
        const cgd_facts *const facts = &benchmark->facts;

        counts->failed += facts->outcome == CGD_EXCEEDED;
        counts->unreadable += facts->presence == CGD_UNREADABLE;
        counts->undecided += facts->outcome == CGD_UNDECIDED;
        counts->compared += facts->presence == CGD_COMPARED;
        counts->changed += facts->is_significant;
        counts->quiet += !cgd_is_notable(facts);
        counts->has_noise |= !cgd_is_notable(facts) && !cgd_is_level(&facts->total);
        counts->is_touched |= facts->presence == CGD_COMPARED && !facts->is_untouched;
        counts->has_limits |= facts->has_limits;
        counts->has_near_miss |= facts->outcome == CGD_PASSED && facts->is_significant &&
                                 (facts->total.delta < 0) == (worst->facts.total.delta < 0);
        counts->has_one_verdict &= facts->outcome != worst->facts.outcome ||
                                   have_same_text(benchmark, worst, CGD_TEXT_VERDICT);
    }
}

static const char *noun_of(const cgd_report *report)
{
    return report->plan->shape == CGD_SERIES ? "step" : "benchmark";
}

/* "2 of 5 benchmarks". */
static void put_some(const cgd_sink *sink, const cgd_report *report, size_t count)
{
    if (report->count == 1) {
        cgd_print(sink, "%Q", cgd_name_for_people(report->benchmarks[0].name));
    } else {
        cgd_print(sink, "%f of %n", (int64_t)count, report->count, noun_of(report));
    }
}

static void put_unpassed_headline(const cgd_sink *sink, const cgd_report *report,
                                  const tally *counts)
{
    const cgd_measured *const worst = cgd_ranked_benchmark(report, 0);
    const bool has_failed = counts->failed > 0;
    const char *const label = has_failed ? CGD_FAILED : CGD_NOT_DECIDED;
    cgd_span verdict = cgd_span_of(worst->texts[CGD_TEXT_VERDICT]);
    const bool is_shared = counts->has_one_verdict && cgd_eat(&verdict, label);
    /* The usual event goes without saying. */
    const bool is_plain = is_shared &&
                          !cgd_starts_one_of(verdict, "instructions in |instructions caused |") &&
                          cgd_eat(&verdict, "instructions ");

    cgd_print(sink, is_shared && !is_plain ? "%sin " : "%s", label);
    put_some(sink, report, has_failed ? counts->failed : counts->undecided);
    cgd_print(sink,
              is_plain     ? " %S"
              : is_shared  ? ", %S"
              : has_failed ? " broke a limit"
                           : " could not be judged",
              verdict);
    cgd_print(sink, counts->unreadable > 0 ? ", and %u could not be read" : "", counts->unreadable);
}

/* "+631 (+0.03%) instructions". */
static void put_in_words(const cgd_sink *sink, const cgd_measured *benchmark,
                         const cgd_figures *figures)
{
    cgd_print(sink,
              benchmark->facts.is_alone ? "%C %s"
              : cgd_is_level(figures)   ? "%G in %s"
                                        : "%G %s",
              figures, benchmark->texts[CGD_TEXT_EVENT]);
}

static void put_pair_headline(const cgd_sink *sink, const cgd_report *report)
{
    const cgd_measured *const pair = &report->benchmarks[0];
    const cgd_facts *const facts = &pair->facts;

    if (facts->outcome != CGD_PASSED) {
        cgd_put(sink, pair->texts[CGD_TEXT_VERDICT]);
        return;
    }
    cgd_put(sink, facts->has_limits ? "OK: " : "");
    put_in_words(sink, pair, &facts->total);
    if (!facts->is_alone && !facts->is_significant && !cgd_is_level(&facts->total)) {
        cgd_print(sink, ", within the noise of %r", facts->noise);
    }
}

static void put_quiet(const cgd_sink *sink, const cgd_report *report, size_t count,
                      const tally *counts)
{
    cgd_print(sink, "%n did not change%s", count, noun_of(report),
              counts->has_noise ? " beyond noise" : "");
}

void cgd_put_headline(const cgd_sink *sink, const cgd_report *report)
{
    tally counts;

    count_benchmarks(report, &counts);
    if (report->plan->shape == CGD_PAIR) {
        put_pair_headline(sink, report);
    } else if (report->has_failed) {
        cgd_put(sink, CGD_FAILED CGD_NOTHING_COMPARED);
    } else if (counts.failed > 0 || (counts.undecided > 0 && counts.unreadable == 0)) {
        put_unpassed_headline(sink, report, &counts);
    } else if (counts.unreadable > 0) {
        cgd_put(sink, "ERROR: ");
        put_some(sink, report, counts.unreadable);
        cgd_put(sink, " could not be read");
    } else if (counts.compared == 0) {
        cgd_print(sink,
                  counts.has_limits        ? "OK: no budget was exceeded"
                  : report->plan->is_alone ? "%n"
                                           : CGD_NOTHING_COMPARED,
                  report->count, "benchmark");
    } else {
        cgd_put(sink, counts.has_limits ? "OK: " : "");
        if (counts.changed > 0) {
            put_some(sink, report, counts.changed);
            cgd_put(sink, counts.has_limits ? " changed, within the limits" : " changed");
        } else {
            put_quiet(sink, report, counts.compared, &counts);
        }
    }
}

const cgd_kept_finding *cgd_group_member(const cgd_group *group, const cgd_measured *benchmark)
{
    for (size_t at = 0; at < benchmark->facts.finding_count; at++) {
        if (benchmark->facts.findings[at].key == group->worst->facts.findings[group->index].key) {
            return &benchmark->facts.findings[at];
        }
    }
    return NULL;
}

static bool is_grouped(const cgd_group *groups, size_t count, const cgd_measured *benchmark,
                       size_t index)
{
    for (size_t at = 0; at < count; at++) {
        if (cgd_group_member(&groups[at], benchmark) == &benchmark->facts.findings[index]) {
            return true;
        }
    }
    return false;
}

size_t cgd_list_groups(const cgd_report *report, cgd_group *groups, size_t most)
{
    size_t count = 0;

    for (size_t index = 0; index < CGD_KEPT_FINDINGS; index++) {
        for (size_t rank = 0; rank < report->count && count < most; rank++) {
            const cgd_group group = {cgd_ranked_benchmark(report, rank), index};

            if (cgd_finding_text(group.worst, index, CGD_TEXT_STORY)[0] != '\0' &&
                !is_grouped(groups, count, group.worst, index)) {
                groups[count++] = group;
            }
        }
    }
    return count;
}

/* Gives the number of the group's benchmarks, and whether its story is not that of them all. */
static size_t count_members(const cgd_report *report, const cgd_group *group, bool *varies)
{
    const cgd_span story =
        cgd_span_of(cgd_finding_text(group->worst, group->index, CGD_TEXT_STORY));
    size_t count = 0;

    *varies = false;
    for (size_t at = 0; at < report->count; at++) {
        const cgd_measured *const benchmark = &report->benchmarks[at];
        const cgd_kept_finding *const member = cgd_group_member(group, benchmark);

        if (member != NULL) {
            const size_t index = (size_t)(member - benchmark->facts.findings);

            count++;
            *varies |= !cgd_is(story, cgd_finding_text(benchmark, index, CGD_TEXT_STORY));
        }
    }
    return count;
}

static void put_group_finding(const cgd_sink *sink, const cgd_group *group)
{
    cgd_print(sink, "%s: %s", cgd_finding_text(group->worst, group->index, CGD_TEXT_HEADING),
              cgd_finding_text(group->worst, group->index, CGD_TEXT_STORY));
}

void cgd_put_group_line(const cgd_sink *sink, const cgd_report *report, const cgd_group *group)
{
    const cgd_figures *const figures = &group->worst->facts.findings[group->index].figures;
    bool varies = false;
    const size_t others = count_members(report, group, &varies) - 1;

    put_group_finding(sink, group);
    cgd_print(sink, cgd_print_width("%P", figures) > 0 ? " (%P, " : " (", figures);
    cgd_print(sink, "%D %s", figures, group->worst->texts[CGD_TEXT_EVENT]);
    cgd_print(sink, report->plan->shape != CGD_PAIR ? " in %Q" : "",
              cgd_name_for_people(group->worst->name));
    cgd_print(sink, others > 0 ? ", and in %n)" : ")", others, "more benchmark");
}

static void put_padding(const cgd_sink *sink, size_t width, size_t used)
{
    cgd_put_repeated(sink, ' ', width - cgd_smaller(used, width));
}

/* `figures` are the benchmark's total, or one of its findings. */
static void put_figures(const summary_page *page, const cgd_measured *benchmark,
                        const cgd_figures *figures)
{
    const cgd_sink *const sink = page->sink;
    const cgd_figures *const total = &benchmark->facts.total;
    const char *const event = benchmark->texts[CGD_TEXT_EVENT];

    if (benchmark->facts.is_alone || cgd_is_level(figures) ||
        page->report->plan->shape == CGD_PAIR) {
        put_in_words(sink, benchmark, figures);
    } else {
        put_padding(sink, SHARE_WIDTH, cgd_print_width("%P", figures));
        cgd_print(sink, "%P   ", figures);
        put_padding(sink, page->change_width, cgd_print_width("%D", figures));
        cgd_print(sink, "%D %s", figures, event);
    }
    if (figures != total &&
        (cgd_has_bounds(total) ||
         cgd_is_part_of(cgd_clamped_sum(total->delta, -figures->delta), 10, total->delta))) {
        cgd_print(sink, ", of %G in all", total);
    }
    cgd_print(sink, benchmark->facts.is_over_budget && !benchmark->facts.is_alone ? ", now %C" : "",
              total);
}

/* A benchmark's line in a list, without its end. */
static void put_line(const summary_page *page, const cgd_measured *benchmark,
                     const cgd_figures *figures)
{
    const cgd_sink *const sink = page->sink;
    cgd_span verdict = cgd_span_of(benchmark->texts[CGD_TEXT_VERDICT]);
    const bool has_figures = benchmark->texts[CGD_TEXT_EVENT][0] != '\0';
    cgd_meter name;

    cgd_put(sink, page->bullet);
    if (page->report->plan->shape != CGD_PAIR) {
        cgd_put_entry_name(cgd_meter_begin(&name, sink), benchmark);
        put_padding(sink, page->name_width, name.width);
        cgd_put(sink, "  ");
    }
    if (has_figures) {
        put_figures(page, benchmark, figures);
    }
    if (has_figures && page->said != CGD_PASSED && page->said == benchmark->facts.outcome) {
        /* Its label alone tells it from those that passed. */
        verdict = page->counts.has_near_miss ? cgd_eat_field(&verdict, ':') : cgd_span_of("");
    }
    if (verdict.length > 0) {
        cgd_print(sink, has_figures ? "   %S" : "%S", verdict);
    }
}

static bool has_room(const summary_page *page, size_t lines)
{
    return page->most == SIZE_MAX || (lines < page->most && page->meter.bytes < MOST_BYTES);
}

/* Lists a group's benchmarks. With no group, lists the notable ones that lead none: those in
 * trouble, or the others. */
static void put_list(const summary_page *page, const cgd_group *group, bool in_trouble)
{
    size_t count = 0;
    size_t shown = 0;

    for (size_t rank = 0; rank < page->report->count; rank++) {
        const cgd_measured *const benchmark = cgd_ranked_benchmark(page->report, rank);
        const cgd_kept_finding *const member =
            group != NULL ? cgd_group_member(group, benchmark) : NULL;

        if (group != NULL ? member == NULL
                          : !cgd_is_notable(&benchmark->facts) ||
                                cgd_is_trouble(&benchmark->facts) != in_trouble ||
                                is_grouped(page->groups, page->leading, benchmark, 0)) {
            continue;
        }
        cgd_put(page->sink, count++ == 0 && group == NULL ? "\n" : "");
        if (has_room(page, shown)) {
            put_line(page, benchmark, member != NULL ? &member->figures : &benchmark->facts.total);
            cgd_put(page->sink, "\n");
            shown++;
        }
    }
    cgd_print(page->sink, shown < count ? "%sand %u more\n" : "", page->bullet, count - shown);
}

static void put_groups(summary_page *page)
{
    const cgd_report *const report = page->report;
    const size_t count = cgd_list_groups(report, page->groups, MOST_GROUPS + MOST_LESSER_GROUPS);

    while (page->leading < cgd_smaller(count, MOST_GROUPS) &&
           page->groups[page->leading].index == 0) {
        page->leading++;
    }
    put_list(page, NULL, true);
    for (const cgd_group *group = page->groups; group < page->groups + page->leading; group++) {
        bool varies = false;

        (void)count_members(report, group, &varies);
        cgd_put(page->sink, "\n");
        put_group_finding(page->sink, group);
        cgd_print(page->sink, varies ? " (in %Q)\n" : "\n",
                  cgd_name_for_people(group->worst->name));
        put_list(page, group, false);
    }
    for (size_t at = page->leading; at < cgd_smaller(count, page->leading + MOST_LESSER_GROUPS);
         at++) {
        cgd_put(page->sink, "\nAlso ");
        cgd_put_group_line(page->sink, report, &page->groups[at]);
        cgd_put(page->sink, "\n");
    }
    if (report->plan->shape != CGD_PAIR) { /* whose headline has its total */
        put_list(page, NULL, false);
    }
    for (size_t rank = 0; rank < report->count; rank++) {
        const char *const suspects = cgd_ranked_benchmark(report, rank)->texts[CGD_TEXT_SUSPECTS];

        if (suspects[0] != '\0') {
            cgd_print(page->sink, "\n%s\n", suspects);
            break;
        }
    }
}

/* A series has a line for each step, in order; if they are too many, for the notable ones. */
static void put_steps(const summary_page *page)
{
    const cgd_report *const report = page->report;
    const bool is_long = page->most != SIZE_MAX && report->count > 4 * page->most;
    size_t shown = 0;

    cgd_put(page->sink, "\n");
    for (size_t at = 0; at < report->count && has_room(page, 0); at++) {
        const cgd_measured *const step = &report->benchmarks[at];
        const char *const heading = cgd_finding_text(step, 0, CGD_TEXT_HEADING);

        if (is_long && !cgd_is_notable(&step->facts)) {
            continue;
        }
        put_line(page, step, &step->facts.total);
        cgd_print(page->sink, heading[0] != '\0' ? "   %s\n" : "\n", heading);
        shown++;
    }
    cgd_print(page->sink, shown < report->count ? "%sand %u more\n" : "", page->bullet,
              report->count - shown);
}

/* How many benchmarks have the warnings of the one of this rank; 0 if a worse one has. */
static size_t count_sharers(const cgd_report *report, size_t rank)
{
    size_t count = 0;

    for (size_t at = 0; at < report->count; at++) {
        count += have_same_text(cgd_ranked_benchmark(report, rank),
                                cgd_ranked_benchmark(report, at), CGD_TEXT_WARNINGS);
        if (count > 0 && at < rank) {
            return 0;
        }
    }
    return count;
}

static void put_warnings(const summary_page *page)
{
    const cgd_report *const report = page->report;
    size_t shown = 0;

    if (report->plan->shape == CGD_SUITE && page->counts.changed > 0 && !page->counts.is_touched) {
        cgd_put(page->sink, "\nwarning: " CGD_DIFF_UNMATCHED "\n");
    }
    for (size_t rank = 0; rank < report->count && has_room(page, shown); rank++) {
        const cgd_measured *const benchmark = cgd_ranked_benchmark(report, rank);
        cgd_span lines = cgd_span_of(benchmark->texts[CGD_TEXT_WARNINGS]);
        const size_t sharers = lines.length > 0 ? count_sharers(report, rank) : 0;

        for (; sharers > 0 && lines.length > 0; shown++) {
            cgd_print(page->sink,
                      sharers == report->count ? "\nwarning: "
                      : sharers > 1            ? "\nwarning: in %Q and %u more, "
                                               : "\nwarning: in %Q, ",
                      cgd_name_for_people(benchmark->name), sharers - 1);
            cgd_print(page->sink, "%S\n", cgd_eat_field(&lines, '\n'));
        }
    }
}

static void measure_columns(summary_page *page)
{
    for (size_t at = 0; at < page->report->count; at++) {
        const cgd_measured *const benchmark = &page->report->benchmarks[at];
        const cgd_facts *const facts = &benchmark->facts;
        cgd_meter name;

        if (cgd_is_notable(facts) || page->report->plan->shape == CGD_SERIES) {
            cgd_put_entry_name(cgd_meter_begin(&name, NULL), benchmark);
            page->name_width =
                cgd_larger(page->name_width, cgd_smaller(name.width, WIDEST_ALIGNED));
            page->change_width = cgd_larger(
                page->change_width, facts->is_alone ? 0 : cgd_print_width("%D", &facts->total));
        }
    }
}

void cgd_put_summary(const cgd_sink *sink, const cgd_report *report, const char *bullet,
                     size_t most)
{
    const cgd_list *const notes = &report->plan->targets[0].style.notes;
    summary_page page = {.report = report, .bullet = bullet, .most = most};

    page.sink = cgd_meter_begin(&page.meter, sink);
    count_benchmarks(report, &page.counts);
    measure_columns(&page);
    if (page.counts.has_one_verdict && !report->has_failed && report->plan->shape != CGD_SERIES) {
        page.said = cgd_ranked_benchmark(report, 0)->facts.outcome;
    }
    for (size_t at = 0; at < notes->count && report->plan->series == NULL && has_room(&page, 0);
         at++) {
        cgd_print(page.sink, "\n%q\n", notes->items[at]);
    }
    put_warnings(&page);
    if (report->plan->shape == CGD_SERIES) {
        put_steps(&page);
    } else {
        put_groups(&page);
    }
    if (report->plan->shape == CGD_SUITE && page.counts.quiet > 0 &&
        page.counts.changed + page.counts.failed + page.counts.undecided + page.counts.unreadable >
            0) {
        cgd_put(page.sink, "\n");
        put_quiet(page.sink, report, page.counts.quiet, &page.counts);
        cgd_put(page.sink, ".\n");
    }
    for (size_t at = 0; at < report->note_count; at++) {
        cgd_print(page.sink, "\nnote: %s\n", report->notes[at]);
    }
    cgd_put(page.sink, report->is_cut
                           ? "\nnote: there was no room for some details; use --include, "
                             "a smaller --top or --format json\n"
                           : "");
}
