#include "cli/listing.h"

#include "base/limit.h"
#include "base/mem.h"
#include "base/print.h"
#include "base/sort.h"
#include "cli/console.h"
#include "cli/places.h"
#include "cli/run_name.h"
#include "cli/table_file.h"

#define MOST_SUFFIXES 8U

static bool take_pair(void *context, const cgd_table_row *row)
{
    cgd_file_list *const tree = context;
    const cgd_span name = row->fields[0];

    if (row->count < 2 || row->count == CGD_MOST_FIELDS || name.length == 0) {
        return cgd_refuse_line(tree->cli, row->path, row->line,
                               "this is not a name, a base and a candidate with tabs between; "
                               "fix it, or start it with #");
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const cgd_span path = row->fields[1 + side];
        cgd_entry *const entry =
            path.length > 0 ? cgd_add_entry(tree, path, name.length, (cgd_side)side) : NULL;

        if (entry != NULL) {
            memcpy(entry->name, name.text, name.length);
        }
    }
    return !tree->has_failed;
}

/* A file that a list names is read, whatever it holds. Its head matters only if it is empty. */
static void list_pairs(cgd_file_list *tree)
{
    const cgd_table_form form = {
        "\t;, ", {"scenario|benchmark|name|", "base|baseline|", "cand|candidate|new|head|"}, true};

    tree->has_failed = !cgd_read_table(tree->cli, tree->cli->pairs, &form, take_pair, tree);
    for (cgd_entry *entry = tree->first; entry != NULL; entry = entry->next) {
        const cgd_path_info info = cgd_inspect(entry->path);

        entry->kind = info.result == CGD_PORT_OK ? info.is.kind : CGD_PORT_FILE;
        entry->size = info.is.size;
        if (entry->kind == CGD_PORT_FILE && entry->size == 0) {
            cgd_peek(tree->cli, entry->path, &entry->head);
        }
    }
}

static bool matches_any(const cgd_list *globs, const char *name)
{
    for (size_t at = 0; at < globs->count; at++) {
        if (cgd_glob_names(cgd_span_of(globs->items[at]), name)) {
            return true;
        }
    }
    return false;
}

static bool is_chosen(const cgd_cli *cli, const cgd_entry *entry)
{
    return entry->side != CGD_BOTH && !matches_any(&cli->excludes, entry->name) &&
           (cli->includes.count == 0 || matches_any(&cli->includes, entry->name));
}

/* A log beside profiles may look like a capture, so unless it was asked for it is skipped. A
 * snapshot may have been made of one, so it speaks for its own side alone. */
static void tell_profiles_from_logs(const cgd_file_list *tree)
{
    bool has_profile[CGD_BOTH + 1] = {false};

    for (cgd_entry *entry = tree->first; entry != NULL; entry = entry->next) {
        if (entry->head.holds == CGD_HOLDS_UNKNOWN && is_chosen(tree->cli, entry)) {
            entry->head.holds = cgd_probe(tree->cli, entry->path);
        }
        has_profile[entry->side] |= entry->head.holds == CGD_HOLDS_SNAPSHOT;
        if (entry->head.holds == CGD_HOLDS_PROFILE && entry->side != CGD_BOTH) {
            has_profile[CGD_BASE] = has_profile[CGD_CAND] = true;
        }
    }
    for (cgd_entry *entry = tree->first; entry != NULL; entry = entry->next) {
        if (entry->head.holds == CGD_HOLDS_CAPTURE && has_profile[entry->side] &&
            tree->cli->includes.count == 0) {
            entry->head.holds = CGD_HOLDS_OTHER;
        }
    }
}

static void list_folders(cgd_file_list *tree)
{
    const cgd_list *const operands = &tree->cli->operands;

    for (size_t at = 0; at < operands->count; at++) {
        cgd_add_folder(tree, operands->items[at], at + 1 < operands->count ? CGD_BASE : CGD_CAND,
                       tree->cli->snapshot);
    }
    if (!tree->has_failed) {
        cgd_describe_files(tree);
        tell_profiles_from_logs(tree);
    }
}

static int string_order(const char *left, const char *right)
{
    return cgd_order(cgd_span_of(left), cgd_span_of(right));
}

/* Entries are sorted as their distances from the first. */
static cgd_entry *entry_at(const cgd_file_list *tree, uint32_t distance)
{
    return (cgd_entry *)(void *)((char *)tree->first + distance);
}

static bool entry_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_entry *const first = entry_at(context, left);
    const cgd_entry *const second = entry_at(context, right);
    int order = string_order(first->name, second->name);

    order = order != 0 ? order : (int)first->side - (int)second->side;
    return (order != 0 ? order : string_order(first->path, second->path)) < 0;
}

static void skip(cgd_listing *listing, const char *path)
{
    if (listing->skipped++ == 0 || string_order(path, listing->first_skipped) < 0) {
        listing->first_skipped = path;
    }
}

/* In a folder, a side whose files are all empty is absent: its benchmark crashed. */
static void drop_if_empty(cgd_listing *listing, cgd_run_files *run)
{
    for (size_t at = 0; at < run->count; at++) {
        if (run->files[at]->head.holds != CGD_HOLDS_NOTHING || listing->tree.cli->pairs != NULL) {
            return;
        }
    }
    for (; run->count > 0; run->count--) {
        const char *const path = run->files[run->count - 1]->path;

        skip(listing, path);
        if (listing->tree.cli->snapshot != NULL) {
            (void)cgd_complain(listing->tree.cli, CGD_EXIT_OK,
                               "%t: this file is empty, so the snapshot leaves it out", path);
        }
    }
}

static void group(cgd_listing *listing, cgd_entry **files, cgd_entry *const *end)
{
    while (files < end) {
        cgd_benchmark *const benchmark = &listing->benchmarks[listing->count];

        benchmark->name = (*files)->name;
        for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
            cgd_run_files *const run = &benchmark->sides[side];

            run->files = files;
            while (files < end && (*files)->side == side &&
                   string_order((*files)->name, benchmark->name) == 0) {
                files++;
            }
            run->count = (size_t)(files - run->files);
            drop_if_empty(listing, run);
        }
        listing->paired += benchmark->sides[0].count > 0 && benchmark->sides[1].count > 0;
        listing->count += benchmark->sides[0].count + benchmark->sides[1].count > 0;
    }
}

bool cgd_list_suite(cgd_cli *cli, cgd_listing *listing)
{
    cgd_file_list *const tree = &listing->tree;

    *listing = (cgd_listing){.tree = {.cli = cli}};
    if (cli->pairs != NULL) {
        list_pairs(tree);
    } else {
        list_folders(tree);
    }
    /* These are smaller than the tree, which has left as much room as it took. */
    cgd_heap order = {cgd_arena_take(&cli->block, tree->count * sizeof(uint32_t)), 0,
                      entry_precedes, tree};
    cgd_entry **const files = cgd_arena_take(&cli->block, tree->count * sizeof(cgd_entry *));

    listing->benchmarks = cgd_arena_take(&cli->block, tree->count * sizeof(cgd_benchmark));
    for (cgd_entry *entry = tree->first; entry != NULL && !tree->has_failed; entry = entry->next) {
        if (!is_chosen(cli, entry)) {
            continue;
        }
        if (entry->head.holds == CGD_HOLDS_OTHER) {
            skip(listing, entry->path);
        } else {
            order.items[order.count++] = (uint32_t)((char *)entry - (char *)tree->first);
            listing->bytes += entry->size;
            listing->has_a_pipe |= entry->kind == CGD_PORT_SPECIAL;
            tree->has_failed = !cgd_check_outputs_apart(cli, entry->path);
        }
    }
    if (tree->has_failed) {
        return false;
    }
    cgd_sort(&order);
    for (size_t at = 0; at < order.count; at++) {
        files[at] = entry_at(tree, order.items[at]);
    }
    group(listing, files, files + order.count);
    return true;
}

void cgd_put_suffixes_found(const cgd_sink *sink, const cgd_listing *listing)
{
    cgd_span latest = cgd_span_of("");

    for (size_t count = 0; count < MOST_SUFFIXES; count++) {
        cgd_span least = {NULL, 0};

        for (const cgd_entry *entry = listing->tree.first; entry != NULL; entry = entry->next) {
            const cgd_span suffix = cgd_baseline_suffix(cgd_span_of(entry->path));

            if (cgd_order(suffix, latest) > 0 &&
                (least.length == 0 || cgd_order(suffix, least) < 0)) {
                least = suffix;
            }
        }
        if (least.length == 0) {
            return;
        }
        cgd_print(sink, count == 0 ? "; the suffixes found are %T" : ", %T", least);
        latest = least;
    }
}
