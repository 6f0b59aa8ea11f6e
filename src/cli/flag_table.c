#include "cli/flag_table.h"

#include "base/print.h"
#include "base/span.h"

#define USAGE_WIDTH 20U

/* A build that lacks a flag keeps its name, to say so, and drops its help. */
#define FLAG(is_built_in, kind, field, usage, help)                                                \
    {                                                                                              \
        (is_built_in) ? usage "\t" help : (usage), offsetof(cgd_cli, field),                       \
            (is_built_in) ? CGD_FLAG_##kind : CGD_FLAG_LEFT_OUT                                    \
    }
#define HEADING(is_built_in, text)                                                                 \
    {                                                                                              \
        (is_built_in) ? "\n" text "\n" : "", 0, CGD_FLAG_HEADING                                   \
    }

static const cgd_flag flags[] = {
    HEADING(true, "To start with:"),
    FLAG(CGD_WITH_LIMITS, LIST, options.limits[CGD_SCOPE_TOTAL], "--limit L",
         "fail if a total grows by more than L, such as 2%"),
    FLAG(CGD_WITH_CAUSES, STRING, diff_path, "--diff FILE",
         "say what each edit of this patch cost"),
    FLAG(CGD_WITH_CAUSES, LIST, focus, "--focus REGEX",
         "judge only the matching functions, with their callees"),
    FLAG(CGD_WITH_CAUSES, LIST, ignore, "--ignore REGEX", "judge all cost but theirs"),
    FLAG(true, STRING, format, "--format F", CGD_FORMAT_NAMES),

    HEADING(CGD_WITH_LIMITS,
            "Gates. L is [GLOB:][EVENT=]X, and X is 2%, 5000, 2%,5000 (both) or noise:"),
    FLAG(CGD_WITH_LIMITS, LIST, options.limits[CGD_SCOPE_BUDGET], "--budget L",
         "fail if a total is over a count; needs no base"),
    FLAG(CGD_WITH_LIMITS, LIST, options.limits[CGD_SCOPE_FUNCTION], "--limit-function L",
         "fail if a row grows by more than L"),
    FLAG((CGD_WITH_LIMITS && CGD_WITH_CAUSES), LIST, options.limits[CGD_SCOPE_CAUSE],
         "--limit-cause L", "the same for a cause"),
    FLAG(CGD_WITH_LIMITS, LIST, options.limits[CGD_SCOPE_DROP], "--limit-drop L",
         "fail if a total falls by more than L"),
    FLAG(CGD_WITH_LIMITS, SWITCH, options.allow_missing, "--allow-missing",
         "pass when nothing was measured"),
    FLAG(CGD_WITH_CI, SWITCH, require_base, "--require-base", "fail when a benchmark has no base"),
    FLAG(CGD_WITH_CI, PERCENT, noise, "--noise P",
         "the least significant change, in percent; default: 0.2"),
    FLAG(CGD_WITH_CI, STRING, history_path, "--history FILE",
         "earlier totals, which give each benchmark its own noise"),

    HEADING(true, "What is shown:"),
    FLAG(true, CHOICE, by, "--by KEY", "function, file-function, file, object or line"),
    FLAG(true, STRING, options.show, "--show A,B", "events, or all; default: the base's first"),
    FLAG(true, STRING, options.sort, "--sort A", "the event to sort by"),
    FLAG(true, COUNT, top, "--top N", "rows to show, 0 for all"),
    FLAG(true, PERCENT, options.threshold, "--threshold P",
         "hide rows under P percent of all change"),
    FLAG(true, SWITCH, options.all, "--all", "unchanged rows too"),
    FLAG(CGD_WITH_CAUSES, LIST, options.match, "--match REGEX", "only rows whose name matches"),
    FLAG(CGD_WITH_CAUSES, LIST, options.callers, "--callers REGEX",
         "who calls the matching functions, and at what cost"),
    FLAG(CGD_WITH_CAUSES, SWITCH, options.inclusive, "--inclusive", "cost with callees"),
    FLAG(CGD_WITH_CAUSES, LIST, options.defines, "--define NAME=SUM",
         "a derived event, as in Cost=Ir+10*Bcm"),
    FLAG(CGD_WITH_NAMES, CHOICE, names, "--names HOW", "short or full"),
    FLAG(true, CHOICE, color, "--color WHEN", "auto, always or never"),
    FLAG(CGD_WITH_CAUSES, STRING, root, "--root DIR",
         "show source paths from here; default: the current folder"),
    FLAG(CGD_WITH_CI, LIST, notes, "--note TEXT", "a line of your own beside the verdict"),
    FLAG(CGD_WITH_CI, LIST, writes, "--write F:PATH", "also write format F to a file"),

    HEADING(true, "How profiles are read:"),
    FLAG(CGD_WITH_CAPTURES, LIST, symbol_paths, "--symbols FILE",
         "nm -nSl of a firmware: once, or once for each side"),
    FLAG(CGD_WITH_CAPTURES, SWITCH, options.sampled, "--sampled",
         "costs are samples: show only changes that pass their noise"),
    FLAG(true, SWITCH, no_causes, "--no-causes", "do not follow calls"),
    FLAG(true, SWITCH, options.no_renames, "--no-renames",
         "do not pair vanished functions with new ones"),
    FLAG(true, SWITCH, options.no_normalize, "--no-normalize", "keep build noise in names"),
    FLAG(CGD_WITH_CAUSES, LIST, options.mod_funcname, "--mod-funcname E",
         "rewrite function names with s/regex/text/flags"),
    FLAG(CGD_WITH_CAUSES, LIST, options.mod_filename, "--mod-filename E", "the same for paths"),
    FLAG(true, MEMORY, memory, "--memory SIZE", "use no more, such as 12K or 64M"),
    FLAG(true, SWITCH, options.exact, "--exact", "status 3 instead of bounds"),

    HEADING(CGD_WITH_CI, "Suites. --focus and --ignore also take @GLOB:REGEX:"),
    FLAG(CGD_WITH_CI, LIST, includes, "--include GLOB", "compare only these benchmarks"),
    FLAG(CGD_WITH_CI, LIST, excludes, "--exclude GLOB", "leave these out"),
    FLAG(CGD_WITH_CI, STRING, base_suffix, "--base-suffix S",
         "in one folder, X is a candidate, and X with S its base"),
    FLAG(CGD_WITH_CI, STRING, cand_suffix, "--cand-suffix S",
         "with that, X with S is the candidate"),
    FLAG(CGD_WITH_CI, STRING, pairs, "--pairs LIST",
         "a suite from lines of name, base and candidate, between tabs"),
    FLAG(CGD_WITH_CI, SWITCH, is_series, "--series", "compare each operand with the one before"),
    FLAG(CGD_WITH_CI, STRING, snapshot, "--snapshot OUT",
         "save one side, a file or a folder, as a small baseline"),

    HEADING(true, "About:"),
    FLAG(true, SWITCH, wants_help, "--help", "this text; also -h"),
    FLAG(true, SWITCH, wants_version, "--version", "the version and the memory cap; also -v"),
    {NULL, 0, CGD_FLAG_END}};

const cgd_flag *cgd_flag_table(void)
{
    return flags;
}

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
    for (const cgd_flag *flag = flags; flag->kind != CGD_FLAG_END; flag++) {
        if (flag->kind == CGD_FLAG_HEADING) {
            cgd_put(sink, flag->text);
        } else if (flag->kind != CGD_FLAG_LEFT_OUT) {
            put_flag(sink, flag);
        }
    }
    cgd_put(sink, "\nExit status: 0 passed, 1 a limit failed, 2 bad usage or input, 3 undecided or "
                  "too large.\n");
}
