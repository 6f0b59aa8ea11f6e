#include "cli/scenarios.h"

#include "base/arith.h"
#include "base/escape.h"
#include "base/glob.h"
#include "base/limit.h"
#include "base/mem.h"
#include "base/put.h"
#include "base/span.h"
#include "cli/console.h"
#include "cli/feed.h"
#include "cli/output.h"
#include "cli/places.h"
#include "cli/run_files.h"
#include "cli/snapshot.h"

/* Progress is shown after this many scenarios, and again after as many more. */
#define PROGRESS_STEP 50U

static void append_error(void *context, const char *text, size_t length)
{
    cgd_arena *const errors = context;
    const size_t count = cgd_smaller(length, cgd_arena_left(errors));

    memcpy(errors->next, text, count);
    errors->next += count;
}

const char *cgd_keep_error(cgd_suite_run *run)
{
    const cgd_sink sink = {append_error, &run->errors};
    const char *const text = (const char *)run->errors.next;

    cgd_put_problem(&sink, &run->cli->problem);
    if (cgd_arena_left(&run->errors) == 0) {
        return "unreadable; see standard error";
    }
    *run->errors.next++ = '\0';
    return text;
}

/* Leaves half of the room to errors. */
static const char *keep_cause(cgd_suite_run *run, cgd *d)
{
    const cgd_sink sink = {append_error, &run->errors};
    const char *const text = (const char *)run->errors.next;

    if (!CGD_WITH_CAUSES || !cgd_result(d)->causes_differ ||
        cgd_arena_left(&run->errors) < cgd_arena_left(&run->cli->block) / 64) {
        return NULL;
    }
    cgd_put_top_change(&sink, d);
    if (cgd_arena_left(&run->errors) == 0 || (const char *)run->errors.next == text) {
        return NULL;
    }
    *run->errors.next++ = '\0';
    return text;
}

/* Gives the finished comparison, or NULL with the scenario's kind saying why not. `alone` are the
 * options for reading one side. */
static cgd *compare(cgd_suite_run *run, cgd_run_files *files, cgd_scenario *scenario,
                    const cgd_options *alone)
{
    cgd_cli *const cli = run->cli;
    const bool is_alone = files[CGD_CAND].count == 0;
    cgd *d = cgd_start(cli, is_alone ? alone : &cli->options);

    scenario->kind = CGD_UNREADABLE;
    if (d == NULL || !cgd_feed_run(&run->listing, &files[CGD_BASE], d,
                                   is_alone ? CGD_CAND : CGD_BASE, &run->suite)) {
        return NULL;
    }
    /* With no profile among the base's files, the candidate still has totals to record. */
    const bool is_new = files[CGD_BASE].last_fed == NULL;

    d = is_new ? cgd_start(cli, alone) : d;
    if (d == NULL || !cgd_feed_run(&run->listing, &files[CGD_CAND], d, CGD_CAND, &run->suite)) {
        return NULL;
    }
    const char *const last_fed = files[CGD_CAND].last_fed;

    if (last_fed == NULL) {
        scenario->kind = CGD_ONLY_BASE;
        return NULL;
    }
    if (cgd_finish(d) != CGD_OK) {
        (void)cgd_complain_of_input(cli, last_fed, cgd_failure(d));
        return NULL;
    }
    if (cli->snapshot != NULL && !cgd_save_scenario(cli, d, last_fed, scenario->name)) {
        return NULL;
    }
    scenario->kind = is_new ? CGD_ONLY_CAND : CGD_COMPARED;
    cgd_scenario_take(scenario, d);
    scenario->cause = cgd_is_notable(scenario) ? keep_cause(run, d) : NULL;
    return d;
}

static bool fails_for_absence(const cgd_suite_run *run, const cgd_scenario *scenario)
{
    return scenario->kind == CGD_ONLY_BASE
               ? run->suite.has_limits && !run->cli->options.allow_missing
               : scenario->kind == CGD_ONLY_CAND && run->cli->require_base;
}

static void run_scenario(cgd_suite_run *run, size_t first, size_t end)
{
    cgd_cli *const cli = run->cli;
    cgd_scenario *const scenario =
        memset(&run->suite.scenarios[run->suite.count], 0, sizeof *scenario);
    const cgd_options alone = {
        .snapshot = true,
        .show = cli->options.show,
        .sort = cli->options.sort,
        .scenario = cgd_entry_name(cgd_listed(&run->listing, first)),
        .defines = cli->options.defines,
        .symbols = {cli->options.symbols[CGD_CAND], cli->options.symbols[CGD_CAND]},
        .causes = cli->options.causes && cli->snapshot != NULL};
    cgd_run_files files[2] = {{first, 0, NULL}, {first, 0, NULL}};

    for (size_t at = first; at < end; at++) {
        files[cgd_listed(&run->listing, at)->side].count++;
    }
    files[CGD_CAND].first += files[CGD_BASE].count;
    scenario->name = cli->options.scenario = alone.scenario;
    cgd *const d = compare(run, files, scenario, &alone);

    if (scenario->kind == CGD_UNREADABLE) {
        scenario->error = cgd_keep_error(run);
    } else if (d == NULL && files[CGD_BASE].last_fed == NULL) {
        return;
    } else if (fails_for_absence(run, scenario)) {
        scenario->outcome = CGD_EXCEEDED;
    }
    run->suite.count++;
    cgd_suite_count(&run->suite, scenario);
    cgd_raise_status(cli, scenario->outcome == CGD_EXCEEDED ? CGD_EXIT_EXCEEDED : CGD_EXIT_OK);
    if (CGD_WITH_CI && run->step != NULL) {
        cgd_step_add(run->step, run->sum, scenario, d, true);
    }
    for (size_t at = 0; at < cli->output_count; at++) {
        if (run->suite.count == 1) { /* not before, so that a suite of nothing writes nothing */
            cgd_suite_report_begin(&run->reports[at], &run->suite);
        }
        cgd_suite_report_add(&run->reports[at], &run->suite, d);
    }
}

static cgd_arena split_off(cgd_arena *arena, size_t size)
{
    size &= ~(size_t)(CGD_ALIGNMENT - 1U);
    return cgd_arena_over(cgd_arena_take(arena, size), size);
}

/* The reports for people share a quarter of what the listing leaves. */
bool cgd_lay_out_suite(cgd_suite_run *run, size_t most)
{
    cgd_cli *const cli = run->cli;
    size_t shelves = 0;

    /* Reports are written side by side, so two on standard output would be mixed up. */
    if (!cgd_check_unshared(cli, NULL, 1)) {
        return false;
    }
    run->suite.has_limits = cgd_has_limits(&cli->options);
    run->suite.scenarios = cgd_arena_take(&cli->block, most * sizeof *run->suite.scenarios);
    run->suite.order = cgd_arena_take(&cli->block, most * sizeof *run->suite.order);
    run->reports = cgd_arena_take(&cli->block, cli->output_count * sizeof *run->reports);
    run->errors = split_off(&cli->block, cgd_arena_left(&cli->block) / 32);
    bool fits = run->suite.scenarios != NULL && run->suite.order != NULL && run->reports != NULL;
    const size_t for_shelves = cgd_arena_left(&cli->block) / 4;

    for (size_t at = 0; at < cli->output_count; at++) {
        shelves += cgd_needs_shelf(cli->outputs[at].style.format);
    }
    for (size_t at = 0; at < cli->output_count && fits; at++) {
        const cgd_suite_report report = {.style = &cli->outputs[at].style,
                                         .sink = &cli->outputs[at].sink};

        run->reports[at] = report;
        if (report.style->format == CGD_FORMAT_CACHEGRIND ||
            report.style->format == CGD_FORMAT_FLAME) {
            return cgd_complain_of_usage(cli, "the % format holds one pair; give two files",
                                         report.style->format == CGD_FORMAT_FLAME ? "flame"
                                                                                  : "cachegrind");
        }
        if (shelves > 0 && cgd_needs_shelf(report.style->format)) {
            cgd_arena room = split_off(&cli->block, for_shelves / shelves);

            fits = cgd_shelf_init(&run->reports[at].shelf, &room, most);
        }
    }
    /* A fault in the options is told once, and not for every scenario. */
    return (fits || cgd_complain_of_size(cli)) && cgd_start(cli, &cli->options) != NULL;
}

/* A misspelt GLOB would leave its scenario without a limit, and nobody the wiser. */
static cgd_span find_idle_glob(const cgd_suite_run *run)
{
    const cgd_span none = {NULL, 0};

    for (cgd_limit limit = {0}; cgd_next_written_limit(&run->cli->options, &limit);) {
        bool is_idle = limit.glob.length > 0;

        for (size_t at = 0; at < run->suite.count && is_idle; at++) {
            is_idle = !cgd_glob_matches(limit.glob, cgd_span_of(run->suite.scenarios[at].name));
        }
        if (is_idle) {
            return limit.glob;
        }
    }
    return none;
}

/* Such a report shows progress itself, and wiping a progress line would take part of it. */
static bool streams_to_terminal(const cgd_cli *cli)
{
    return cli->output_count > 0 && cli->outputs[0].style.columns > 0 &&
           !cgd_needs_shelf(cli->outputs[0].style.format);
}

bool cgd_prepare_suite(cgd_suite_run *run)
{
    return cgd_list_suite(run->cli, &run->listing) &&
           cgd_lay_out_suite(run, run->listing.scenario_count);
}

/* The likely cause is a misspelt suffix. */
static void tell_of_no_comparison(cgd_suite_run *run)
{
    const cgd_problem no_profiles = {
        NULL, 0, "no profiles were found; check the folders and any --include or --exclude", NULL};
    cgd_suite *const suite = &run->suite;
    cgd_output line;
    const cgd_sink *const sink = cgd_begin_error_line(run->cli, &line);

    suite->suffixes = run->suffixes;
    suite->suffix_count = cgd_find_suffixes(&run->listing, run->suffixes, CGD_COUNT(run->suffixes));
    if (suite->count == 0) {
        run->cli->problem = no_profiles;
        cgd_raise_status(run->cli, CGD_EXIT_BAD);
        cgd_put(sink, no_profiles.message);
        cgd_put_suffixes(sink, suite, cgd_put_safe);
    } else {
        cgd_put_suite_note(sink, suite, 0, cgd_put_safe); /* the first says just that */
    }
    cgd_end_error_line(&line);
}

bool cgd_compare_suite(cgd_suite_run *run)
{
    size_t done = 0;

    for (size_t first = 0; first < run->listing.count;) {
        const size_t end = cgd_scenario_end(&run->listing, first);

        run_scenario(run, first, end);
        first = end;
        if (++done % PROGRESS_STEP == 0 && !streams_to_terminal(run->cli)) {
            cgd_show_progress(run->cli, run->listing.scenario_count - done, " scenarios to go");
        }
    }
    run->cli->options.scenario = NULL;
    run->suite.idle_glob = find_idle_glob(run);
    if (run->suite.count == 0 ||
        (run->cli->snapshot == NULL && cgd_compared_nothing(&run->suite))) {
        tell_of_no_comparison(run);
    }
    return run->suite.count > 0;
}

void cgd_end_suite(const cgd_suite_run *run)
{
    for (size_t at = 0; at < run->cli->output_count && run->suite.count > 0; at++) {
        cgd_suite_report_end(&run->reports[at], &run->suite);
    }
    cgd_close_outputs(run->cli, run->suite.count > 0);
}

void cgd_run_suite(cgd_cli *cli)
{
    cgd_suite_run run = {.cli = cli};

    if (cli->snapshot != NULL && cgd_is_standard_file(cli->snapshot)) {
        (void)cgd_complain_of_usage(cli, "a suite's snapshot is a folder; name one", NULL);
        return;
    }
    if (cgd_prepare_suite(&run) && cgd_open_outputs(cli)) {
        (void)cgd_compare_suite(&run);
        cgd_end_suite(&run);
    }
}
