#include "cli/run_name.h"

#include "base/glob.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/mem.h"
#include "cli/console.h"
#include "cli/output.h"
#include "cli/places.h"

#define OUT ".out"

/* Cuts `lead` and a number from the end. Only then is `number` set. */
static bool cut_number(cgd_span *path, const char *lead, uint64_t *number)
{
    cgd_span rest = *path;

    while (rest.length > 0 && cgd_is_digit(rest.text[rest.length - 1])) {
        rest.length--;
    }
    cgd_span digits = cgd_after(*path, rest.length);

    if (digits.length == 0 || !cgd_ends(rest, lead)) {
        return false;
    }
    (void)cgd_eat_number(&digits, number);
    path->length = rest.length - cgd_span_of(lead).length;
    return true;
}

/* For "X.<number>.out", gives X and the number. For any other name, gives all of it, and 0. */
static cgd_span split_numbered(cgd_span name, uint64_t *number)
{
    cgd_span stem = cgd_before(name, cgd_ends(name, OUT) ? name.length - (sizeof OUT - 1) : 0);

    *number = 0;
    return cut_number(&stem, ".", number) ? stem : name;
}

void cgd_name_run(cgd_span path, cgd_head *head, char *name)
{
    cgd_span stem = path;
    uint64_t other = 0;
    uint64_t pid = 0;

    (void)cut_number(&stem, "-", &other);
    /* Without Valgrind's usual ending before them, numbers tell benchmarks apart. */
    if (cgd_ends(stem, ".callgrind")) {
        path = stem;
    }
    (void)cut_number(&stem, ".", &pid);
    (void)cut_number(&stem, ".", &pid);
    const bool is_out = cgd_ends(stem, OUT);

    if (is_out) {
        path = cgd_before(stem, stem.length - (sizeof OUT - 1));
        stem = path;
        if (cut_number(&stem, ".p", &other) && cut_number(&stem, ".t", &other)) {
            path = stem;
        }
        /* Only the file can tell sort.100.out from process 100 of sort. An empty one cannot, and is
         * taken for a process, so that a run does not lose a killed one unseen. */
        stem = path;
        if (cut_number(&stem, ".", &other) && other != 0 &&
            (other == head->pid || head->holds == CGD_HOLDS_NOTHING)) {
            path = stem;
        }
        head->pid = head->pid != 0 ? head->pid : pid;
    }
    memcpy(name, path.text, path.length);
    memcpy(name + path.length, is_out ? OUT : "", is_out ? sizeof OUT : 1);
}

bool cgd_is_thread_of(cgd_span path, cgd_span process)
{
    size_t same = 0;

    while (same < process.length && cgd_at(path, same) == process.text[same]) {
        same++;
    }
    if (path.length <= process.length) {
        return false;
    }
    const cgd_span added = {path.text + same, path.length - process.length};

    return cgd_equal(cgd_after(path, same + added.length), cgd_after(process, same)) &&
           (cgd_glob_matches(cgd_span_of("-[0-9]*"), added) ||
            cgd_glob_matches(cgd_span_of("t[0-9]*.p[0-9]*."), added));
}

cgd_span cgd_baseline_suffix(cgd_span path)
{
    const cgd_span file = cgd_after(path, cgd_past_last(path, '/'));
    const size_t named = cgd_find(file, ".base@");

    return cgd_after(file, named == file.length && cgd_ends(file, ".old")
                               ? file.length - (sizeof ".old" - 1)
                               : named);
}

bool cgd_is_saved_run(cgd_span path)
{
    return cgd_baseline_suffix(path).length > 0 &&
           cgd_contains(cgd_after(path, cgd_past_last(path, '/')), OUT ".");
}

/* ---- The files of a folder ---- */

static size_t marked_length(cgd_span path, const char *suffix)
{
    return suffix != NULL && cgd_ends(path, suffix) ? cgd_span_of(suffix).length : 0;
}

/* Cuts the suffix that gives a file its side. CGD_BOTH for a file of another baseline. */
static cgd_side take_side(const cgd_cli *cli, cgd_span *path, cgd_side of_folder)
{
    const size_t as_base = marked_length(*path, cli->base_suffix);
    const size_t as_cand = marked_length(*path, cli->cand_suffix);

    path->length -= cgd_larger(as_base, as_cand);
    const bool is_saved =
        cli->base_suffix != NULL ? cgd_baseline_suffix(*path).length > 0 : cgd_is_saved_run(*path);

    if (is_saved || (cli->cand_suffix != NULL && as_base + as_cand == 0)) {
        return CGD_BOTH;
    }
    return as_base > as_cand ? CGD_BASE : of_folder;
}

static void describe_file(cgd_cli *cli, cgd_entry *entry)
{
    cgd_span path = cgd_span_of(entry->path);
    const size_t as_new = entry->is_marked ? marked_length(path, CGD_NEW_SUFFIX) : 0;
    cgd_path other;

    path.length -= as_new;
    if (cgd_is_draft(path) ||
        (entry->is_marked && cgd_exists(cgd_make_path(&other, "%s" CGD_NEW_SUFFIX, entry->path)))) {
        entry->side = CGD_BOTH;
        return;
    }
    cgd_peek(cli, entry->path, &entry->head);
    const size_t suffix_at = path.length - cgd_larger(marked_length(path, cli->base_suffix),
                                                      marked_length(path, cli->cand_suffix));
    bool is_left_out = as_new > 0 && entry->head.holds == CGD_HOLDS_NOTHING;

    /* X.gz, X.gz.old and X.old.gz go by their unpacked names, unless such a file is there too. */
    if (entry->head.is_packed && cgd_ends(cgd_before(path, suffix_at), CGD_GZ)) {
        path = cgd_span_of(cgd_make_path(&other, "%S%S",
                                         cgd_before(path, suffix_at - (sizeof CGD_GZ - 1)),
                                         cgd_after(path, suffix_at)));
        is_left_out |= cgd_inspect(path.text).is.kind == CGD_PORT_FILE;
    }
    entry->side = is_left_out ? CGD_BOTH : take_side(cli, &path, entry->side);
    cgd_name_run(cgd_after(path, cgd_smaller(entry->root_length, path.length)), &entry->head,
                 entry->name);
}

/* Cachegrind writes no "pid:" line, so X.4100.out may be a process of X, or X at size 4100. It is a
 * process if both sides have such files of X, no number is on both, and no command has its own. */
typedef struct {
    uint64_t key; /* of a name, or of the X that several share */
    bool is_on[2];
    bool has_size;
} numbering;

static bool is_on_both(const numbering *found)
{
    return found->is_on[CGD_BASE] && found->is_on[CGD_CAND];
}

/* Notes the file in the map, and gives what is known of its X; NULL if it has no such name. */
static const numbering *note_number(cgd_map *map, const cgd_entry *entry)
{
    const cgd_span name = cgd_span_of(entry->name);
    uint64_t number = 0;
    const cgd_span stem = split_numbered(name, &number);

    if (entry->side == CGD_BOTH || number == 0 || entry->head.pid != 0) {
        return NULL;
    }
    numbering *const own = cgd_map_at(map, cgd_map_put(map, cgd_hash(name)));
    numbering *const shared = cgd_map_at(map, cgd_map_put(map, cgd_hash_seeded(stem, 1)));

    own->is_on[entry->side] = true;
    shared->is_on[entry->side] = true;
    shared->has_size |= is_on_both(own) || entry->head.is_named_by_command;
    return shared;
}

static void join_processes(cgd_file_list *tree)
{
    cgd_arena room = tree->cli->block;
    cgd_map map;

    if (!cgd_map_take(&map, &room, sizeof(numbering), 2 * tree->count)) {
        tree->has_failed = !cgd_complain_of_room(tree->cli, "the suite");
        return;
    }
    for (const cgd_entry *entry = tree->first; entry != NULL; entry = entry->next) {
        (void)note_number(&map, entry);
    }
    for (cgd_entry *entry = tree->first; entry != NULL; entry = entry->next) {
        const numbering *const found = note_number(&map, entry);

        if (found != NULL && is_on_both(found) && !found->has_size) {
            const cgd_span stem = split_numbered(cgd_span_of(entry->name), &entry->head.pid);

            memcpy(entry->name + stem.length, ".out", sizeof ".out");
        }
    }
}

void cgd_describe_files(cgd_file_list *tree)
{
    for (cgd_entry *entry = tree->first; entry != NULL; entry = entry->next) {
        if (entry->kind == CGD_PORT_FOLDER) {
            entry->side = CGD_BOTH;
        } else {
            describe_file(tree->cli, entry);
        }
    }
    join_processes(tree);
}
