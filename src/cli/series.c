#include "cli/series.h"

#include "cli/aids.h"
#include "cli/compare.h"
#include "cli/console.h"
#include "cli/output.h"
#include "cli/pair.h"
#include "cli/places.h"
#include "cli/suite.h"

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
    const bool is_suite = are_folders && cgd_find_benchmarks(cli, &listing);
    cgd_plan plan = {.shape = is_suite ? CGD_SUITE : CGD_PAIR, .is_step = true};
    cgd_report *const step = cgd_open_report(cli, &plan, is_suite ? listing.count : 1);
    cgd_run run = {are_folders ? ends[1] : name, CGD_COMPARED, NULL, NULL, false};

    run.d = step == NULL || are_folders ? NULL : cgd_compare_pair(cli, name);
    cli->complaints = NULL;
    if (step == NULL) {
        return false;
    }
    cgd_report_join(series, step, ends[0], ends[1]);
    if (is_suite) {
        cgd_fill_report(&listing, &plan, step);
    } else {
        if (run.d == NULL) {
            run.presence = CGD_UNREADABLE;
            run.error = cgd_latest_complaint(&complaints);
        } else {
            cgd_judge_run(cli, run.d);
        }
        cgd_pack(&plan, &run, cgd_report_next(step, run.name));
        (void)cgd_report_add(step);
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
        check_operands(cli, are_folders) ? cgd_open_report(cli, &plan, all.count - 1) : NULL;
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
