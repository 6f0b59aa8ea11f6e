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

/* The name and suffix below the folder, in CGD_PATH_SIZE bytes. */
static bool name_file(cgd_cli *cli, char *path, const char *name, const char *suffix)
{
    cgd_text text;

    cgd_print(cgd_text_begin(&text, path, CGD_PATH_SIZE), "%s/%s%s", cli->snapshot, name, suffix);
    return !text.is_cut || cgd_complain_of_port(cli, cli->snapshot, CGD_PORT_FAILED);
}

/* Makes the folders on the way to a path. One that cannot be made shows when it is used. */
static void make_folders(char *path)
{
    for (char *slash = path + 1; *slash != '\0'; slash++) {
        if (*slash == '/') {
            *slash = '\0';
            (void)cgd_port_make_folder(path);
            *slash = '/';
        }
    }
}

bool cgd_save_benchmark(cgd_cli *cli, cgd *d, uint64_t repeats)
{
    char path[CGD_PATH_SIZE];
    cgd_output output = {.path = path, .is_in_place = true};

    if (!name_file(cli, path, cgd_result(d)->options->scenario, CGD_NEW_SUFFIX)) {
        return false;
    }
    make_folders(path);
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
    char path[CGD_PATH_SIZE];
    cgd_text text;

    cgd_put_span(cgd_text_begin(&text, path, sizeof path),
                 cgd_before(whole, whole.length - (sizeof CGD_NEW_SUFFIX - 1)));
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
    char path[CGD_PATH_SIZE];

    if (!name_file(cli, path, "", "")) {
        return false;
    }
    make_folders(path);
    return settle(cli);
}

/* Step 2. What is not a snapshot is never removed, nor replaced; nor is a saved baseline. */
static bool retire(cgd_cli *cli, cgd_entry *entry)
{
    const cgd_span name = cgd_span_of(entry->path + entry->root_length);
    char path[CGD_PATH_SIZE];

    if (cgd_is_draft(name) || !name_file(cli, path, name.text, CGD_NEW_SUFFIX)) {
        return cgd_is_draft(name);
    }
    cgd_peek(cli, entry->path, &entry->head);
    if (cgd_exists(path)) {
        return entry->head.holds == CGD_HOLDS_SNAPSHOT || entry->head.holds == CGD_HOLDS_NOTHING ||
               cgd_refuse(cli, "%t is no snapshot, so it is not replaced; move it", entry->path);
    }
    return entry->head.holds != CGD_HOLDS_SNAPSHOT || cgd_baseline_suffix(name).length > 0 ||
           make_empty_file(cli, path);
}

void cgd_end_snapshots(cgd_cli *cli)
{
    const cgd_arena block = cli->block;
    const cgd_entry *const folder = cli->status == CGD_EXIT_OK ? list_snapshots(cli) : NULL;
    char mark[CGD_PATH_SIZE];

    for (cgd_entry *entry = folder != NULL ? folder->next : NULL;
         entry != NULL && retire(cli, entry); entry = entry->next) {
    }
    if (cli->status != CGD_EXIT_OK || !name_file(cli, mark, CGD_WHOLE_MARK, "") ||
        !make_empty_file(cli, mark)) {
        (void)cgd_complain(cli, CGD_EXIT_OK, "%t is left as it was", cli->snapshot);
    }
    cli->block = block;
    (void)settle(cli);
}
