#include "analyse/edits/parts.h"

#include "base/arith.h"
#include "base/sort.h"

/* Once listed, an entry's function and callee are rows, and `wanted` is its hunk. */
static cgd_line_entry *listed_entry(const cgd_parts *parts, uint32_t place)
{
    return cgd_line_entry_at(parts->rows->view->lines, parts->order[place]);
}

static bool is_on_changed_line(const cgd_parts *parts, const cgd_line_key *key)
{
    const cgd_hunk *const hunk = &parts->diff->hunks[key->wanted];

    return key->line >= hunk->from[key->side] && key->line < hunk->end[key->side];
}

/* A snapshot gives each function's first line with no cost. */
static bool has_figures(const cgd_line_table *table, const cgd_line_entry *entry)
{
    bool has_any = entry->at.callee != CGD_NONE;

    for (uint32_t event = 0; event < table->event_count; event++) {
        has_any |= entry->costs[event] != 0;
    }
    return has_any;
}

static uint32_t list_entries(cgd_parts *parts)
{
    const cgd_line_table *const table = parts->rows->view->lines;
    uint32_t count = 0;

    for (uint32_t at = 0; at < table->entries.count; at++) {
        cgd_line_entry *const entry = cgd_line_entry_at(table, at);
        cgd_line_key *const key = &entry->at;
        const cgd_hunk *const hunk =
            cgd_diff_hunk_near(parts->diff, key->wanted, key->side, key->line);

        if (key->function == CGD_NONE || hunk == NULL || !has_figures(table, entry)) {
            continue;
        }
        key->wanted = (uint32_t)(hunk - parts->diff->hunks);
        key->function = cgd_row_of_item(parts->rows, key->function, key->side);
        if (key->callee < CGD_IN_EXTENT) {
            key->callee =
                cgd_row_of_item(parts->rows, key->callee >> CGD_CALL_KIND_BITS, key->side);
        }
        if (key->callee >= CGD_IN_EXTENT || (parts->has_calls && key->callee != key->function)) {
            parts->order[count++] = at;
        }
    }
    return count;
}

static bool hunk_entry_precedes(const void *context, uint32_t left_entry, uint32_t right_entry)
{
    const cgd_parts *const parts = context;
    const cgd_line_key *const left = &cgd_line_entry_at(parts->rows->view->lines, left_entry)->at;
    const cgd_line_key *const right = &cgd_line_entry_at(parts->rows->view->lines, right_entry)->at;
    const uint32_t left_edit = parts->diff->hunks[left->wanted].edit;
    const uint32_t right_edit = parts->diff->hunks[right->wanted].edit;

    return left->function != right->function ? left->function < right->function
           : left_edit != right_edit         ? left_edit < right_edit
                                             : left->callee < right->callee;
}

/* An extent cannot tell its function's hunks apart, so they become one edit. */
static void add_to_part(cgd_parts *parts, cgd_part *part, const cgd_line_entry *entry)
{
    cgd_hunk_facts *const edit = &parts->facts[part->edit];
    const bool has_run = is_on_changed_line(parts, &entry->at);

    part->end++;
    part->has_run |= has_run;
    parts->facts[entry->at.wanted].has_run |= has_run;
    if (entry->at.callee == CGD_IN_EXTENT) {
        part->is_extent = true;
        if (parts->diff->hunks[entry->count].file == parts->diff->hunks[part->edit].file) {
            edit->last = (uint32_t)cgd_larger(edit->last, (size_t)entry->count);
        }
    }
}

static void group_entries(cgd_parts *parts, uint32_t entry_count)
{
    cgd_part *part = NULL;

    for (uint32_t at = 0; at < entry_count; at++) {
        const cgd_line_entry *const entry = listed_entry(parts, at);
        const uint32_t edit = parts->diff->hunks[entry->at.wanted].edit;

        if (part == NULL || part->row != entry->at.function ||
            (part->edit != edit && !part->is_extent)) {
            part = &parts->list[parts->count++];
            *part = (cgd_part){.row = entry->at.function, .edit = edit, .first = at, .end = at};
        }
        add_to_part(parts, part, entry);
    }
}

void cgd_list_parts(cgd_parts *parts, cgd_arena *room)
{
    const cgd_diff *const diff = parts->diff;
    const uint32_t most = parts->rows->view->lines->entries.count;

    parts->facts = cgd_arena_take(room, diff->hunk_count * sizeof *parts->facts);
    parts->order = cgd_arena_take(room, most * sizeof *parts->order);
    parts->list = cgd_arena_take(room, most * sizeof *parts->list);
    for (uint32_t hunk = 0; hunk < diff->hunk_count; hunk++) {
        parts->facts[hunk] = (cgd_hunk_facts){.last = hunk};
        parts->facts[diff->hunks[hunk].edit].last = hunk;
    }
    const cgd_heap entries = {parts->order, list_entries(parts), hunk_entry_precedes, parts};

    cgd_sort(&entries);
    group_entries(parts, (uint32_t)entries.count);
}

typedef struct {
    const cgd_part *list;
    uint32_t row;
} part_query;

static bool part_is_before(const void *context, size_t index)
{
    const part_query *const query = context;

    return query->list[index].row < query->row;
}

cgd_part *cgd_parts_of(const cgd_parts *parts, uint32_t row, cgd_part **end)
{
    const part_query query = {parts->list, row};
    cgd_part *const first = parts->list + cgd_search(parts->count, part_is_before, &query);

    for (*end = first; *end < parts->list + parts->count && (*end)->row == row;) {
        ++*end;
    }
    return first;
}

/* Lines carry no figures of an event that counts calls, so the counts stand in. */
bool cgd_next_tally(const cgd_parts *parts, const cgd_part *part, size_t event, cgd_tally *tally)
{
    const cgd_view *const view = parts->rows->view;
    uint32_t at = part->first + tally->read;

    if (at == part->end || part->is_extent) {
        return false;
    }
    *tally = (cgd_tally){.callee = listed_entry(parts, at)->at.callee};
    for (; at < part->end && listed_entry(parts, at)->at.callee == tally->callee; at++) {
        const cgd_line_entry *const entry = listed_entry(parts, at);
        const int64_t cost = view->events.kept[event].counts_calls
                                 ? (int64_t)(entry->count & INT64_MAX)
                                 : cgd_line_cost(view->lines, entry, event);
        int64_t *const sums = is_on_changed_line(parts, &entry->at) ? tally->cost : tally->beside;

        sums[entry->at.side] = cgd_clamped_sum(sums[entry->at.side], cost);
        tally->count[entry->at.side] += entry->count;
    }
    tally->read = at - part->first;
    return true;
}

bool cgd_tally_calls(const cgd_parts *parts, const cgd_part *part, size_t event, uint32_t callee,
                     cgd_tally *tally)
{
    for (tally->read = 0; cgd_next_tally(parts, part, event, tally);) {
        if (tally->callee == callee) {
            return true;
        }
    }
    return false;
}
