#include "cli/suite.h"

#include "base/arith.h"
#include "base/limit.h"
#include "cli/benchmark.h"
#include "cli/compare.h"
#include "cli/console.h"
#include "cli/output.h"
#include "cli/places.h"
#include "cli/schedule.h"
#include "cli/snapshot.h"

#define MOST_FOR_REPORT ((size_t)16 << 20)

/* The likely cause of a suite with nothing to compare is a misspelt suffix. */
#define SUFFIXES_SIZE 256U

bool cgd_find_benchmarks(cgd_cli *cli, cgd_listing *listing)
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
        (void)cgd_complain(
            cli, CGD_EXIT_OK,
            "nothing was compared, as no benchmark has both a base and a candidate%s", suffixes);
    }
    return true;
}

cgd_report *cgd_open_report(cgd_cli *cli, cgd_plan *plan, size_t most)
{
    const size_t size = cgd_smaller(cgd_arena_left(&cli->block) / 4, MOST_FOR_REPORT);
    const cgd_arena room = cgd_arena_over(cgd_arena_take(&cli->block, size), size);

    plan->targets = cli->targets;
    plan->target_count = cli->output_count;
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

void cgd_fill_report(const cgd_listing *listing, const cgd_plan *plan, cgd_report *report)
{
    cgd_cli *const cli = listing->tree.cli;

    cgd_run_benchmarks(listing, plan, report);
    if (listing->paired == 0 && cgd_has_limits_on_change(&cli->options) &&
        !cli->options.allow_missing) {
        cgd_report_fail(report);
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
        cgd_find_benchmarks(cli, &listing) ? cgd_open_report(cli, &plan, listing.count) : NULL;

    if (report == NULL || !cgd_open_outputs(cli)) {
        return;
    }
    const bool is_ready = cli->snapshot == NULL || cgd_begin_snapshots(cli);

    if (is_ready) {
        cgd_fill_report(&listing, &plan, report);
        cgd_report_end(report);
    }
    cgd_close_outputs(cli, is_ready);
    if (is_ready && cli->snapshot != NULL) {
        cgd_end_snapshots(cli);
    }
}
