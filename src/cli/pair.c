#include "cli/pair.h"

#include "base/mem.h"
#include "base/span.h"
#include "cli/console.h"
#include "cli/feed.h"
#include "cli/output.h"
#include "cli/run_name.h"
#include "cli/snapshot.h"
#include "write/lists.h"

/* The longest name of a file on common systems, and its NUL. */
#define SCENARIO_SIZE (CGD_WITH_CI ? 256U : 1U)

static bool check_formats(cgd_cli *cli, const cgd *d)
{
    const cgd_problem left_out = {NULL, 0, "this build leaves out that format; use a full one",
                                  NULL};

    for (size_t at = 0; at < cli->output_count; at++) {
        const cgd_format format = cli->outputs[at].style.format;

        if (format == CGD_FORMAT_JSON ? !CGD_WITH_JSON
                                      : format != CGD_FORMAT_TEXT && !CGD_WITH_CI) {
            return cgd_complain(cli, CGD_EXIT_BEYOND, &left_out);
        }
        if (CGD_WITH_CI && cgd_is_totals_format(format) && cgd_result(d)->is_diff) {
            return cgd_complain_of_usage(
                cli, "a ready-made diff has no totals to record; give the profiles", NULL);
        }
    }
    return true;
}

static bool check_operands(cgd_cli *cli)
{
    if (cli->operand_count == 2 && cgd_is_standard_file(cli->operands[0]) &&
        cgd_is_standard_file(cli->operands[1])) {
        return cgd_complain_of_usage(
            cli, "both operands are '%'; for both sides in one stream, give one", "-");
    }
    if (CGD_WITH_CI && cli->includes.count + cli->excludes.count > 0) {
        return cgd_complain_of_usage(
            cli, "--include and --exclude choose a suite's scenarios; give folders", NULL);
    }
    return true;
}

static bool read_sides(cgd_cli *cli, cgd *d, const char *last)
{
    const bool has_base = cli->operand_count == 2;

    return (!has_base || cgd_feed(cli, d, CGD_BASE, cli->operands[0], false) == CGD_FED) &&
           cgd_feed(cli, d, has_base || cli->snapshot != NULL ? CGD_CAND : CGD_BOTH, last, false) ==
               CGD_FED &&
           (cgd_finish(d) == CGD_OK ||
            cgd_complain_of_input(cli, has_base ? NULL : cgd_input_name(last), d));
}

static void name_scenario(const char *path, char *name)
{
    cgd_span file = cgd_span_of(cgd_is_standard_file(path) ? "stdin" : path);

    file = cgd_after(file, cgd_past_last(file, '/'));
    cgd_name_run(file.length < SCENARIO_SIZE ? file : cgd_before(file, SCENARIO_SIZE - 1), name);
}

void cgd_run_pair(cgd_cli *cli)
{
    const cgd_problem too_big = {
        NULL, 0, "not every row fits in memory; build with a larger CGD_MEMORY", NULL};
    const char *const last = cli->operand_count == 0 ? "-" : cli->operands[cli->operand_count - 1];
    char scenario[SCENARIO_SIZE];

    if (CGD_WITH_CI) {
        name_scenario(last, scenario);
        cli->options.scenario = scenario;
    }
    cgd *const d = check_operands(cli) ? cgd_start(cli, &cli->options) : NULL;

    if (d != NULL && read_sides(cli, d, last) && check_formats(cli, d) &&
        (!cli->is_cg_diff || cgd_result(d)->whole ||
         cgd_complain(cli, CGD_EXIT_BEYOND, &too_big)) &&
        (!CGD_WITH_CI || cli->snapshot == NULL || cgd_save_snapshot(cli, d, last, cli->snapshot)) &&
        cgd_open_outputs(cli)) {
        for (size_t at = 0; at < cli->output_count; at++) {
            (void)cgd_write(d, &cli->outputs[at].style, &cli->outputs[at].sink);
        }
        cgd_close_outputs(cli, true);
        cgd_raise_status(cli,
                         cgd_result(d)->outcome == CGD_EXCEEDED ? CGD_EXIT_EXCEEDED : CGD_EXIT_OK);
    }
    cli->options.scenario = NULL;
}
