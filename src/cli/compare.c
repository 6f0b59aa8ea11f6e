#include "cli/compare.h"

#include "base/limit.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/places.h"
#include "report/verdicts.h"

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

static bool push_profile(void *d, cgd_span chunk)
{
    return cgd_push(d, chunk.text, chunk.length) == CGD_OK;
}

bool cgd_feed_file(cgd_cli *cli, cgd *d, cgd_side side, const char *path)
{
    (void)cgd_begin(d, side);
    return cgd_read_file(cli, path, push_profile, d) &&
           (cgd_end(d) == CGD_OK ||
            cgd_complain_of_input(cli, cgd_input_name(path), cgd_failure(d)));
}

bool cgd_conclude(cgd_cli *cli, cgd *d, const char *path)
{
    if (cgd_finish(d) != CGD_OK) {
        return cgd_complain_of_input(cli, path, cgd_failure(d));
    }
    const cgd_summary *const summary = cgd_result(d);

    /* The writers work in what is left, so they may run short in a block that is half used. */
    cli->ran_short |= summary->enough_memory > 0 || summary->memory_used > summary->memory_cap / 2;
    return true;
}

void cgd_judge_run(cgd_cli *cli, const cgd *d)
{
    const cgd_summary *const summary = cgd_result(d);
    char remedy[160];
    cgd_text text;

    if (summary->outcome == CGD_EXCEEDED) {
        cgd_raise_status(cli, CGD_EXIT_EXCEEDED);
    } else if (summary->doubt > CGD_DOUBT_SMALL_ROWS) {
        const bool is_out_of_reach =
            summary->doubt == CGD_DOUBT_MEMORY &&
            (summary->enough_memory > cli->cap || cgd_block_size(cli) < cli->memory);

        cgd_put_remedy(cgd_text_begin(&text, remedy, sizeof remedy), summary, summary->doubt);
        (void)cgd_complain(cli, CGD_EXIT_BEYOND, "%t: a limit is undecided, as %s%s",
                           CGD_WITH_CI ? summary->options->scenario : "the candidate", remedy,
                           is_out_of_reach ? ", with a larger CGD_MEMORY or ulimit -v" : "");
    }
}
