#include "cli/suite.h"

#include "base/limit.h"
#include "cli/aids.h"
#include "cli/benchmark.h"
#include "cli/compare.h"
#include "cli/console.h"
#include "cli/output.h"
#include "cli/pair.h"
#include "cli/places.h"
#include "cli/schedule.h"
#include "cli/snapshot.h"
#include "report/summary.h"

#define MOST_FOR_TEXT ((size_t)16 << 20)

/* The likely cause of a suite with nothing to compare is a misspelt suffix. */
#define SUFFIXES_SIZE 256U

static bool find_benchmarks(cgd_cli *cli, cgd_listing *listing)
{
    char suffixes[SUFFIXES_SIZE];
    cgd_text text;

    if (!cgd_list_suite(cli, listing)) {
        return false;
    }
    if (listing->paired > 0) {
        return true;
    }
    cgd_put_suffixes_found(cgd_text_begin(&text, suffixes, sizeof suffixes), listing);
    if (listing->count == 0) {
        return cgd_refuse(
            cli, "no profiles were found; check the folders and any --include or --exclude%s",
            suffixes);
    }
    if (cgd_has_bases(cli)) {
        (void)cgd_complain(cli, CGD_EXIT_OK, "%s%s", CGD_NOTHING_COMPARED, suffixes);
    }
    return true;
}

/* A report in room from the block, or NULL. It fills in the plan's targets. */
static cgd_report *open_report(cgd_cli *cli, cgd_plan *plan, size_t most)
{
    plan->targets = cli->targets;
    plan->target_count = cli->output_count;
    const size_t size =
        cgd_smaller(cgd_arena_left(&cli->block) / 4, cgd_report_size(plan, most) + MOST_FOR_TEXT);
    const cgd_arena room = cgd_arena_over(cgd_arena_take(&cli->block, size), size);

    /* A worker's block is a share of this, and its bytes must be those of one process. */
    for (size_t at = 0; at < cli->output_count; at++) {
        cli->targets[at].style.memory_cap = cgd_block_size(cli);
    }
    cgd_report *const report = cgd_report_begin(room, plan, most);

    if (report == NULL) {
        (void)cgd_complain_of_room(cli, "the suite");
    }
    return report;
}

/* A misspelt GLOB would leave its benchmark without a gate, and nobody the wiser. */
static void note_if_idle(const cgd_listing *listing, cgd_span glob, cgd_report *report)
{
    const cgd_cli *const cli = listing->tree.cli;

    if (cli->includes.count + cli->excludes.count > 0) { /* it may be for one that was left out */
        return;
    }
    for (size_t at = 0; at < listing->count; at++) {
        if (glob.length == 0 || cgd_glob_names(glob, listing->benchmarks[at].name)) {
            return;
        }
    }
    cgd_report_note(report, "no benchmark matches %Q; check its name", glob);
}

static void note_idle_patterns(const cgd_listing *listing, const cgd_list *patterns,
                               cgd_report *report)
{
    for (size_t at = 0; at < patterns->count; at++) {
        cgd_span glob;

        (void)cgd_split_pattern(patterns->items[at], &glob);
        note_if_idle(listing, glob, report);
    }
}

static void note_stale_runs(const cgd_listing *listing, cgd_report *report)
{
    static const char format[] = "summed several processes in %n, such as %t; if one is left from "
                                 "an earlier run, remove its files";
    cgd_cli *const cli = listing->tree.cli;
    const char *first = NULL;
    size_t count = 0;

    for (size_t at = listing->count; at-- > 0;) {
        if (cgd_may_be_stale(cli, &listing->benchmarks[at])) {
            first = listing->benchmarks[at].name;
            count++;
        }
    }
    if (count > 0) { /* on standard error too, as a snapshot or CSV has no notes */
        cgd_report_note(report, format, count, "benchmark", first);
        (void)cgd_complain(cli, CGD_EXIT_OK, format, count, "benchmark", first);
    }
}

static void fill_report(const cgd_listing *listing, const cgd_plan *plan, cgd_report *report)
{
    cgd_cli *const cli = listing->tree.cli;

    cgd_run_benchmarks(listing, plan, report);
    if (listing->paired == 0 && cgd_has_limits_on_change(&cli->options) &&
        !cli->options.allow_missing) {
        report->has_failed = true;
        cgd_raise_status(cli, CGD_EXIT_EXCEEDED);
    }
    if (listing->skipped > 0) {
        cgd_report_note(report, "skipped %n with no profile, such as %q", listing->skipped, "file",
                        listing->first_skipped);
    }
    note_stale_runs(listing, report);
    for (cgd_limit limit = {0}; cgd_next_written_limit(&cli->options, &limit);) {
        note_if_idle(listing, limit.glob, report);
    }
    note_idle_patterns(listing, &cli->focus, report);
    note_idle_patterns(listing, &cli->ignore, report);
}

void cgd_run_suite(cgd_cli *cli)
{
    cgd_plan plan = {.shape = CGD_SUITE, .is_alone = !cgd_has_bases(cli)};
    cgd_listing listing;
    cgd_report *const report =
        find_benchmarks(cli, &listing) ? open_report(cli, &plan, listing.count) : NULL;

    if (report == NULL || !cgd_open_outputs(cli)) {
        return;
    }
    const bool is_ready = cli->snapshot == NULL || cgd_begin_snapshots(cli);

    if (is_ready) {
        fill_report(&listing, &plan, report);
        cgd_report_end(report);
    }
    cgd_close_outputs(cli, is_ready);
    if (is_ready && cli->snapshot != NULL) {
        cgd_end_snapshots(cli);
    }
}

/* A fault in any operand is told before the first is read. */
static bool check_operands(cgd_cli *cli, bool are_folders)
{
    const cgd_list *const operands = &cli->operands;

    for (size_t at = 0; at < operands->count; at++) {
        const char *const path = operands->items[at];
        const cgd_path_info info = cgd_inspect(path);

        if (info.result != CGD_PORT_OK && info.result != CGD_PORT_UNSUPPORTED) {
            return cgd_complain_of_port(cli, path, info.result);
        }
        if (info.result == CGD_PORT_OK && info.is.kind == CGD_PORT_SPECIAL && at > 0 &&
            at + 1 < operands->count) {
            return cgd_refuse(
                cli, "'%t' would be read twice, so it must not be a pipe; save it to a file", path);
        }
        if ((info.is.kind == CGD_PORT_FOLDER) != are_folders) {
            return cgd_refuse(
                cli, "'%t' is unlike the first operand; give all files or all folders", path);
        }
        if (!cgd_check_outputs_apart(cli, path)) {
            return false;
        }
    }
    return true;
}

/* A step between files, or one that cannot be listed, is a pair. */
static bool run_step(cgd_cli *cli, cgd_report *series, bool are_folders)
{
    const char *const *const ends = cli->operands.items;
    char name[CGD_NAME_SIZE];
    cgd_complaints complaints;
    cgd_listing listing;

    cgd_keep_complaints(cli, &complaints);
    const bool is_suite = are_folders && find_benchmarks(cli, &listing);
    cgd_plan plan = {
        .shape = is_suite ? CGD_SUITE : CGD_PAIR, .series = series, .from = ends[0], .to = ends[1]};
    cgd_report *const step = open_report(cli, &plan, is_suite ? listing.count : 1);
    cgd_run run = {are_folders ? ends[1] : name, CGD_COMPARED, NULL, NULL, false};

    run.d = step == NULL || are_folders ? NULL : cgd_compare_pair(cli, name);
    cli->complaints = NULL;
    if (step == NULL) {
        return false;
    }
    if (is_suite) {
        fill_report(&listing, &plan, step);
    } else {
        if (run.d == NULL) {
            run.presence = CGD_UNREADABLE;
            run.error = cgd_latest_complaint(&complaints);
        } else {
            cgd_judge_run(cli, run.d);
        }
        cgd_pack(&plan, &run, cgd_report_next(step, run.name));
    }
    cgd_report_end(step);
    cli->options.scenario = NULL;
    return true;
}

void cgd_run_series(cgd_cli *cli)
{
    const cgd_list all = cli->operands;
    const bool are_folders = cgd_inspect(all.items[0]).is.kind == CGD_PORT_FOLDER;
    cgd_plan plan = {.shape = CGD_SERIES};
    cgd_report *const series =
        check_operands(cli, are_folders) ? open_report(cli, &plan, all.count - 1) : NULL;
    const cgd_arena block = cli->block;
    bool is_sound = series != NULL && cgd_open_outputs(cli);

    for (size_t at = 0; is_sound && at + 1 < all.count; at++) {
        cli->operands = (cgd_list){all.items + at, 2};
        cli->block = block; /* each step gives its room back */
        cgd_choose_symbols(cli, at);
        is_sound = run_step(cli, series, are_folders);
    }
    if (is_sound) {
        cgd_report_end(series);
    }
    cgd_close_outputs(cli, is_sound);
}
