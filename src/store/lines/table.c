#include "store/lines/table.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/path.h"
#include "base/sort.h"
#include "base/span.h"
#include "store/edits/diff.h"

#define MOST_ENTRIES (UINT32_C(1) << 28)
#define FIRST_INDEX 64U
#define INDEX_GROWTH 4U

/* A full table frees at least this share of itself, so that it is seldom full. */
#define FREED_SHARE 8U

/* A function's worth is the bit length of its cost, and then this many bits of its key. */
#define TIE_BITS 8U
#define WORTHS (65U << TIE_BITS)

static void index_entries(cgd_line_table *table, size_t most)
{
    most = cgd_smaller(most, table->capacity);
    cgd_map_index(&table->entries, table->end - cgd_align(cgd_index_size(most)), most);
}

void cgd_line_table_open(cgd_line_table *table, const cgd_view *view, cgd_arena room)
{
    const size_t size = sizeof(cgd_line_entry) + view->events.count * sizeof(int64_t);

    *table = (cgd_line_table){
        .view = view,
        .entries = {.items = room.next, .item_size = size},
        .end = room.end,
        .capacity = (uint32_t)cgd_smaller(
            (size_t)cgd_scale(cgd_arena_left(&room), 1, size + CGD_LINE_SPARE), MOST_ENTRIES),
        .event_count = (uint32_t)view->events.count};
    if (table->capacity == 0) {
        cgd_line_table_give_up(table);
    } else {
        index_entries(table, FIRST_INDEX);
    }
}

void cgd_line_table_give_up(cgd_line_table *table)
{
    table->entries.count = table->capacity = 0;
    table->end = table->entries.items;
    table->has_lost = true;
}

cgd_arena cgd_line_table_spare(const cgd_line_table *table)
{
    const cgd_arena spare = {(uint8_t *)cgd_line_entry_at(table, table->entries.count), table->end};

    return spare;
}

/* ---- Dropping entries ---- */

static uint64_t hash_of_line(const cgd_line_key *key)
{
    return cgd_hash_pair(cgd_hash_pair((uint64_t)key->function << 32 | key->file, key->side),
                         (uint64_t)key->callee << 32 | key->line);
}

static uint32_t worth_of(const cgd_line_table *table, const cgd_line_entry *entry)
{
    const cgd_item *const function = cgd_item_at(table->view, entry->at.function);
    const int64_t *const costs = &function->costs[2 * table->view->events.lead];

    return cgd_bit_length(cgd_magnitude(costs[CGD_BASE]) | cgd_magnitude(costs[CGD_CAND]))
               << TIE_BITS |
           (uint32_t)(function->key >> (64 - TIE_BITS));
}

static bool frees_too_little(const void *context, size_t least_worth)
{
    const cgd_line_table *const table = context;
    uint32_t freed = 0;

    for (uint32_t at = 0; at < table->entries.count; at++) {
        freed += worth_of(table, cgd_line_entry_at(table, at)) < least_worth;
    }
    return freed <= table->capacity / FREED_SHARE;
}

/* Closes the gaps that entries without a function leave. */
static void sweep_entries(cgd_line_table *table)
{
    uint32_t kept = 0;

    for (uint32_t at = 0; at < table->entries.count; at++) {
        cgd_line_entry *const entry = cgd_line_entry_at(table, at);

        if (entry->at.function != CGD_NONE) {
            entry->hash = hash_of_line(&entry->at);
            memmove(cgd_line_entry_at(table, kept++), entry, table->entries.item_size);
        }
    }
    table->has_lost |= kept < table->entries.count;
    table->entries.count = kept;
    index_entries(table, table->entries.most);
}

static void drop_cheapest(cgd_line_table *table)
{
    const size_t least_worth = cgd_search(WORTHS, frees_too_little, table);

    for (uint32_t at = 0; at < table->entries.count; at++) {
        cgd_line_entry *const entry = cgd_line_entry_at(table, at);

        if (worth_of(table, entry) < least_worth) {
            entry->at.function = CGD_NONE;
        }
    }
    sweep_entries(table);
}

void cgd_line_table_renumber(cgd_line_table *table, const uint32_t *numbers)
{
    for (uint32_t at = 0; at < table->entries.count; at++) {
        cgd_line_key *const key = &cgd_line_entry_at(table, at)->at;
        const bool has_file = key->file != CGD_NONE;

        key->file = has_file ? numbers[key->file] : CGD_NONE;
        key->function = has_file && key->file == CGD_NONE ? CGD_NONE : numbers[key->function];
    }
    if (table->entries.count > 0) {
        sweep_entries(table);
    }
}

/* ---- Adding entries ---- */

/* NULL if the table has been given up. */
static cgd_line_entry *entry_for(cgd_line_table *table, const cgd_line_key *key)
{
    while (table->capacity > 0) {
        const uint32_t number = cgd_map_put(&table->entries, hash_of_line(key));

        if (number != CGD_NONE) {
            cgd_line_entry *const entry = cgd_line_entry_at(table, number);

            entry->at = *key;
            return entry;
        }
        if (table->entries.count < table->capacity) {
            index_entries(table, (size_t)table->entries.count * INDEX_GROWTH);
        } else if (table->view->options->by == CGD_BY_LINE) {
            drop_cheapest(table);
        } else {
            cgd_line_table_give_up(table);
        }
    }
    return NULL;
}

/* The diff whose lines alone are kept, or NULL. */
static const cgd_diff *diff_of(const cgd_line_table *table)
{
    const cgd_options *const options = table->view->options;

    return options->by == CGD_BY_LINE || options->snapshot ? NULL : options->diff;
}

static uint32_t judge_file(const cgd_line_table *table, size_t side, cgd_span file)
{
    if (diff_of(table) == NULL) {
        return !cgd_is_system_path(file);
    }
    cgd_span root = {NULL, 0};
    const uint32_t found = cgd_diff_find_file(diff_of(table), side, file, &root);

    /* With the slash that follows it. */
    return found != 0 && !cgd_is_system_path(cgd_before(file, root.length + 1)) ? found : 0;
}

uint32_t cgd_line_table_wants(cgd_line_table *table, size_t side, cgd_span file)
{
    const uint64_t hash = cgd_hash_seeded(file, (uint32_t)side);
    const size_t place = (size_t)(hash >> 32) % CGD_RECENT_FILES;

    if (table->recent_files[place] != hash) {
        table->recent_files[place] = hash;
        table->recent_answers[place] = judge_file(table, side, file);
    }
    return table->recent_answers[place];
}

bool cgd_line_table_has_met(const cgd_line_table *table, uint32_t side, uint32_t file)
{
    const cgd_line_key key = {side, CGD_NONE, file, 0, CGD_NONE, 0};

    return cgd_map_find(&table->entries, hash_of_line(&key)) != CGD_NONE;
}

/* Files whose hunks never ran also help to tell where the project lies. */
static void meet_file(cgd_line_table *table, const cgd_line_key *key)
{
    if (table->latest.wanted == 0 || table->latest.file != key->file ||
        table->latest.side != key->side) {
        table->latest = (cgd_line_key){key->side, CGD_NONE, key->file, 0, CGD_NONE, key->wanted};
        (void)entry_for(table, &table->latest);
    }
}

void cgd_add_line_costs(const cgd_line_table *table, cgd_line_entry *entry, const int64_t *costs)
{
    for (uint32_t event = 0; event < table->event_count; event++) {
        entry->costs[event] = cgd_clamped_sum(entry->costs[event], costs[event]);
    }
}

void cgd_line_table_add(cgd_line_table *table, const cgd_line_key *key, uint64_t count,
                        const int64_t *costs)
{
    const cgd_options *const options = table->view->options;
    cgd_line_key at = *key;

    if (at.callee != CGD_NONE && (at.callee & CGD_TO_DEEPER) != 0) {
        return; /* the first level of a recursion has its cost */
    }
    if (diff_of(table) != NULL) {
        const cgd_hunk *const hunk = cgd_diff_hunk_near(options->diff, at.wanted, at.side, at.line);

        meet_file(table, key);
        if (hunk == NULL || at.line == 0) {
            return;
        }
        if (at.line > hunk->from[at.side] && at.line < hunk->end[at.side]) {
            at.line = hunk->from[at.side]; /* one entry serves for all of a hunk's lines */
        }
    } else if (options->by == CGD_BY_LINE && at.callee != CGD_NONE) {
        if (!options->inclusive || at.callee >> CGD_CALL_KIND_BITS == at.function) {
            return;
        }
        at.callee = CGD_ANY_CALLEE;
    }
    cgd_line_entry *const entry = entry_for(table, &at);

    if (entry != NULL) {
        entry->count += count;
        cgd_add_line_costs(table, entry, costs);
    }
}

/* An extent runs on to the next function, so it may end in other code: a definition, or the start
 * of a hunk that is the next function's. */
static bool is_in_function(const cgd_hunk *hunk, const cgd_line_key *key, uint32_t last)
{
    return hunk->from[key->side] != hunk->end[key->side] &&
           (hunk->from[key->side] <= key->line ||
            ((hunk->traits & CGD_HUNK_DEFINES) == 0 && hunk->end[key->side] - 1 <= last));
}

void cgd_line_table_extent(cgd_line_table *table, const cgd_line_key *key, uint32_t last)
{
    const cgd_diff *const diff = diff_of(table);

    if (diff == NULL) {
        return;
    }
    meet_file(table, key);
    for (uint32_t at = cgd_diff_hunk_from(diff, key->wanted, key->side, key->line);
         at < diff->hunk_count && diff->hunks[at].file == key->wanted &&
         diff->hunks[at].from[key->side] <= last;
         at++) {
        if (is_in_function(&diff->hunks[at], key, last)) {
            cgd_line_key in_hunk = *key;

            in_hunk.line = diff->hunks[at].from[key->side];
            in_hunk.callee = CGD_IN_EXTENT;
            (void)entry_for(table, &in_hunk);
        }
    }
}
