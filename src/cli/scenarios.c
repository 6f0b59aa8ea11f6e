#include "cli/scenarios.h"

#include "base/arith.h"
#include "base/glob.h"
#include "base/mem.h"
#include "base/span.h"
#include "cli/console.h"
#include "cli/feed.h"
#include "cli/listing.h"
#include "cli/output.h"
#include "cli/places.h"
#include "cli/snapshot.h"
#include "options/limit.h"
#include "suite/report.h"

/* Progress is shown after this many scenarios, and again after as many more. */
#define PROGRESS_STEP 50U

typedef struct {
    cgd_cli *cli;
    cgd_listing listing;
    cgd_suite suite;
    cgd_suite_report *reports; /* one for each output */
    cgd_arena errors;          /* the texts of the scenarios' errors */
    cgd_options alone;         /* for reading one side */
} suite_run;

/* The files of one scenario: those of the base, then those of the candidate. */
typedef struct {
    size_t first;
    size_t listed[2]; /* by side */
    size_t fed[2];
    const char *last_fed;
} file_group;

/* A file in a folder may be anything. One that a list names alone for its side must be
 * a profile. */
static bool feed_files(suite_run *run, cgd *d, file_group *files, cgd_side side, cgd_side as)
{
    const size_t first = files->first + (side == CGD_CAND ? files->listed[CGD_BASE] : 0);
    const bool may_pass_over = run->cli->pairs == NULL || files->listed[side] > 1;

    for (size_t at = first; at < first + files->listed[side]; at++) {
        const char *const path = cgd_listed(&run->listing, at)->path;
        const cgd_feeding feeding = cgd_feed(run->cli, d, as, path, may_pass_over);

        if (feeding == CGD_NOT_FED) {
            return false;
        }
        if (feeding == CGD_FED) {
            files->fed[side]++;
            files->last_fed = path;
        } else if (run->suite.skipped++ == 0) {
            run->suite.first_skipped = path;
        }
    }
    return true;
}

static void append_error(void *context, const char *text, size_t length)
{
    cgd_arena *const errors = context;
    const size_t count = cgd_smaller(length, cgd_arena_left(errors));

    memcpy(errors->next, text, count);
    errors->next += count;
}

static const char *keep_error(suite_run *run)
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

/* Gives the finished comparison, or NULL with the scenario's kind saying why not. */
static cgd *compare(suite_run *run, file_group *files, cgd_scenario *scenario)
{
    cgd_cli *const cli = run->cli;
    const bool is_alone = files->listed[CGD_CAND] == 0;

    cli->options.scenario = run->alone.scenario = scenario->name;
    cgd *d = cgd_start(cli, is_alone ? &run->alone : &cli->options);

    scenario->kind = CGD_UNREADABLE;
    if (d == NULL || !feed_files(run, d, files, CGD_BASE, is_alone ? CGD_CAND : CGD_BASE)) {
        return NULL;
    }
    /* With no profile among the base's files, the candidate still has totals to record. */
    const bool is_new = files->fed[CGD_BASE] == 0;

    d = is_new ? cgd_start(cli, &run->alone) : d;
    if (d == NULL || !feed_files(run, d, files, CGD_CAND, CGD_CAND)) {
        return NULL;
    }
    if (files->fed[CGD_CAND] == 0) {
        scenario->kind = CGD_ONLY_BASE;
        return NULL;
    }
    if (cgd_finish(d) != CGD_OK) {
        (void)cgd_complain_of_input(cli, files->last_fed, d);
        return NULL;
    }
    if (cli->snapshot != NULL && !cgd_save_scenario(cli, d, files->last_fed, scenario->name)) {
        return NULL;
    }
    scenario->kind = is_new ? CGD_ONLY_CAND : CGD_COMPARED;
    cgd_scenario_take(scenario, d);
    return d;
}

static void run_scenario(suite_run *run, size_t first, size_t end)
{
    cgd_cli *const cli = run->cli;
    cgd_scenario *const scenario =
        memset(&run->suite.scenarios[run->suite.count], 0, sizeof *scenario);
    file_group files = {first, {0, 0}, {0, 0}, NULL};

    for (size_t at = first; at < end; at++) {
        files.listed[cgd_listed(&run->listing, at)->side]++;
    }
    scenario->name = cgd_entry_name(cgd_listed(&run->listing, first));
    cgd *const d = compare(run, &files, scenario);

    if (scenario->kind == CGD_UNREADABLE) {
        scenario->error = keep_error(run);
    } else if (files.last_fed == NULL) {
        return;
    } else if (scenario->kind == CGD_ONLY_BASE && run->suite.has_limits &&
               !cli->options.allow_missing) {
        scenario->outcome = CGD_EXCEEDED;
    }
    run->suite.count++;
    cgd_raise_status(cli, scenario->outcome == CGD_EXCEEDED ? CGD_EXIT_EXCEEDED : CGD_EXIT_OK);
    for (size_t at = 0; at < cli->output_count; at++) {
        if (run->suite.count == 1) { /* not before, so that a suite of nothing writes nothing */
            cgd_suite_report_begin(&run->reports[at]);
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
static bool lay_out(suite_run *run)
{
    cgd_cli *const cli = run->cli;
    const size_t most = run->listing.scenario_count;
    size_t shelves = 0;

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
        if (report.style->format == CGD_FORMAT_CACHEGRIND) {
            return cgd_complain_of_usage(
                cli, "the cachegrind format holds one pair; give two files", NULL);
        }
        if (shelves > 0 && cgd_needs_shelf(report.style->format)) {
            cgd_arena room = split_off(&cli->block, for_shelves / shelves);

            fits = cgd_shelf_init(&run->reports[at].shelf, &room, most);
        }
    }
    return fits || cgd_complain_of_size(cli);
}

/* A misspelt GLOB would leave its scenario without a limit, and nobody the wiser. */
static cgd_span find_idle_glob(const suite_run *run)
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

void cgd_run_suite(cgd_cli *cli)
{
    const cgd_options *const options = &cli->options;
    suite_run run = {.cli = cli,
                     .suite = {.has_limits = cgd_has_limits(options)},
                     .alone = {.snapshot = true,
                               .show = options->show,
                               .sort = options->sort,
                               .defines = options->defines}};
    size_t done = 0;

    if (cli->snapshot != NULL && cgd_is_standard_file(cli->snapshot)) {
        (void)cgd_complain_of_usage(cli, "a suite's snapshot is a folder; name one", NULL);
        return;
    }
    /* A fault in the options is told once, and not for every scenario. Reports are written side by
     * side, so two on standard output would be mixed up. */
    if (!cgd_check_unshared(cli, NULL, 1) || cgd_start(cli, options) == NULL ||
        !cgd_list_suite(cli, &run.listing) || !lay_out(&run) || cgd_start(cli, options) == NULL ||
        !cgd_open_outputs(cli)) {
        return;
    }
    for (size_t first = 0; first < run.listing.count;) {
        const size_t end = cgd_scenario_end(&run.listing, first);

        run_scenario(&run, first, end);
        first = end;
        if (++done % PROGRESS_STEP == 0 && !streams_to_terminal(cli)) {
            cgd_show_progress(cli, run.listing.scenario_count - done, " scenarios to go");
        }
    }
    if (run.suite.count == 0) {
        (void)cgd_complain_of_usage(
            cli, "no profiles were found; check the folders and any --include or --exclude", NULL);
    }
    run.suite.idle_glob = find_idle_glob(&run);
    for (size_t at = 0; at < cli->output_count && run.suite.count > 0; at++) {
        cgd_suite_report_end(&run.reports[at], &run.suite);
    }
    cgd_close_outputs(cli, run.suite.count > 0);
}
