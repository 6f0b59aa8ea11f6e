#include "cli/feed.h"

#include "base/arith.h"
#include "base/glob.h"
#include "base/span.h"
#include "cli/console.h"

/* Progress is shown past 256 MB, and again every 64. */
#define QUIET_BYTES (256U << 20)
#define PROGRESS_SHIFT 26U

bool cgd_is_standard_file(const char *path)
{
    return cgd_is(cgd_span_of(path), "-");
}

const char *cgd_input_name(const char *path)
{
    return cgd_is_standard_file(path) ? "(standard input)" : path;
}

static void count_bytes(cgd_cli *cli, size_t count)
{
    const uint64_t earlier = cli->bytes_read;

    cli->bytes_read += count;
    if (cli->bytes_read >= QUIET_BYTES &&
        cli->bytes_read >> PROGRESS_SHIFT != earlier >> PROGRESS_SHIFT) {
        cgd_show_progress(cli, (size_t)(cli->bytes_read >> 20), " MB read");
    }
}

bool cgd_read_file(cgd_cli *cli, const char *path, bool (*take)(void *context, cgd_span chunk),
                   void *context)
{
    cgd_port_file file = CGD_PORT_STDIN;
    cgd_port_result result =
        cgd_is_standard_file(path) ? CGD_PORT_OK : cgd_port_open(path, CGD_PORT_READ, &file);
    const bool was_opened = result == CGD_PORT_OK && !cgd_is_standard_file(path);
    cgd_span chunk = {(const char *)cli->buffer.next, 0};

    cgd_console_flush(cli);
    while (result == CGD_PORT_OK) {
        result = cgd_port_read(file, cli->buffer.next, cgd_arena_left(&cli->buffer), &chunk.length);
        if (CGD_WITH_CI && result == CGD_PORT_OK) {
            count_bytes(cli, chunk.length);
        }
        if (result != CGD_PORT_OK || chunk.length == 0 || !take(context, chunk)) {
            break;
        }
    }
    if (was_opened) {
        (void)cgd_port_close(file);
    }
    return result == CGD_PORT_OK || cgd_complain_of_port(cli, cgd_input_name(path), result);
}

/* Splits "@GLOB:REGEX". A plain pattern has an empty glob. */
static const char *split_pattern(const char *pattern, cgd_span *glob)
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

/* Those that name the scenario replace the plain ones. `picked` has room for all. */
static void pick_patterns(const cgd_list *given, const char *scenario, cgd_list *picked)
{
    bool is_named = false;

    picked->count = 0;
    for (size_t at = 0; at < given->count; at++) {
        cgd_span glob;
        const char *const regex = split_pattern(given->items[at], &glob);
        const bool names_it =
            glob.length > 0 && scenario != NULL && cgd_glob_matches(glob, cgd_span_of(scenario));

        if (names_it && !is_named) {
            is_named = true;
            picked->count = 0;
        }
        if (is_named ? names_it : glob.length == 0) {
            ((const char **)picked->items)[picked->count++] = regex;
        }
    }
}

cgd *cgd_start(cgd_cli *cli, const cgd_options *options)
{
    if (CGD_WITH_CAUSES) {
        pick_patterns(&cli->focus, options->scenario, &cli->options.focus);
        pick_patterns(&cli->ignore, options->scenario, &cli->options.ignore);
    }
    cgd *const d =
        cgd_init(cli->block.next, cgd_smaller(cli->memory, cgd_arena_left(&cli->block)), options);

    if (d == NULL) {
        (void)cgd_complain_of_room(cli);
        return NULL;
    }
    return cgd_failure(d)->status == CGD_OK || cgd_complain_of_input(cli, NULL, cgd_failure(d))
               ? d
               : NULL;
}

static bool push(void *context, cgd_span chunk)
{
    return cgd_push(context, chunk.text, chunk.length) == CGD_OK;
}

cgd_feeding cgd_feed(cgd_cli *cli, cgd *d, cgd_side side, const char *path, bool may_pass_over)
{
    (void)cgd_begin(d, side);
    if (!cgd_read_file(cli, path, push, d)) {
        return CGD_NOT_FED;
    }
    if (cgd_end(d) == CGD_OK) {
        return CGD_FED;
    }
    if (CGD_WITH_CI && may_pass_over && cgd_pass_over(d)) {
        return CGD_PASSED_OVER;
    }
    (void)cgd_complain_of_input(cli, cgd_input_name(path), cgd_failure(d));
    return CGD_NOT_FED;
}
