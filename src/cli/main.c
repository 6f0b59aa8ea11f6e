/* Decides what a run is to do. */
#include "base/put.h"
#include "base/span.h"
#include "cli/aids.h"
#include "cli/console.h"
#include "cli/feed.h"
#include "cli/flags.h"
#include "cli/help.h"
#include "cli/history.h"
#include "cli/output.h"
#include "cli/pair.h"
#include "cli/places.h"
#include "cli/scenarios.h"
#include "cli/series.h"
#include "cli/snapshot.h"

#define BESIDE_COMPARISON ((size_t)64 << 20)

static void tell(cgd_cli *cli)
{
    cgd_output output = {0};

    (void)cgd_output_open(cli, &output);
    if (cli->wants_help) {
        cgd_put_help(&output.sink, cli);
    } else if (cli->wants_version) {
        cgd_put_version(&output.sink, cli);
    } else { /* there is nothing to read */
        output.file = CGD_PORT_STDERR;
        cgd_put_usage(&output.sink, cli);
        cgd_put(&output.sink, "See --help for the options.\n");
        cgd_raise_status(cli, CGD_EXIT_BAD);
    }
    (void)cgd_output_close(cli, &output, true);
}

/* Gives whether the run is a plain pair, and still to be done. */
static bool run_for_ci(cgd_cli *cli)
{
    const size_t count = cli->operand_count;
    const bool has_folder = count > 0 && !cli->is_series && cgd_is_folder(cli->operands[0]);

    if ((cli->pairs != NULL) + (cli->base_suffix != NULL) + (cli->snapshot != NULL) +
            cli->is_series >
        1) {
        return cgd_complain_of_usage(
            cli, "--pairs, --base-suffix, --snapshot and --series do not mix; give one", NULL);
    }
    if (cli->cand_suffix != NULL &&
        (cli->base_suffix != NULL ? cgd_is(cgd_span_of(cli->base_suffix), cli->cand_suffix)
                                  : cli->snapshot == NULL || !has_folder)) {
        return cgd_complain_of_usage(
            cli, "--cand-suffix needs a --base-suffix that differs, or --snapshot and a folder",
            NULL);
    }
    if (cli->pairs != NULL ? count != 0
                           : (cli->base_suffix != NULL || cli->snapshot != NULL) && count != 1) {
        return cgd_complain_of_usage(
            cli, "--base-suffix and --snapshot take one operand, and --pairs none; see --help",
            NULL);
    }
    if (!cgd_check_outputs_apart(cli, cli->history_path) ||
        !cgd_check_outputs_apart(cli, cli->pairs) ||
        !cgd_check_outputs_apart(cli, count == 0 && cli->pairs == NULL ? "-" : cli->operands[0]) ||
        !cgd_check_outputs_apart(cli, cli->operands[1]) || !cgd_load_history(cli) ||
        (cli->snapshot != NULL && !cgd_prepare_snapshot(cli))) {
        return false;
    }
    if (CGD_WITH_CI && cli->is_series) {
        cgd_run_series(cli);
        return false;
    }
    if (cli->pairs != NULL || cli->base_suffix != NULL ||
        (has_folder && (count == 2 || cli->snapshot != NULL))) {
        cgd_run_suite(cli);
        return false;
    }
    return true;
}

/* Only the block in use is reserved: the comparison's, and more if anything is kept beside it. */
static void reserve_block(cgd_cli *cli, const cgd_port_memory *memory)
{
    const bool keeps_more = cli->operand_list.count != 2 || cli->is_series ||
                            cli->history_path != NULL || cli->diff_path != NULL ||
                            cli->symbol_paths.count > 0 ||
                            (CGD_WITH_CI && cgd_is_folder(cli->operands[0]));
    size_t size = memory->block_size;
    void *block = memory->block;

    if (cli->extras->reserve != NULL) {
        size = cli->memory + (keeps_more ? BESIDE_COMPARISON : CGD_ALIGNMENT);
        block = cli->extras->reserve(&size);
    }
    if (block != NULL) {
        cli->block = cgd_arena_over(block, size);
    }
}

int cgd_main(int argc, char *const *argv, const cgd_port_memory *memory)
{
    const cgd_port_extras none = {NULL, NULL, NULL};

    return cgd_main_with(argc, argv, memory, &none);
}

int cgd_main_with(int argc, char *const *argv, const cgd_port_memory *memory,
                  const cgd_port_extras *extras)
{
    const cgd_span program = cgd_span_of(argc > 0 ? argv[0] : "");
    cgd_cli cli = {0};

    cli.extras = extras;
    cli.cap = memory->block_size;
    cli.buffer = cgd_arena_over(memory->buffer, memory->buffer_size);
    cli.is_cg_diff =
        CGD_WITH_CI && cgd_is(cgd_after(program, cgd_past_last(program, '/')), "cg_diff");

    const bool is_run = cgd_read_flags(&cli, argc > 0 ? (size_t)argc - 1 : 0, argv + 1);
    const bool has_no_input = cli.operand_count == 0 && (!CGD_WITH_CI || cli.pairs == NULL) &&
                              cgd_port_columns(CGD_PORT_STDIN) > 0;

    if (is_run && !has_no_input) {
        reserve_block(&cli, memory);
        if (cgd_load_aids(&cli) && (!CGD_WITH_CI || run_for_ci(&cli))) {
            cgd_run_pair(&cli);
        }
        if (CGD_WITH_CI) {
            cgd_review_history(&cli);
        }
    } else if (cli.status == CGD_EXIT_OK) {
        tell(&cli);
    }
    cgd_wipe_progress(&cli);
    return (int)cli.status;
}
