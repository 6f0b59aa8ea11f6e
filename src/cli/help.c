#include "cli/help.h"

#include "base/print.h"
#include "base/span.h"
#include "cli/flag_table.h"

#define USAGE_WIDTH 20U

void cgd_put_usage(const cgd_sink *sink, const cgd_cli *cli)
{
    if (CGD_WITH_CI && cli->is_cg_diff) {
        cgd_put(sink,
                "usage: cg_diff [--mod-filename=E] [--mod-funcname=E] BASE CAND\n"
                "This is cgdelta, writing a diff for cg_annotate. E is s/regex/text/flags.\n");
        return;
    }
    cgd_put(
        sink,
        "usage: cgdelta [OPTION]... BASE CAND   two profiles, or two folders of them\n"
        "       cgdelta [OPTION]... [FILE]      one alone, both in one, or a ready-made diff\n");
}

static void put_flag(const cgd_sink *sink, const cgd_flag *flag)
{
    cgd_span help = cgd_span_of(flag->text);
    const cgd_span usage = cgd_eat_field(&help, '\t');

    cgd_print(sink, "  %S", usage);
    cgd_put_repeated(sink, ' ', USAGE_WIDTH - usage.length);
    cgd_print(sink, "%S\n", help);
}

void cgd_put_help(const cgd_sink *sink, const cgd_cli *cli)
{
    cgd_put_usage(sink, cli);
    if (CGD_WITH_CI && cli->is_cg_diff) {
        return;
    }
    cgd_put(sink,
            "\nSays whose code made a build cost more or less, from callgrind or cachegrind.\n");
    if (CGD_WITH_CAPTURES) {
        cgd_put(sink, "Also reads QEMU's log, perf script, folded stacks and gzip.\n");
    }
    for (const cgd_flag *flag = cgd_flag_table(); flag->kind != CGD_FLAG_END; flag++) {
        if (flag->kind == CGD_FLAG_HEADING) {
            cgd_put(sink, flag->text);
        } else if (flag->kind != CGD_FLAG_LEFT_OUT) {
            put_flag(sink, flag);
        }
    }
    cgd_put(sink, "\nExit status: 0 passed, 1 a limit failed, 2 bad usage or input, 3 undecided or "
                  "too large.\n");
}

void cgd_put_version(const cgd_sink *sink, const cgd_cli *cli)
{
    cgd_print(sink, "cgdelta " CGD_VERSION " (port %s, memory cap %u bytes)\n", cgd_port_name(),
              cli->cap);
}
