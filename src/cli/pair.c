#include "cli/pair.h"

#include "base/arith.h"
#include "base/glob.h"
#include "base/span.h"
#include "cli/console.h"
#include "cli/feed.h"
#include "cli/output.h"
#include "cli/run_name.h"
#include "cli/snapshot.h"
#include "report/lists.h"

static bool check_formats(cgd_cli *cli, const cgd *d)
{
    const cgd_problem left_out = {NULL, 0, "this build leaves out that format; use a full one",
                                  NULL};

    for (size_t at = 0; at < cli->output_count; at++) {
        const cgd_format format = cli->outputs[at].style.format;

        if (!cgd_has_format(format)) {
            return cgd_complain(cli, CGD_EXIT_BEYOND, &left_out);
        }
        if (CGD_WITH_CAUSES && format == CGD_FORMAT_FLAME && !cgd_can_write(d, format)) {
            return cgd_complain_of_usage(cli,
                                         "a flame graph needs two profiles by function; drop --by, "
                                         "--inclusive and --callers",
                                         NULL);
        }
        if (CGD_WITH_CI && cgd_is_totals_format(format) && cgd_result(d)->is_diff) {
            return cgd_complain_of_usage(
                cli, "a ready-made diff has no totals to record; give the profiles", NULL);
        }
    }
    return true;
}

bool cgd_check_pair_options(cgd_cli *cli)
{
    return !CGD_WITH_CI || cli->includes.count + cli->excludes.count == 0 ||
           cgd_complain_of_usage(
               cli, "--include and --exclude choose a suite's scenarios; give folders", NULL);
}

static bool check_operands(cgd_cli *cli)
{
    if (cli->operand_count == 2 && cgd_is_standard_file(cli->operands[0]) &&
        cgd_is_standard_file(cli->operands[1])) {
        return cgd_complain_of_usage(
            cli, "both operands are '%'; for both sides in one stream, give one", "-");
    }
    return cgd_check_pair_options(cli);
}

static bool read_sides(cgd_cli *cli, cgd *d, const char *last)
{
    const bool has_base = cli->operand_count == 2;

    return (!has_base || cgd_feed(cli, d, CGD_BASE, cli->operands[0], false) == CGD_FED) &&
           cgd_feed(cli, d,
                    has_base || (CGD_WITH_CI && cli->snapshot != NULL) ? CGD_CAND : CGD_BOTH, last,
                    false) == CGD_FED &&
           (cgd_finish(d) == CGD_OK ||
            cgd_complain_of_input(cli, has_base ? NULL : cgd_input_name(last), cgd_failure(d)));
}

/* The head is read only where it could hold the number in the name, and can be read again. */
static void name_scenario(const cgd_cli *cli, const char *path, char *name)
{
    cgd_span file = cgd_span_of(cgd_is_standard_file(path) ? "stdin" : path);
    cgd_head head = {0, false, false};
    cgd_port_info info;

    file = cgd_after(file, cgd_past_last(file, '/'));
    if ((cgd_glob_matches(cgd_span_of("*.[0-9]*.out"), file) || cgd_ends(file, ".gz")) &&
        cgd_port_inspect(path, &info) == CGD_PORT_OK && info.kind == CGD_PORT_FILE &&
        cgd_peek_inside(path, cli->block, &head) && cgd_ends(file, ".gz")) {
        file.length -= sizeof ".gz" - 1;
    }
    cgd_name_run(cgd_before(file, cgd_smaller(file.length, CGD_SCENARIO_SIZE - 1)), &head, name);
}

static const char *last_operand(const cgd_cli *cli)
{
    return cli->operand_count == 0 ? "-" : cli->operands[cli->operand_count - 1];
}

cgd *cgd_compare_pair(cgd_cli *cli, char *name)
{
    if (CGD_WITH_CI) {
        name_scenario(cli, last_operand(cli), name);
        cli->options.scenario = name;
    }
    cli->options.alone = cli->operand_count < 2 && cli->snapshot == NULL;
    cgd *const d = cgd_start(cli, &cli->options);

    return d != NULL && read_sides(cli, d, last_operand(cli)) ? d : NULL;
}

void cgd_run_pair(cgd_cli *cli)
{
    const cgd_problem too_big = {
        NULL, 0, "not every row fits in memory; build with a larger CGD_MEMORY", NULL};
    const char *const last = last_operand(cli);
    char scenario[CGD_SCENARIO_SIZE];
    cgd *const d = check_operands(cli) ? cgd_compare_pair(cli, scenario) : NULL;

    if (d != NULL && check_formats(cli, d) &&
        (!CGD_WITH_CI || !cli->is_cg_diff || cgd_result(d)->whole ||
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
