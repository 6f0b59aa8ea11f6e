#include "cli/aids.h"

#include "base/arith.h"
#include "cli/console.h"
#include "cli/files.h"

/* Some 180,000 hunks. */
#define MOST_FOR_DIFF ((size_t)4 << 20)

static bool push_diff(void *context, cgd_span chunk)
{
    return cgd_diff_push(context, chunk.text, chunk.length) == CGD_OK;
}

static bool load_diff(cgd_cli *cli)
{
    const char *const path = cli->diff_path;
    /* A comparison needs room for each hunk too, so a small block must get whole files sooner. */
    const size_t share = cgd_larger(cli->memory / 32, (size_t)2 * CGD_MIN_DIFF_BLOCK);
    const size_t size =
        cgd_smaller(cgd_smaller(share, cgd_arena_left(&cli->block) / 4), MOST_FOR_DIFF);
    cgd_diff *const diff = cgd_diff_init(cgd_arena_take(&cli->block, size), size);

    if (diff == NULL) {
        return cgd_complain_of_room(cli, "the diff");
    }
    if (!cgd_read_file(cli, path, push_diff, diff)) {
        return false;
    }
    if (cgd_diff_end(diff) != CGD_OK) {
        return cgd_complain_of_input(cli, cgd_input_name(path), cgd_diff_failure(diff));
    }
    if (cli->options.by == CGD_BY_FUNCTION) {
        cli->options.diff = diff;
    } else {
        (void)cgd_complain(cli, CGD_EXIT_OK, "no edits are shown with --by");
    }
    return true;
}

static bool push_symbols(void *context, cgd_span chunk)
{
    return cgd_symbols_push(context, chunk.text, chunk.length) == CGD_OK;
}

static bool load_symbols(cgd_cli *cli, const char *path, const cgd_symbols **table)
{
    cgd_symbols *const symbols = cgd_symbols_init(cli->block.next, cgd_arena_left(&cli->block));
    size_t used = 0;

    if (symbols == NULL) {
        return cgd_complain_of_room(cli, "the list of symbols");
    }
    if (!cgd_read_file(cli, path, push_symbols, symbols)) {
        return false;
    }
    if (cgd_symbols_end(symbols, &used) != CGD_OK) {
        return cgd_complain_of_input(cli, cgd_input_name(path), cgd_symbols_failure(symbols));
    }
    (void)cgd_arena_take(&cli->block, used);
    *table = symbols;
    return true;
}

static bool load_all_symbols(cgd_cli *cli)
{
    const cgd_list *const paths = &cli->symbol_paths;

    if (paths->count > 1 && paths->count != (cli->is_series ? cli->operands.count : 2)) {
        return cgd_refuse(cli, "give --symbols once, or once for each side");
    }
    cli->symbols = cgd_arena_take(&cli->block, paths->count * sizeof(const cgd_symbols *));
    if (cli->symbols == NULL) {
        return cgd_complain_of_room(cli, "the list of symbols");
    }
    for (size_t at = 0; at < paths->count; at++) {
        if (!load_symbols(cli, paths->items[at], &cli->symbols[at])) {
            return false;
        }
    }
    cgd_choose_symbols(cli, 0);
    return true;
}

void cgd_choose_symbols(cgd_cli *cli, size_t base)
{
    const size_t count = cli->symbol_paths.count;

    for (size_t side = CGD_BASE; side <= CGD_CAND && count > 0; side++) {
        cli->options.symbols[side] = cli->symbols[count > 1 ? base + side : 0];
    }
}

bool cgd_load_aids(cgd_cli *cli)
{
    return (!CGD_WITH_CAUSES || cli->diff_path == NULL || load_diff(cli)) &&
           (!CGD_WITH_CAPTURES || cli->symbol_paths.count == 0 || load_all_symbols(cli));
}
