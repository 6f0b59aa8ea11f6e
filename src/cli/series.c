#include "cli/series.h"

#include "base/mem.h"
#include "base/put.h"
#include "base/span.h"
#include "cli/aids.h"
#include "cli/console.h"
#include "cli/feed.h"
#include "cli/output.h"
#include "cli/pair.h"
#include "cli/places.h"
#include "cli/scenarios.h"

static bool check_formats(cgd_cli *cli)
{
    for (size_t at = 0; at < cli->output_count; at++) {
        const cgd_format format = cli->outputs[at].style.format;

        if (!cgd_needs_shelf(format) && format != CGD_FORMAT_SVG && format != CGD_FORMAT_JSON) {
            return cgd_complain_of_usage(
                cli, "a series has no such format; use text, markdown, svg or json", NULL);
        }
    }
    return true;
}

/* A fault in any operand is told before the first is read. */
static bool check_operands(cgd_cli *cli, bool are_folders)
{
    const cgd_list *const operands = &cli->operand_list;

    if (operands->count < 2) {
        return cgd_complain_of_usage(cli, "--series needs two operands or more; give them in order",
                                     NULL);
    }
    for (size_t at = 0; at < operands->count; at++) {
        const char *const path = operands->items[at];
        const bool is_piped = cgd_is_standard_file(path);
        const bool is_last = at + 1 == operands->count;
        cgd_port_info info = {.kind = CGD_PORT_SPECIAL};
        const cgd_port_result result = is_piped ? CGD_PORT_OK : cgd_port_inspect(path, &info);

        if (result != CGD_PORT_OK && result != CGD_PORT_UNSUPPORTED) {
            return cgd_complain_of_port(cli, path, result);
        }
        if (result == CGD_PORT_OK && info.kind == CGD_PORT_SPECIAL && at > 0 &&
            (!is_last || (is_piped && cgd_is_standard_file(operands->items[0])))) {
            return cgd_complain_of_usage(
                cli, "'%' would be read twice, so it must not be a pipe; save it to a file", path);
        }
        if ((info.kind == CGD_PORT_FOLDER) != are_folders) {
            return cgd_complain_of_usage(
                cli, "'%' is unlike the first operand; give all files or all folders", path);
        }
        if (!cgd_check_outputs_apart(cli, path)) {
            return false;
        }
    }
    return are_folders || cgd_check_pair_options(cli);
}

static cgd_scenario *latest(const cgd_suite_run *series)
{
    return &series->suite.scenarios[series->suite.count - 1];
}

static void fail_step(cgd_suite_run *series)
{
    cgd_scenario *const sum = latest(series);

    sum->kind = CGD_UNREADABLE;
    sum->significant = false;
    sum->cost[CGD_BASE] = sum->cost[CGD_CAND] = 0;
    sum->change = 0;
    sum->error = cgd_keep_error(series);
}

static void step_between_files(cgd_suite_run *series, cgd_step *step)
{
    cgd_cli *const cli = series->cli;
    char name[CGD_SCENARIO_SIZE];
    cgd *const d = cgd_compare_pair(cli, name);
    cgd_scenario part = {.kind = CGD_COMPARED};

    if (d == NULL) {
        fail_step(series);
    } else {
        cgd_scenario_take(&part, d);
        cgd_step_add(step, latest(series), &part, d, false);
    }
    for (size_t at = 0; at < cli->output_count; at++) {
        cgd_suite_report_add(&series->reports[at], &series->suite, d);
    }
    cli->options.scenario = NULL;
}

/* The step's suite takes its memory after the series' own, and gives it back. */
static void step_between_folders(cgd_suite_run *series, cgd_step *step)
{
    cgd_cli *const cli = series->cli;
    const cgd_arena block = cli->block;
    cgd_suite_run run = {.cli = cli, .step = step, .sum = latest(series)};
    const bool is_ready = cgd_prepare_suite(&run);

    for (size_t at = 0; at < cli->output_count && is_ready; at++) {
        run.reports[at].series = &series->suite;
    }
    const bool has_report = is_ready && cgd_compare_suite(&run);

    if (!has_report || run.suite.unreadable > 0) {
        fail_step(series);
    }
    for (size_t at = 0; at < cli->output_count; at++) {
        if (has_report) {
            cgd_suite_report_add_suite(&series->reports[at], &run.reports[at], &run.suite);
        } else {
            cgd_suite_report_add(&series->reports[at], &series->suite, NULL);
        }
    }
    cli->block = block;
}

void cgd_run_series(cgd_cli *cli)
{
    const bool are_folders =
        cli->operand_list.count > 0 && cgd_is_folder(cli->operand_list.items[0]);
    const size_t count = cli->operand_list.count - 1;
    cgd_suite_run series = {.cli = cli};

    if (!check_formats(cli) || !check_operands(cli, are_folders)) {
        return;
    }
    series.suite.steps = cgd_arena_take(&cli->block, count * sizeof *series.suite.steps);
    if ((series.suite.steps == NULL && !cgd_complain_of_size(cli)) ||
        !cgd_lay_out_suite(&series, count) || !cgd_open_outputs(cli)) {
        return;
    }
    for (size_t at = 0; at < cli->output_count; at++) {
        cgd_suite_report_begin(&series.reports[at], &series.suite);
    }
    while (series.suite.count < count) {
        const size_t at = series.suite.count++;
        cgd_step *const step = memset(&series.suite.steps[at], 0, sizeof *step);
        cgd_scenario *const sum = memset(latest(&series), 0, sizeof *sum);

        step->from = cli->operands[CGD_BASE] = cli->operand_list.items[at];
        sum->name = cli->operands[CGD_CAND] = cli->operand_list.items[at + 1];
        sum->kind = CGD_ONLY_CAND;
        cgd_choose_symbols(cli, at);
        if (are_folders) {
            step_between_folders(&series, step);
        } else {
            step_between_files(&series, step);
        }
        cgd_suite_count(&series.suite, sum);
        cgd_raise_status(cli, sum->outcome == CGD_EXCEEDED ? CGD_EXIT_EXCEEDED : CGD_EXIT_OK);
    }
    cgd_end_suite(&series);
}
