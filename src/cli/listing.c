#include "cli/listing.h"

#include "base/arith.h"
#include "base/glob.h"
#include "base/mem.h"
#include "base/sort.h"
#include "base/span.h"
#include "cli/console.h"
#include "cli/describe.h"
#include "cli/output.h"
#include "cli/places.h"
#include "cli/probe.h"
#include "cli/run_name.h"
#include "cli/table_file.h"

typedef struct {
    cgd_listing *listing;
    const cgd_entry *folder;
} visitor;

bool cgd_complain_of_size(cgd_cli *cli)
{
    const cgd_problem problem = {
        NULL, 0, "the suite is too large for this build; split it, or raise CGD_MEMORY", NULL};

    return cgd_complain(cli, CGD_EXIT_BEYOND, &problem);
}

static cgd_entry *entry_at(const cgd_listing *listing, size_t offset)
{
    return (cgd_entry *)(void *)(listing->start + offset);
}

const cgd_entry *cgd_listed(const cgd_listing *listing, size_t index)
{
    return entry_at(listing, listing->order[index]);
}

/* Appends an entry with room for a name, which it leaves empty. The listing may take half the
 * block. */
static cgd_entry *add(cgd_listing *listing, cgd_span path, size_t name_length, cgd_side side)
{
    const size_t size = cgd_align(sizeof(cgd_entry) + path.length + name_length + 2);
    cgd_entry *const entry = entry_at(listing, listing->size);

    if (listing->size + size > cgd_arena_left(&listing->cli->block) / 2 ||
        path.length >= UINT16_MAX) {
        listing->is_sound = listing->is_sound && cgd_complain_of_size(listing->cli);
        return NULL;
    }
    memset(entry, 0, size);
    entry->size = (uint32_t)size;
    entry->name_offset = (uint16_t)(path.length + 1);
    entry->side = (uint8_t)side;
    memcpy(entry->path, path.text, path.length);
    listing->size += size;
    return entry;
}

static void visit(void *context, const char *name)
{
    const visitor *const in = context;
    const bool has_slash = cgd_ends(cgd_span_of(in->folder->path), "/");
    const char *const parts[] = {in->folder->path, has_slash ? "" : "/", name, NULL};
    char path[CGD_PATH_SIZE];
    cgd_port_info info = {.kind = CGD_PORT_FILE}; /* a broken link is a file that fails to open */

    if (cgd_is(cgd_span_of(name), ".") || cgd_is(cgd_span_of(name), "..") ||
        cgd_is_draft(cgd_span_of(name)) || !in->listing->is_sound) {
        return;
    }
    if (!cgd_join_path(path, parts)) {
        in->listing->is_sound =
            cgd_complain_of_port(in->listing->cli, in->folder->path, CGD_PORT_FAILED);
        return;
    }
    (void)cgd_port_inspect(path, &info);
    /* A link to a folder could lead round in a circle. */
    if (info.kind == CGD_PORT_SPECIAL || (info.kind == CGD_PORT_FOLDER && info.is_link)) {
        return;
    }
    cgd_entry *const entry =
        add(in->listing, cgd_span_of(path), cgd_span_of(path + in->folder->root_length).length,
            (cgd_side)in->folder->side);

    if (entry != NULL) {
        entry->root_length = in->folder->root_length;
        entry->is_folder = info.kind == CGD_PORT_FOLDER;
        if (!entry->is_folder) {
            cgd_describe_file(in->listing, entry, path);
        }
    }
}

/* The listing is its own queue of folders, so there is no recursion. */
static void list_folders(cgd_listing *listing)
{
    cgd_cli *const cli = listing->cli;

    for (size_t at = 0; at < cli->operand_count; at++) {
        const cgd_span root = cgd_span_of(cli->operands[at]);
        cgd_entry *const entry =
            add(listing, root, 0, at + 1 < cli->operand_count ? CGD_BASE : CGD_CAND);

        if (entry != NULL) {
            entry->is_folder = true;
            entry->root_length = (uint16_t)(root.length + !cgd_ends(root, "/"));
        }
    }
    for (size_t at = 0; at < listing->size && listing->is_sound;
         at += entry_at(listing, at)->size) {
        visitor in = {listing, entry_at(listing, at)};
        const cgd_port_result result =
            in.folder->is_folder ? cgd_port_list(in.folder->path, visit, &in) : CGD_PORT_OK;
        cgd_port_info info;

        if (result == CGD_PORT_MISSING && cgd_port_inspect(in.folder->path, &info) == CGD_PORT_OK) {
            listing->is_sound =
                cgd_complain_of_usage(cli, "'%' is not a folder; give one", in.folder->path);
        } else if (result != CGD_PORT_OK) {
            listing->is_sound = cgd_complain_of_port(cli, in.folder->path, result);
        }
    }
}

static bool take_pair(void *context, const cgd_table_row *row)
{
    cgd_listing *const listing = context;
    const cgd_span name = row->fields[0];

    if (row->count < 2 || row->count == CGD_MOST_FIELDS || name.length == 0) {
        return cgd_complain_of_row(listing->cli, CGD_EXIT_BAD, row,
                                   "this is not a name, a base and a candidate with tabs between; "
                                   "fix it, or start it with #");
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const cgd_span path = row->fields[1 + side];
        cgd_entry *const entry =
            path.length > 0 ? add(listing, path, name.length, (cgd_side)side) : NULL;

        if (entry != NULL) {
            memcpy(entry->path + entry->name_offset, name.text, name.length);
        }
    }
    return listing->is_sound;
}

static bool matches_any(const cgd_list *globs, const char *name)
{
    for (size_t at = 0; at < globs->count; at++) {
        if (cgd_glob_matches(cgd_span_of(globs->items[at]), cgd_span_of(name))) {
            return true;
        }
    }
    return false;
}

static bool is_chosen(const cgd_cli *cli, const cgd_entry *entry)
{
    return !entry->is_folder && entry->side != CGD_BOTH &&
           !matches_any(&cli->excludes, cgd_entry_name(entry)) &&
           (cli->includes.count == 0 || matches_any(&cli->includes, cgd_entry_name(entry)));
}

/* A log beside profiles may look like a capture. A snapshot may have been made of one, so it speaks
 * for its own side alone. */
static void skip_captures_beside_profiles(const cgd_listing *listing)
{
    bool has_profile[CGD_BOTH + 1] = {false};

    for (size_t at = 0; at < listing->size; at += entry_at(listing, at)->size) {
        cgd_entry *const entry = entry_at(listing, at);

        if (entry->holds == CGD_HOLDS_TEXT && is_chosen(listing->cli, entry)) {
            entry->holds = (uint8_t)cgd_probe(listing->cli, entry->path);
            entry->is_skipped = entry->holds == CGD_HOLDS_TEXT;
        }
        has_profile[entry->side] |= entry->holds == CGD_HOLDS_SNAPSHOT;
        if (entry->holds == CGD_HOLDS_PROFILE && entry->side != CGD_BOTH) {
            has_profile[CGD_BASE] = has_profile[CGD_CAND] = true;
        }
    }
    for (size_t at = 0; at < listing->size; at += entry_at(listing, at)->size) {
        cgd_entry *const entry = entry_at(listing, at);

        entry->is_skipped |= entry->holds == CGD_HOLDS_CAPTURE && has_profile[entry->side];
    }
}

static int name_order(const cgd_entry *left, const cgd_entry *right)
{
    return cgd_order(cgd_span_of(cgd_entry_name(left)), cgd_span_of(cgd_entry_name(right)));
}

static bool precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_entry *const first = entry_at(context, left);
    const cgd_entry *const second = entry_at(context, right);
    int order = name_order(first, second);

    order = order != 0 ? order : first->side - second->side;
    return (order != 0 ? order : cgd_order(cgd_span_of(first->path), cgd_span_of(second->path))) <
           0;
}

size_t cgd_scenario_end(const cgd_listing *listing, size_t first)
{
    size_t end = first + 1;

    while (end < listing->count &&
           name_order(cgd_listed(listing, first), cgd_listed(listing, end)) == 0) {
        end++;
    }
    return end;
}

/* A known suffix, or else what follows the ".out" and the numbers of a run. */
static cgd_span suffix_of(const cgd_entry *entry)
{
    const cgd_span path = cgd_span_of(entry->path);
    const cgd_span known = cgd_baseline_suffix(path);
    cgd_span rest = cgd_after(path, cgd_past_last(path, '/'));

    rest = cgd_after(rest, cgd_find(rest, ".out"));
    (void)cgd_eat(&rest, ".out");
    while (cgd_is_digit(cgd_at(rest, 0)) || cgd_is_digit(cgd_at(rest, 1))) {
        rest = cgd_after(rest, 1);
    }
    return known.length > 0 ? known : rest;
}

size_t cgd_find_suffixes(const cgd_listing *listing, cgd_span *suffixes, size_t most)
{
    size_t count = 0;

    for (size_t at = 0; at < listing->size && count < most; at += entry_at(listing, at)->size) {
        const cgd_span suffix = suffix_of(entry_at(listing, at));
        size_t place = 0;

        while (place < count && cgd_order(suffixes[place], suffix) < 0) {
            place++;
        }
        if (suffix.length > 0 && !entry_at(listing, at)->is_folder &&
            (place == count || !cgd_equal(suffixes[place], suffix))) {
            memmove(&suffixes[place + 1], &suffixes[place], (count++ - place) * sizeof suffix);
            suffixes[place] = suffix;
        }
    }
    return count;
}

bool cgd_list_suite(cgd_cli *cli, cgd_listing *listing)
{
    const cgd_listing empty = {cli, cli->block.next, 0, NULL, 0, 0, true};
    const cgd_table_form form = {
        "\t;, ", {"scenario|name|", "base|baseline|", "cand|candidate|new|head|"}, true};

    *listing = empty;
    if (cli->pairs == NULL) {
        list_folders(listing);
    } else if (!cgd_read_table(cli, cli->pairs, &form, take_pair, listing)) {
        return false;
    }
    (void)cgd_arena_take(&cli->block, listing->size);
    listing->order = cgd_arena_take(&cli->block, 0);
    for (size_t at = 0; at < listing->size && listing->is_sound;
         at += entry_at(listing, at)->size) {
        if (is_chosen(cli, entry_at(listing, at))) {
            listing->order[listing->count++] = (uint32_t)at;
            listing->is_sound = cgd_check_outputs_apart(cli, entry_at(listing, at)->path);
        }
    }
    (void)cgd_arena_take(&cli->block, listing->count * sizeof *listing->order);
    if (listing->is_sound && cli->includes.count == 0) {
        skip_captures_beside_profiles(listing);
    }

    const cgd_heap heap = {listing->order, listing->count, precedes, listing};

    cgd_sort(&heap);
    for (size_t at = 0; at < listing->count; at = cgd_scenario_end(listing, at)) {
        listing->scenario_count++;
    }
    return listing->is_sound;
}
