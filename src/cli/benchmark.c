#include "cli/benchmark.h"

#include "base/hash.h"
#include "base/limit.h"
#include "base/map.h"
#include "base/mem.h"
#include "cli/compare.h"
#include "cli/console.h"
#include "cli/run_name.h"
#include "cli/snapshot.h"

/* Two processes of one command may be workers, or one may be left from an earlier run. */
typedef struct {
    uint64_t count;
    uint64_t repeats; /* those whose command another has too */
    bool is_known;    /* not of an absent side, nor of a snapshot that may not have counted */
    const char *first;
    const char *second; /* these are the files of a repeat; NULL if it lies within a snapshot */
} processes;

typedef struct {
    uint64_t key; /* of a process, or of a command */
    const char *path;
} sighting;

/* The file in which the key was first seen, or NULL if that is this one. */
static const char *sight(cgd_map *map, uint64_t key, const char *path)
{
    sighting *const seen = cgd_map_at(map, cgd_map_put(map, key));
    const char *const earlier = seen->path;

    seen->path = earlier != NULL ? earlier : path;
    return earlier;
}

static processes count_processes(const cgd_cli *cli, const cgd_run_files *run)
{
    processes found = {0, 0, run->count > 0, NULL, NULL};
    cgd_arena room = cli->block;
    cgd_map map;

    /* The listing's own map was as large. */
    if (cli->pairs != NULL || !cgd_map_take(&map, &room, sizeof(sighting), 2 * run->count)) {
        return found;
    }
    for (size_t at = 0; at < run->count; at++) {
        const cgd_entry *const file = run->files[at];
        const cgd_head *const head = &file->head;

        if (head->holds == CGD_HOLDS_SNAPSHOT) {
            found.repeats += head->repeats;
            found.is_known = head->repeats > 0;
            found.first = file->path;
        } else if (head->holds != CGD_HOLDS_NOTHING &&
                   sight(&map, cgd_hash_pair(1, head->pid), file->path) == NULL) {
            const char *const twin = sight(&map, cgd_hash_pair(2, head->command), file->path);

            found.count++;
            if (twin != NULL) {
                found.repeats++;
                found.first = twin;
                found.second = file->path;
            }
        }
    }
    return found;
}

static bool repeats_more(const processes *one, const processes *other)
{
    return other->is_known && one->repeats > other->repeats;
}

bool cgd_may_be_stale(const cgd_cli *cli, const cgd_benchmark *benchmark)
{
    const processes base = count_processes(cli, &benchmark->sides[CGD_BASE]);
    const processes cand = count_processes(cli, &benchmark->sides[CGD_CAND]);

    return !repeats_more(&base, &cand) && !repeats_more(&cand, &base) &&
           (base.repeats + cand.repeats > 0 ||
            (base.count != cand.count && (base.count > 1 || cand.count > 1)));
}

static bool check_repeats(cgd_cli *cli, const processes *more, const processes *fewer)
{
    if (!repeats_more(more, fewer)) {
        return true;
    }
    if (more->second == NULL) {
        return cgd_refuse(cli,
                          "%t sums more processes of one command than the other side has; save it "
                          "again from an emptied folder, or compare with --pairs",
                          more->first);
    }
    return cgd_refuse(cli,
                      "%t and %t ran one command, and the other side has fewer that did; remove "
                      "an earlier run's files, or sum them with --pairs",
                      more->first, more->second);
}

/* With --separate-threads, callgrind leaves a process's own file empty. Its threads' files sort
 * near it, so the search goes outwards. */
static bool has_threads(const cgd_run_files *run, size_t process)
{
    for (size_t step = 2; step < 2 * run->count; step++) {
        const size_t at = step % 2 == 0 ? process + step / 2 : process - step / 2;

        if (at < run->count && cgd_is_thread_of(cgd_span_of(run->files[at]->path),
                                                cgd_span_of(run->files[process]->path))) {
            return true;
        }
    }
    return false;
}

static bool feed_run(cgd_cli *cli, cgd *d, const cgd_run_files *run)
{
    for (size_t at = 0; at < run->count; at++) {
        const cgd_entry *const file = run->files[at];

        if (file->head.holds == CGD_HOLDS_SNAPSHOT && run->count > 1) {
            return cgd_refuse(cli, "%t is a whole run's snapshot, so %t is another's; remove one",
                              file->path, run->files[at == 0]->path);
        }
        if (file->head.holds != CGD_HOLDS_NOTHING) {
            if (!cgd_feed_file(cli, d, file->side, file->path)) {
                return false;
            }
        } else if (!has_threads(run, at)) { /* the others would pass for all, and so for a saving */
            return cgd_refuse(
                cli, "%t: this file of a run is empty; was its process killed? Profile it again",
                file->path);
        }
    }
    return true;
}

/* Gives the finished comparison of a benchmark that has a candidate, or NULL. */
static cgd *compare(cgd_cli *cli, const cgd_benchmark *benchmark, cgd_options *options)
{
    const cgd_run_files *const base = &benchmark->sides[CGD_BASE];
    const cgd_run_files *const cand = &benchmark->sides[CGD_CAND];
    const processes before = count_processes(cli, base);
    const processes after = count_processes(cli, cand);

    if (!check_repeats(cli, &before, &after) || !check_repeats(cli, &after, &before)) {
        return NULL;
    }
    if (base->count == 0) {
        options->alone = !options->snapshot;
        options->diff = NULL;
        memset(options->limits, 0, CGD_SCOPE_BUDGET * sizeof *options->limits);
    }
    const char *const last = cand->files[cand->count - 1]->path;
    cgd *const d = cgd_start(cli, options);
    const bool is_sound = d != NULL && feed_run(cli, d, base) && feed_run(cli, d, cand) &&
                          cgd_conclude(cli, d, last) &&
                          (!options->snapshot || cgd_save_benchmark(cli, d, after.repeats));

    return is_sound ? d : NULL;
}

void cgd_run_benchmark(cgd_cli *cli, const cgd_benchmark *benchmark, const cgd_plan *plan,
                       const cgd_sink *sink, cgd_complaints *complaints)
{
    cgd_options options = cli->options;
    cgd_run run = {benchmark->name, CGD_ONLY_BASE, NULL, NULL, false};

    options.scenario = benchmark->name;
    cgd_keep_complaints(cli, complaints);
    if (benchmark->sides[CGD_CAND].count == 0) {
        run.lacks_a_side = !options.allow_missing && cgd_has_limits(&options);
    } else if ((run.d = compare(cli, benchmark, &options)) == NULL) {
        run.presence = CGD_UNREADABLE;
        run.error = cgd_latest_complaint(complaints);
    } else {
        run.presence = benchmark->sides[CGD_BASE].count > 0 ? CGD_COMPARED : CGD_ONLY_CAND;
        run.lacks_a_side = run.presence == CGD_ONLY_CAND && cli->require_base;
        cgd_judge_run(cli, run.d);
    }
    cli->complaints = NULL;
    cgd_raise_status(cli, run.lacks_a_side ? CGD_EXIT_EXCEEDED : CGD_EXIT_OK);
    cgd_pack(plan, &run, sink);
}
