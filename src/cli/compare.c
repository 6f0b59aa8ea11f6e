#include "cli/compare.h"

#include "base/arith.h"
#include "base/limit.h"
#include "cli/console.h"
#include "cli/files.h"

size_t cgd_block_size(const cgd_cli *cli)
{
    return cgd_smaller(cli->memory, cgd_arena_left(&cli->block));
}

const char *cgd_split_pattern(const char *pattern, cgd_span *glob)
{
    const cgd_span text = cgd_span_of(pattern);
    size_t colon = 0;

    while (colon < text.length && pattern[colon] != ':') {
        colon += pattern[colon] == '\\' ? 2 : 1;
    }
    const bool has_glob = pattern[0] == '@' && colon > 1 && colon < text.length;

    *glob = has_glob ? cgd_after(cgd_before(text, colon), 1) : cgd_before(text, 0);
    return has_glob ? pattern + colon + 1 : pattern;
}

/* Those that name the scenario replace the plain ones. With no scenario, all are picked, to be
 * checked. `picked` has room for all. */
static void pick_patterns(const cgd_list *given, const char *scenario, cgd_list *picked)
{
    bool is_named = false;

    picked->count = 0;
    for (size_t at = 0; at < given->count; at++) {
        cgd_span glob;
        const char *const regex = cgd_split_pattern(given->items[at], &glob);
        const bool names_it =
            scenario == NULL || (glob.length > 0 && cgd_glob_names(glob, scenario));

        if (names_it && !is_named) {
            is_named = true;
            picked->count = 0;
        }
        if (is_named ? names_it : glob.length == 0) {
            ((const char **)picked->items)[picked->count++] = regex;
        }
    }
}

cgd *cgd_start(cgd_cli *cli, cgd_options *options)
{
    if (CGD_WITH_CAUSES) {
        pick_patterns(&cli->focus, options->scenario, &options->focus);
        pick_patterns(&cli->ignore, options->scenario, &options->ignore);
    }
    cgd *const d = cgd_init(cli->block.next, cgd_block_size(cli), options);

    if (d == NULL) {
        (void)cgd_complain_of_room(cli, "the comparison");
        return NULL;
    }
    if (cgd_failure(d)->status != CGD_OK) {
        (void)cgd_complain_of_input(cli, NULL, cgd_failure(d));
        return NULL;
    }
    return d;
}

bool cgd_push_chunk(void *d, cgd_span chunk)
{
    return cgd_push(d, chunk.text, chunk.length) == CGD_OK;
}

bool cgd_feed_file(cgd_cli *cli, cgd *d, cgd_side side, const char *path)
{
    (void)cgd_begin(d, side);
    return cgd_read_file(cli, path, cgd_push_chunk, d) &&
           (cgd_end(d) == CGD_OK ||
            cgd_complain_of_input(cli, cgd_input_name(path), cgd_failure(d)));
}

bool cgd_conclude(cgd_cli *cli, cgd *d, const char *path)
{
    if (cgd_finish(d) != CGD_OK) {
        return cgd_complain_of_input(cli, path, cgd_failure(d));
    }
    cli->ran_short |= cgd_result(d)->memory_full || cgd_result(d)->enough_memory > 0;
    return true;
}

static void ask_for_memory(cgd_cli *cli, const char *name, uint64_t enough)
{
    const bool is_by_choice = cli->memory < cli->cap && cli->memory == cgd_block_size(cli);
    const size_t kibibytes =
        is_by_choice && enough > cli->cap ? cli->cap >> 10 : (size_t)((enough + 1023U) >> 10);

    (void)cgd_complain(cli, CGD_EXIT_BEYOND,
                       is_by_choice
                           ? "%t: a limit is undecided for want of memory; give --memory %uK"
                           : "%t: a limit is undecided for want of memory; raise CGD_MEMORY or "
                             "ulimit -v to give it %uK",
                       name, kibibytes);
}

static const char *remedy_for(cgd_doubt_kind doubt)
{
    switch (doubt) {
    case CGD_DOUBT_CUT_OFF:
        return "a report is cut off; give raw profiles";
    case CGD_DOUBT_NO_HISTORY:
        return "a total of samples has unknown noise; give --history, or count instructions";
    case CGD_DOUBT_NOISE:
        return "the change is within its noise of the limit; take more samples, or count "
               "instructions";
    default:
        return "the calls do not settle what is judged; change --focus or --ignore";
    }
}

void cgd_judge_run(cgd_cli *cli, const cgd *d)
{
    const cgd_summary *const summary = cgd_result(d);
    const char *const name = CGD_WITH_CI ? summary->options->scenario : "the candidate";

    if (summary->outcome == CGD_EXCEEDED) {
        cgd_raise_status(cli, CGD_EXIT_EXCEEDED);
    } else if (summary->doubt == CGD_DOUBT_MEMORY) {
        ask_for_memory(cli, name, summary->enough_memory);
    } else if (summary->doubt > CGD_DOUBT_SMALL_ROWS) {
        (void)cgd_complain(cli, CGD_EXIT_BEYOND, "%t: a limit is undecided, as %s", name,
                           remedy_for(summary->doubt));
    }
}
