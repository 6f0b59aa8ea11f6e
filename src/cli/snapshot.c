#include "cli/snapshot.h"

#include "cli/console.h"
#include "cli/feed.h"
#include "cli/output.h"
#include "cli/places.h"
#include "report/lists.h"

bool cgd_prepare_snapshot(cgd_cli *cli)
{
    if (cli->require_base) {
        return cgd_complain_of_usage(
            cli, "a snapshot has no base; use --require-base when you compare", NULL);
    }
    cli->options.snapshot = true;
    if (cli->outputs[0].style.format == CGD_FORMAT_TEXT) { /* the default, with nothing to say */
        cli->outputs++;
        cli->output_count--;
    }
    for (size_t at = 0; at < cli->output_count; at++) {
        if (!cgd_is_totals_format(cli->outputs[at].style.format)) {
            return cgd_complain_of_usage(cli,
                                         "one side has no changes to show; with --snapshot, use "
                                         "history, bencher or gha-benchmark",
                                         NULL);
        }
    }
    return cgd_check_unshared(cli, cli->snapshot, 0);
}

bool cgd_save_snapshot(cgd_cli *cli, cgd *d, const char *input, const char *path)
{
    const cgd_problem problem = {
        cgd_input_name(input), 0,
        "a snapshot would not be exact; give a raw profile, and enough memory for every name",
        NULL};
    const cgd_problem no_calls = {
        cgd_input_name(input), 0,
        "the calls do not fit in memory, so the snapshot has none; raise --memory to get causes",
        NULL};
    cgd_output output = {0};
    cgd_note note;

    if (!cgd_can_write(d, CGD_FORMAT_SNAPSHOT)) {
        return cgd_complain(cli, CGD_EXIT_BEYOND, &problem);
    }
    for (size_t at = 0; CGD_WITH_CAUSES && cgd_note_at(d, at, &note); at++) {
        if (note.kind == CGD_NOTE_CALLS_DROPPED) {
            (void)cgd_complain(cli, CGD_EXIT_OK, &no_calls);
        }
    }
    output.path = cgd_is_standard_file(path) ? NULL : path;
    output.style.format = CGD_FORMAT_SNAPSHOT;
    if (!cgd_output_open(cli, &output)) {
        return false;
    }
    (void)cgd_write(d, &output.style, &output.sink);
    return cgd_output_close(cli, &output, true);
}

bool cgd_save_scenario(cgd_cli *cli, cgd *d, const char *input, const char *scenario)
{
    const char *const parts[] = {cli->snapshot, "/", scenario, NULL};
    char path[CGD_PATH_SIZE];

    if (!cgd_join_path(path, parts)) {
        return cgd_complain_of_port(cli, cli->snapshot, CGD_PORT_FAILED);
    }
    for (char *slash = path + 1; *slash != '\0'; slash++) {
        if (*slash == '/') { /* a folder that cannot be made shows when the file is opened */
            *slash = '\0';
            (void)cgd_port_make_folder(path);
            *slash = '/';
        }
    }
    const bool saved = cgd_check_apart(cli, path, input) && cgd_check_unshared(cli, path, 0) &&
                       cgd_save_snapshot(cli, d, input, path);

    /* The suite's report quotes the problem after this returns. */
    cli->problem.file = cli->problem.file == path ? cli->snapshot : cli->problem.file;
    cli->problem.subject = cli->problem.subject == path ? scenario : cli->problem.subject;
    return saved;
}
