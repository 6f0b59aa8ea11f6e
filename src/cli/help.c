#include "cli/help.h"

#include "base/put.h"

static const char usage[] =
    "usage: cgdelta [OPTION]... BASE CAND      two profiles or reports; either may be -\n"
    "       cgdelta [OPTION]... [FILE]         both sides in one stream, or a ready-made diff\n";

static const char usage_for_ci[] = "       cgdelta [OPTION]... BASE_DIR CAND_DIR\n"
                                   "       cgdelta [OPTION]... --base-suffix SUFFIX DIR\n"
                                   "       cgdelta [OPTION]... --pairs LIST\n"
                                   "       cgdelta [OPTION]... --snapshot OUT IN\n";

static const char usage_for_series[] = "       cgdelta [OPTION]... --series A B C...\n";

static const char purpose[] =
    "\nSays which functions made a build cost more or less, from callgrind or cachegrind.\n";

static const char other_inputs[] =
    "Also reads QEMU's execution log, perf script, folded stacks, and any of them in gzip.\n";

static const char most_used[] =
    "\nMost used:\n"
    "  --limit L           fail if a total grows by more than L, such as 2%\n"
    "  --format F          text, json, markdown, csv, svg, flame, cachegrind, bencher, "
    "gha-benchmark, history\n";

static const char most_used_in_small[] = "\nMost used:\n"
                                         "  --format F          text or json\n";

static const char basics[] =
    "  --by KEY            function (default), file-function, file, object or line\n"
    "  --top N             rows to show, 0 for all; default: 20 for people, else all\n"
    "\nWhat is shown:\n"
    "  --show A,B          events to show, or all; default: the base's first\n"
    "  --sort A            the event to sort by\n"
    "  --threshold P       hide rows under P percent of all change\n"
    "  --all               unchanged rows too\n"
    "  --no-normalize      keep build noise in names\n"
    "  --no-renames        do not pair vanished functions with new ones\n"
    "  --memory SIZE       use less memory, such as 12K or 1M\n"
    "  --exact             status 3 instead of bounds\n"
    "  --color WHEN        auto, always or never\n"
    "  --help, --version\n";

static const char for_samples[] =
    "  --sampled           costs are samples: show only changes that pass their noise\n";

static const char queries[] =
    "\nWhy it changed:\n"
    "  --match REGEX       only rows whose name matches\n"
    "  --callers REGEX     who calls the matching functions, and at what cost\n"
    "  --inclusive         cost with callees\n"
    "  --define NAME=SUM   a derived event, as in Cost=Ir+10*Bcm; built in: CEst, Calls,\n"
    "                      EstimatedCycles\n"
    "  --mod-funcname E    rewrite function names with s/regex/text/flags\n"
    "  --mod-filename E    the same for paths\n";

static const char causes[] =
    "  --no-causes         do not follow calls to the functions that caused a change\n"
    "  --focus REGEX       judge only the cost of the matching functions, with callees\n"
    "  --ignore REGEX      judge all cost but that\n"
    "  --limit-cause L     like --limit-function, for each cause\n"
    "  --names HOW         short or full\n";

static const char for_ci[] =
    "\nIn CI:\n"
    "  A limit L is [GLOB:][EVENT=]X, and X is 2%, 5000, 2%,5000 (more than both) or noise.\n"
    "  --limit-function L  fail if a row grows by more than L\n"
    "  --limit-drop L      fail if a total falls by more than L\n"
    "  --allow-missing     pass when a scenario has no candidate, or a total fell to 0\n"
    "  --require-base      fail when a scenario has no base\n"
    "  --noise P           the least significant change, in percent; default: 0.2\n"
    "  --history FILE      earlier totals, which give each scenario its own noise\n"
    "  --write F:PATH      also write format F to a file\n"
    "  --include GLOB      compare only these scenarios\n"
    "  --exclude GLOB      leave these scenarios out\n"
    "  --base-suffix S     a suite in one tree: X is the candidate, and X with S its base\n"
    "  --cand-suffix S     with that, X with S is the candidate\n"
    "  --pairs LIST        a suite from lines of name, base and cand, between tabs\n"
    "  --snapshot OUT      save one side, a file or a folder, as a small baseline\n";

static const char for_series[] =
    "  --series            compare each operand with the one before, to find the costly step\n";

static const char statuses[] =
    "\nExit status: 0 compared, 1 a limit exceeded, 2 bad usage or input, 3 beyond this build.\n";

void cgd_put_usage(const cgd_sink *sink, const cgd_cli *cli)
{
    if (CGD_WITH_CI && cli->is_cg_diff) {
        cgd_put(sink,
                "usage: cg_diff [--mod-filename=E] [--mod-funcname=E] BASE CAND\n"
                "This is cgdelta, writing a diff for cg_annotate. E is s/regex/text/flags.\n");
        return;
    }
    cgd_put(sink, usage);
    cgd_put(sink, CGD_WITH_CI ? usage_for_ci : "");
    if (CGD_WITH_CI) {
        cgd_put(sink, usage_for_series);
    }
}

void cgd_put_help(const cgd_sink *sink, const cgd_cli *cli)
{
    cgd_put_usage(sink, cli);
    if (!CGD_WITH_CI || !cli->is_cg_diff) {
        cgd_put(sink, purpose);
        if (CGD_WITH_CAPTURES + CGD_WITH_CAPTURES + CGD_WITH_CAPTURES + CGD_WITH_CAPTURES == 4) {
            cgd_put(sink, other_inputs);
        }
        cgd_put(sink, CGD_WITH_CI ? most_used : most_used_in_small);
        cgd_put(sink, basics);
        if (CGD_WITH_CAPTURES) {
            cgd_put(sink, for_samples);
        }
        cgd_put(sink, CGD_WITH_CAUSES ? queries : "");
        cgd_put(sink, CGD_WITH_CAUSES ? causes : "");
        cgd_put(sink, CGD_WITH_CI ? for_ci : "");
        if (CGD_WITH_CI) {
            cgd_put(sink, for_series);
        }
        cgd_put(sink, statuses);
    }
}

void cgd_put_version(const cgd_sink *sink, const cgd_cli *cli)
{
    cgd_put(sink, "cgdelta " CGD_VERSION " (port ");
    cgd_put(sink, cgd_port_name());
    cgd_put(sink, ", memory cap ");
    cgd_put_integer(sink, (int64_t)cgd_arena_left(&cli->block));
    cgd_put(sink, " bytes)\n");
}
