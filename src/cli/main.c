/* Decides what a run is to do. */
#include "base/limit.h"
#include "base/print.h"
#include "base/span.h"
#include "cli/aids.h"
#include "cli/compare.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/history.h"
#include "cli/output.h"
#include "cli/pair.h"
#include "cli/places.h"
#include "cli/snapshot.h"
#include "cli/suite.h"

/* Address space for what is kept beside a comparison: a listing, reports, history and aids. */
#define ROOM_BESIDE ((size_t)64 << 20)

static void tell(cgd_cli *cli)
{
    cgd_output output = {0};

    (void)cgd_output_open(cli, &output);
    if (cli->wants_help) {
        cgd_put_help(&output.sink, cli);
    } else if (cli->wants_version) {
        cgd_print(&output.sink, "cgdelta " CGD_VERSION " (port %s, memory cap %u bytes)\n",
                  cgd_port_name(), cli->cap);
    } else { /* there is nothing to read */
        output.file = CGD_PORT_STDERR;
        cgd_put_usage(&output.sink, cli);
        cgd_put(&output.sink, "See --help for the options.\n");
        cgd_raise_status(cli, CGD_EXIT_BAD);
    }
    (void)cgd_output_close(cli, &output, true);
}

static bool has_folder(const cgd_cli *cli)
{
    return cli->operands.count > 0 &&
           cgd_inspect(cli->operands.items[0]).is.kind == CGD_PORT_FOLDER;
}

static cgd_shape shape_of(const cgd_cli *cli)
{
    if (!CGD_WITH_CI) {
        return CGD_PAIR;
    }
    return cli->is_series                                                      ? CGD_SERIES
           : cli->pairs != NULL || cli->base_suffix != NULL || has_folder(cli) ? CGD_SUITE
                                                                               : CGD_PAIR;
}

/* What is wrong with this mix of operands and flags, or NULL. */
static const char *find_misuse(const cgd_cli *cli, cgd_shape shape)
{
    const size_t count = cli->operands.count;
    const bool is_snapshot = cli->snapshot != NULL;

    if ((cli->pairs != NULL) + (cli->base_suffix != NULL) + is_snapshot + cli->is_series > 1) {
        return "--pairs, --base-suffix, --snapshot and --series do not mix; give one";
    }
    if (cli->pairs != NULL ? count != 0 : (cli->base_suffix != NULL || is_snapshot) && count != 1) {
        return "--base-suffix and --snapshot take one operand, and --pairs none; see --help";
    }
    if (cli->is_series && count < 2) {
        return "--series needs two operands or more; give them in order";
    }
    if (cli->cand_suffix != NULL &&
        (cli->base_suffix != NULL ? cgd_is(cgd_span_of(cli->base_suffix), cli->cand_suffix)
                                  : !is_snapshot || shape != CGD_SUITE)) {
        return "--cand-suffix needs a --base-suffix that differs, or --snapshot and a folder";
    }
    if (cli->diff_path != NULL && (cli->is_series || is_snapshot)) {
        return "--diff explains one change, and no series or snapshot; drop it";
    }
    if (cli->includes.count + cli->excludes.count > 0 && shape != CGD_SUITE && !has_folder(cli)) {
        return "--include and --exclude choose a suite's benchmarks; give folders";
    }
    if (shape == CGD_SUITE && is_snapshot && cgd_is_standard_file(cli->snapshot)) {
        return "a suite's snapshot is a folder; name one";
    }
    if (shape == CGD_SUITE && !is_snapshot && !cgd_has_bases(cli) &&
        cgd_has_limits_on_change(&cli->options)) {
        return "a limit needs a base; give its folder first, or use --budget";
    }
    return NULL;
}

static bool prepare_for_ci(cgd_cli *cli, cgd_shape shape)
{
    const char *const misuse = find_misuse(cli, shape);

    if (misuse != NULL) {
        return cgd_refuse(cli, "%s", misuse);
    }
    for (size_t at = 0; at < cli->output_count; at++) {
        if (!cgd_format_takes(cli->targets[at].style.format, shape)) {
            return cgd_refuse(cli,
                              shape == CGD_SERIES
                                  ? "a series has no such format; use text, markdown, svg or json"
                                  : "that format holds one pair; give two files");
        }
    }
    if (cli->snapshot != NULL &&
        (!cgd_prepare_snapshot(cli) || !cgd_check_outputs_apart(cli, cli->operands.items[0]))) {
        return false;
    }
    /* Reports are written side by side, so two on standard output would be mixed up. A fault in the
     * options is told once, and not for every benchmark. */
    return (shape == CGD_PAIR ||
            (cgd_check_unshared(cli, NULL, 1) && cgd_start(cli, &cli->options) != NULL)) &&
           cgd_load_history(cli);
}

/* Only the block in use is reserved. */
static void take_block(cgd_cli *cli, const cgd_port_memory *memory, cgd_shape shape)
{
    const bool keeps_more = shape != CGD_PAIR || cli->history_path != NULL ||
                            cli->diff_path != NULL || cli->symbol_paths.count > 0;
    size_t size = memory->block_size;
    void *block = memory->block;

    if (cli->extras->reserve != NULL) {
        size = cgd_align(cli->memory) + (keeps_more ? ROOM_BESIDE : 0);
        block = cli->extras->reserve(&size);
    }
    cli->block = block != NULL ? cgd_arena_over(block, size) : cgd_arena_over(memory->buffer, 0);
}

static void run(cgd_cli *cli, const cgd_port_memory *memory)
{
    const cgd_shape shape = shape_of(cli);

    take_block(cli, memory, shape);
    if (cli->wants_version) { /* which lets a script check its options */
        if (cgd_start(cli, &cli->options) != NULL) {
            tell(cli);
        }
    } else if (cli->operands.count == 0 && cli->pairs == NULL &&
               cgd_port_columns(CGD_PORT_STDIN) > 0) {
        tell(cli);
    } else if (cli->operands.count > 2 && shape != CGD_SERIES) {
        (void)cgd_refuse(cli, "'%t' is a third operand; give a base and a candidate%s",
                         cli->operands.items[2], CGD_WITH_CI ? ", or use --series" : "");
    } else if ((!CGD_WITH_CI || prepare_for_ci(cli, shape)) && cgd_load_aids(cli)) {
        if (!CGD_WITH_CI || shape == CGD_PAIR) {
            cgd_run_pair(cli);
        } else if (shape == CGD_SUITE) {
            cgd_run_suite(cli);
        } else {
            cgd_run_series(cli);
        }
        if (CGD_WITH_CI) {
            cgd_review_history(cli);
        }
    }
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
    if (cgd_read_flags(&cli, argc > 0 ? (size_t)argc - 1 : 0, argv + 1)) {
        run(&cli, memory);
    } else if (cli.status == CGD_EXIT_OK) {
        tell(&cli);
    }
    cgd_wipe_progress(&cli);
    return (int)cli.status;
}

int cgd_main(int argc, char *const *argv, const cgd_port_memory *memory)
{
    const cgd_port_extras none = {0};

    return cgd_main_with(argc, argv, memory, &none);
}
