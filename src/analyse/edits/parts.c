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

static uint32_t list_entries(const cgd_parts *parts, bool has_calls)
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
        if (key->callee >= CGD_IN_EXTENT || (has_calls && key->callee != key->function)) {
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

void cgd_list_parts(const cgd_parts *parts, bool has_calls)
{
    const cgd_hunk *const hunks = parts->diff->hunks;
    const cgd_heap entries = {parts->order, list_entries(parts, has_calls), hunk_entry_precedes,
                              parts};
    cgd_part *part = NULL;

    for (uint32_t hunk = 0; hunk < parts->diff->hunk_count; hunk++) {
        parts->facts[hunks[hunk].edit].last = hunk;
    }
    cgd_sort(&entries);
    for (uint32_t at = 0; at < entries.count; at++) {
        const cgd_line_key *const key = &listed_entry(parts, at)->at;
        const uint32_t edit = hunks[key->wanted].edit;
        const bool has_run = is_on_changed_line(parts, key);

        if (part == NULL || part->row != key->function || part->edit != edit) {
            part = part != NULL ? part + 1 : parts->list;
            *part = (cgd_part){.row = key->function, .edit = edit, .first = at};
            parts->first[key->function + 1]++;
        }
        part->end = at + 1;
        part->is_extent |= key->callee == CGD_IN_EXTENT;
        part->traits |= hunks[key->wanted].traits;
        part->has_run |= has_run;
        parts->facts[key->wanted].has_run |= has_run;
    }
    for (uint32_t row = 0; row < cgd_row_count(parts->rows); row++) {
        parts->first[row + 1] += parts->first[row];
    }
}

/* Lines carry no figures of an event that counts calls, so the counts stand in. */
bool cgd_next_tally(const cgd_parts *parts, const cgd_part *part, size_t event,
                    cgd_part_sums *tally)
{
    const cgd_view *const view = parts->rows->view;
    uint32_t at = part->first + tally->read;

    if (at == part->end || part->is_extent) {
        return false;
    }
    *tally = (cgd_part_sums){.callee = listed_entry(parts, at)->at.callee};
    for (; at < part->end && listed_entry(parts, at)->at.callee == tally->callee; at++) {
        const cgd_line_entry *const entry = listed_entry(parts, at);
        const int64_t cost = view->events.kept[event].counts_calls
                                 ? (int64_t)(entry->count & INT64_MAX)
                                 : cgd_line_cost(view->lines, entry, event);
        const size_t side = entry->at.side;

        if (is_on_changed_line(parts, &entry->at)) {
            tally->cost[side] = cgd_clamped_sum(tally->cost[side], cost);
        }
        tally->all[side] = cgd_clamped_sum(tally->all[side], cost);
        tally->count[side] += entry->count;
    }
    tally->read = at - part->first;
    return true;
}

bool cgd_tally_calls(const cgd_parts *parts, const cgd_part *part, size_t event, uint32_t callee,
                     cgd_part_sums *tally)
{
    for (tally->read = 0; cgd_next_tally(parts, part, event, tally);) {
        if (tally->callee == callee) {
            return true;
        }
    }
    return false;
}
