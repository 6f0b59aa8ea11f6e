/* A folder's snapshot changes in one step, the making of a mark:
 *
 *     1. Each new file is written beside the old, with CGD_NEW_SUFFIX. Readers pass over these.
 *     2. Each old snapshot with no successor gets an empty one.
 *     3. CGD_WHOLE_MARK is made. Readers now take the new files in place of the old.
 *     4. The new files are renamed, the empty ones remove theirs, and the mark goes.
 *
 * The next run tidies up after one that was killed, by step 4 or by removing the new files. */
#include "cli/snapshot.h"

#include "base/print.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/output.h"
#include "cli/places.h"
#include "cli/run_name.h"
#include "cli/tree.h"

bool cgd_prepare_snapshot(cgd_cli *cli)
{
    if (cli->require_base) {
        return cgd_refuse(cli, "a snapshot has no base; use --require-base when you compare");
    }
    cli->options.snapshot = true;
    if (cli->targets[0].style.format == CGD_FORMAT_TEXT) { /* the default, with nothing to say */
        cli->outputs++;
        cli->targets++;
        cli->output_count--;
    }
    for (size_t at = 0; at < cli->output_count; at++) {
        if (cgd_audience_of(cli->targets[at].style.format) != CGD_FOR_TOTALS) {
            return cgd_refuse(cli, "one side has no changes to show; with --snapshot, use history, "
                                   "bencher or gha-benchmark");
        }
    }
    return cgd_check_unshared(cli, cli->snapshot, 0);
}

static bool write_snapshot(cgd_cli *cli, cgd *d, cgd_output *output, uint64_t repeats)
{
    const char *const name = cgd_result(d)->options->scenario;
    const cgd_style style = {.format = CGD_FORMAT_SNAPSHOT};
    cgd_note note;

    if (!cgd_can_write(d, CGD_FORMAT_SNAPSHOT)) {
        return cgd_complain(
            cli, CGD_EXIT_BEYOND,
            "%t: a snapshot would not be exact; give a raw profile, and memory for every name",
            name);
    }
    for (size_t at = 0; CGD_WITH_CAUSES && cgd_note_at(d, at, &note); at++) {
        if (note.kind == CGD_NOTE_CALLS_DROPPED) {
            (void)cgd_complain(cli, CGD_EXIT_OK,
                               "%t: the calls do not fit in memory, so the snapshot has none; "
                               "raise --memory to get causes",
                               name);
        }
    }
    if (!cgd_output_open(cli, output)) {
        return false;
    }
    if (repeats > 0) {
        cgd_print(&output->sink, CGD_REPEATS_LINE "%d\n", (int64_t)repeats);
    }
    (void)cgd_write(d, &style, &output->sink);
    return cgd_output_close(cli, output, true);
}

bool cgd_save_snapshot(cgd_cli *cli, cgd *d)
{
    cgd_output output = {.path = cgd_is_standard_file(cli->snapshot) ? NULL : cli->snapshot};

    return write_snapshot(cli, d, &output, 0);
}

/* Names a file of the folder, and makes the folders on the way to it. One that cannot be made shows
 * when it is used. */
static const char *make_way_to(const cgd_cli *cli, cgd_path *path, const char *name,
                               const char *suffix)
{
    const char *const text = cgd_make_path(path, "%s/%s%s", cli->snapshot, name, suffix);

    for (char *slash = path->text; *slash != '\0'; slash++) {
        if (*slash == '/') {
            *slash = '\0';
            (void)cgd_port_make_folder(text);
            *slash = '/';
        }
    }
    return text;
}

bool cgd_save_benchmark(cgd_cli *cli, cgd *d, uint64_t repeats)
{
    cgd_path path;
    cgd_output output = {
        .path = make_way_to(cli, &path, cgd_result(d)->options->scenario, CGD_NEW_SUFFIX),
        .is_in_place = true};

    return write_snapshot(cli, d, &output, repeats);
}

static bool check_done(cgd_cli *cli, const char *path, cgd_port_result result)
{
    return result == CGD_PORT_OK || cgd_complain_of_port(cli, path, result);
}

static bool make_empty_file(cgd_cli *cli, const char *path)
{
    cgd_output output = {.path = path, .is_in_place = true};

    return cgd_output_open(cli, &output) && cgd_output_close(cli, &output, true);
}

/* Lists the folder in room that is only borrowed: the caller puts `cli->block` back. */
static cgd_entry *list_snapshots(cgd_cli *cli)
{
    cgd_file_list tree = {.cli = cli};

    cgd_add_folder(&tree, cli->snapshot, CGD_BOTH, cli->operands.items[0]);
    return tree.has_failed ? NULL : tree.first;
}

/* Removes a file, and the folders below the snapshot's that this leaves empty. */
static cgd_port_result remove_new_file(cgd_entry *entry)
{
    const cgd_port_result result = cgd_port_remove(entry->path);
    size_t end = 0;

    while ((end = cgd_past_last(cgd_span_of(entry->path), '/')) > entry->root_length) {
        entry->path[end - 1] = '\0';
        (void)cgd_port_remove(entry->path);
    }
    return result;
}

static bool settle_new_file(cgd_cli *cli, cgd_entry *entry)
{
    const cgd_span whole = cgd_span_of(entry->path);
    cgd_path room;
    const char *const path =
        cgd_make_path(&room, "%S", cgd_before(whole, whole.length - (sizeof CGD_NEW_SUFFIX - 1)));

    if (entry->is_marked) {
        cgd_peek(cli, entry->path, &entry->head);
        if (entry->head.holds != CGD_HOLDS_NOTHING) {
            return check_done(cli, path, cgd_port_rename(entry->path, path));
        }
        if (cgd_exists(path) && !check_done(cli, path, cgd_port_remove(path))) {
            return false;
        }
    }
    return check_done(cli, path, remove_new_file(entry));
}

/* Step 4; or with no mark, the undoing of steps 1 and 2. */
static bool settle(cgd_cli *cli)
{
    const cgd_arena block = cli->block;
    cgd_entry *const first = list_snapshots(cli);
    bool is_sound = first != NULL;

    for (cgd_entry *entry = first; entry != NULL && is_sound; entry = entry->next) {
        is_sound =
            !cgd_ends(cgd_span_of(entry->path), CGD_NEW_SUFFIX) || settle_new_file(cli, entry);
    }
    for (const cgd_entry *entry = first; entry != NULL && is_sound; entry = entry->next) {
        is_sound = !cgd_ends(cgd_span_of(entry->path), "/" CGD_WHOLE_MARK) ||
                   check_done(cli, entry->path, cgd_port_remove(entry->path));
    }
    cli->block = block;
    return is_sound;
}

bool cgd_begin_snapshots(cgd_cli *cli)
{
    cgd_path path;

    (void)make_way_to(cli, &path, "", "");
    return settle(cli);
}

/* Step 2. What is not a snapshot is never removed, nor replaced; nor is a saved baseline. */
static bool retire(cgd_cli *cli, cgd_entry *entry)
{
    const cgd_span whole = cgd_span_of(entry->path);
    cgd_path room;
    const char *const successor = cgd_make_path(&room, "%s" CGD_NEW_SUFFIX, entry->path);

    if (cgd_is_draft(whole)) {
        return true;
    }
    cgd_peek(cli, entry->path, &entry->head);
    if (cgd_exists(successor)) {
        return entry->head.holds == CGD_HOLDS_SNAPSHOT || entry->head.holds == CGD_HOLDS_NOTHING ||
               cgd_refuse(cli, "%t is no snapshot, so it is not replaced; move it", entry->path);
    }
    return entry->head.holds != CGD_HOLDS_SNAPSHOT || cgd_is_saved_run(whole) ||
           make_empty_file(cli, successor);
}

void cgd_end_snapshots(cgd_cli *cli)
{
    const cgd_arena block = cli->block;
    cgd_entry *entry = cli->status == CGD_EXIT_OK ? list_snapshots(cli) : NULL;
    cgd_path mark;

    while (entry != NULL && entry->next != NULL && retire(cli, entry->next)) {
        entry = entry->next;
    }
    if (cli->status != CGD_EXIT_OK ||
        !make_empty_file(cli, make_way_to(cli, &mark, CGD_WHOLE_MARK, ""))) {
        (void)cgd_complain(cli, CGD_EXIT_OK, "%t is left as it was", cli->snapshot);
    }
    cli->block = block;
    (void)settle(cli);
}
