#include "cli/pair.h"

#include "base/arith.h"
#include "base/glob.h"
#include "cli/compare.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/output.h"
#include "cli/places.h"
#include "cli/run_name.h"
#include "cli/snapshot.h"

static bool check_result(cgd_cli *cli, const cgd *d)
{
    for (size_t at = 0; at < cli->output_count; at++) {
        const cgd_format format = cli->targets[at].style.format;

        if (!cgd_can_write(d, format)) {
            return cgd_refuse(cli, format == CGD_FORMAT_FLAME
                                       ? "a flame graph needs profiles by function; drop --by, "
                                         "--inclusive and --callers"
                                       : "a ready-made diff has no totals to record; give the "
                                         "profiles");
        }
    }
    return !cli->is_cg_diff || cgd_result(d)->whole || cgd_complain_of_room(cli, "the diff");
}

/* The head is read only where it could change the name, and can be read again. */
static void name_benchmark(cgd_cli *cli, const char *path, char *name)
{
    cgd_span file = cgd_span_of(cgd_is_standard_file(path) ? "stdin" : path);
    cgd_head head = {0};

    file = cgd_after(file, cgd_past_last(file, '/'));
    if ((cgd_glob_matches(cgd_span_of("*.[0-9]*.out"), file) || cgd_ends(file, CGD_GZ)) &&
        cgd_inspect(path).is.kind == CGD_PORT_FILE) {
        cgd_peek(cli, path, &head);
    }
    if (head.is_packed && cgd_ends(file, CGD_GZ)) {
        file.length -= sizeof CGD_GZ - 1;
    }
    cgd_name_run(cgd_before(file, cgd_smaller(file.length, CGD_NAME_SIZE - 1)), &head, name);
}

cgd *cgd_compare_pair(cgd_cli *cli, char *name)
{
    const bool has_base = cli->operands.count == 2;
    const char *const last = cli->operands.count == 0 ? "-" : cli->operands.items[has_base];

    if (CGD_WITH_CI) {
        name_benchmark(cli, last, name);
        cli->options.scenario = name;
    }
    cli->options.alone = !has_base && !cli->options.snapshot && !cli->is_cg_diff;
    cgd *const d = cgd_start(cli, &cli->options);
    const bool is_sound =
        d != NULL && (!has_base || cgd_feed_file(cli, d, CGD_BASE, cli->operands.items[0])) &&
        cgd_feed_file(cli, d, has_base || cli->options.snapshot ? CGD_CAND : CGD_BOTH, last) &&
        cgd_conclude(cli, d, has_base ? NULL : cgd_input_name(last));

    return is_sound ? d : NULL;
}

void cgd_run_pair(cgd_cli *cli)
{
    char name[CGD_NAME_SIZE];
    cgd *const d = cgd_compare_pair(cli, name);

    if (d != NULL && (!CGD_WITH_CI || check_result(cli, d)) &&
        (!CGD_WITH_CI || cli->snapshot == NULL || cgd_save_snapshot(cli, d)) &&
        cgd_open_outputs(cli)) {
        for (size_t at = 0; at < cli->output_count; at++) {
            (void)cgd_write(d, &cli->targets[at].style, cli->targets[at].sink);
        }
        cgd_close_outputs(cli, true);
        if (CGD_WITH_LIMITS) {
            cgd_judge_run(cli, d);
        }
    }
    cli->options.scenario = NULL;
}
