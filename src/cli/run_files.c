#include "cli/run_files.h"

#include "base/span.h"
#include "cli/console.h"
#include "cli/feed.h"
#include "cli/run_name.h"

/* With --separate-threads, callgrind leaves a process's own file empty. Its threads' files sort
 * near it, so the search goes outwards. */
static bool has_threads(const cgd_listing *listing, const cgd_run_files *files, size_t process)
{
    const cgd_span path = cgd_span_of(cgd_listed(listing, files->first + process)->path);

    for (size_t step = 2; step < 2 * files->count; step++) {
        const size_t at = step % 2 == 0 ? process + step / 2 : process - step / 2;

        if (at < files->count &&
            cgd_is_thread_of(cgd_span_of(cgd_listed(listing, files->first + at)->path), path)) {
            return true;
        }
    }
    return false;
}

/* The other files of its run would pass for the whole of it, and so for a saving. */
static bool check_empty_file(cgd_cli *cli, const cgd_run_files *files, const char *path)
{
    const cgd_problem killed = {
        path, 0, "this file of a run is empty; was its process killed? Profile it again", NULL};
    const cgd_problem left_out = {path, 0, "this file is empty, so the snapshot leaves it out",
                                  NULL};

    if (files->last_fed != NULL) {
        return cgd_complain(cli, CGD_EXIT_BAD, &killed);
    }
    if (cli->snapshot != NULL) {
        (void)cgd_complain(cli, CGD_EXIT_OK, &left_out);
    }
    return true;
}

static void count_skipped(cgd_suite *suite, const char *path)
{
    if (suite->skipped++ == 0) {
        suite->first_skipped = path;
    }
}

bool cgd_feed_run(const cgd_listing *listing, cgd_run_files *files, cgd *d, cgd_side side,
                  cgd_suite *suite)
{
    cgd_cli *const cli = listing->cli;
    /* A file in a folder may be anything. One that a list names alone must be a profile. */
    const bool may_pass_over = cli->pairs == NULL || files->count > 1;
    const char *empty = NULL;

    for (size_t at = 0; at < files->count; at++) {
        const cgd_entry *const entry = cgd_listed(listing, files->first + at);
        const uint64_t bytes_before = cli->bytes_read;
        const cgd_feeding feeding = entry->is_skipped || entry->is_empty
                                        ? CGD_PASSED_OVER
                                        : cgd_feed(cli, d, side, entry->path, may_pass_over);

        if (feeding == CGD_NOT_FED) {
            return false;
        }
        if (feeding == CGD_FED) {
            files->last_fed = entry->path;
        } else if (empty == NULL && !entry->is_skipped && cli->bytes_read == bytes_before &&
                   !has_threads(listing, files, at)) {
            empty = entry->path;
        } else {
            count_skipped(suite, entry->path);
        }
    }
    if (empty != NULL && files->last_fed == NULL) {
        count_skipped(suite, empty);
    }
    return empty == NULL || check_empty_file(cli, files, empty);
}
