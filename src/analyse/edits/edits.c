#include "analyse/edits/edits.h"

#include "analyse/edits/suspects.h"
#include "base/arith.h"
#include "base/mem.h"

/* Suspects are named once the largest unexplained cause is this share of the largest edit. An edit
 * whose own figure is over this share of that cause is named already. */
#define SUSPICIOUS_SHARE 8U

/* Covers what the lists lose to alignment. */
#define ENDS_OF_EDIT_LISTS 64U

static const cgd_view *view_of_edits(const cgd_edits *edits)
{
    return edits->causes->rows->view;
}

int64_t cgd_edits_delta(const cgd_edits *edits, uint32_t edit, size_t event)
{
    return edits->deltas[edit * view_of_edits(edits)->events.count + event];
}

static uint64_t size_of_edit(const cgd_edits *edits, uint32_t edit)
{
    return cgd_magnitude(cgd_edits_delta(edits, edit, view_of_edits(edits)->events.lead));
}

/* ---- Orders ---- */

static bool edit_precedes(const void *edits, uint32_t left, uint32_t right)
{
    return size_of_edit(edits, left) != size_of_edit(edits, right)
               ? size_of_edit(edits, left) > size_of_edit(edits, right)
               : left < right;
}

static bool suspect_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_hunk_facts *const facts = ((const cgd_edits *)context)->shares.parts.facts;

    return facts[left].suspicion != facts[right].suspicion
               ? facts[left].suspicion > facts[right].suspicion
               : edit_precedes(context, left, right);
}

static bool unexplained_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_shares *const shares = &((const cgd_edits *)context)->shares;
    const uint64_t left_size = cgd_magnitude(shares->held[left]);
    const uint64_t right_size = cgd_magnitude(shares->held[right]);

    return left_size != right_size ? left_size > right_size
                                   : cgd_name_precedes(shares->parts.rows, left, right);
}

static bool part_precedes(const void *context, uint32_t left_place, uint32_t right_place)
{
    const cgd_parts *const parts = context;
    const cgd_part *const left = &parts->list[left_place];
    const cgd_part *const right = &parts->list[right_place];

    return left->edit != right->edit ? left->edit < right->edit
           : cgd_magnitude(left->share) != cgd_magnitude(right->share)
               ? cgd_magnitude(left->share) > cgd_magnitude(right->share)
               : cgd_name_precedes(parts->rows, left->row, right->row);
}

typedef struct {
    const cgd_edits *edits;
    uint32_t edit;
} edit_query;

static const cgd_part *listed_part(const cgd_edits *edits, size_t index)
{
    return &edits->shares.parts.list[edits->listed_parts[index]];
}

static bool is_before_edit(const void *context, size_t index)
{
    const edit_query *const query = context;

    return listed_part(query->edits, index)->edit < query->edit;
}

const cgd_part *cgd_edits_part(const cgd_edits *edits, uint32_t edit, size_t index)
{
    const edit_query query = {edits, edit};
    const size_t first = cgd_search(edits->listed_count, is_before_edit, &query);

    return index < edits->listed_count - first && listed_part(edits, first + index)->edit == edit
               ? listed_part(edits, first + index)
               : NULL;
}

/* ---- Building ---- */

static void share_event(cgd_edits *edits, size_t event)
{
    cgd_shares *const shares = &edits->shares;
    const cgd_parts *const parts = &shares->parts;

    for (uint32_t row = 0; row < cgd_row_count(parts->rows); row++) {
        shares->held[row] = cgd_causes_held(edits->causes, row, event);
    }
    cgd_share_out(shares, event);
    for (cgd_part *part = parts->list; part < parts->list + parts->count; part++) {
        int64_t *const delta =
            &edits->deltas[part->edit * view_of_edits(edits)->events.count + event];

        *delta = cgd_clamped_sum(*delta, part->share);
        part->has_share |= part->share != 0;
    }
}

static void list_edits(cgd_edits *edits)
{
    const cgd_parts *const parts = &edits->shares.parts;
    cgd_heap listed = {edits->listed_parts, 0, part_precedes, parts};
    cgd_heap *const costly = &edits->costly.heap;

    for (uint32_t place = 0; place < parts->count; place++) {
        if (parts->list[place].has_share) {
            listed.items[listed.count++] = place;
        }
    }
    cgd_sort(&listed);
    edits->listed_count = (uint32_t)listed.count;
    for (size_t at = 0; at < listed.count; at++) {
        const uint32_t edit = listed_part(edits, at)->edit;
        bool has_cost = false;

        for (size_t event = 0; event < view_of_edits(edits)->events.count; event++) {
            has_cost |= cgd_edits_delta(edits, edit, event) != 0;
        }
        if (has_cost && (costly->count == 0 || costly->items[costly->count - 1] != edit)) {
            costly->items[costly->count++] = edit;
        }
    }
}

/* The list of reached functions has served, and makes room for this one. */
static void list_unexplained(cgd_edits *edits)
{
    const cgd_shares *const shares = &edits->shares;
    cgd_heap *const rows = &edits->unexplained.heap;

    *rows = (cgd_heap){shares->reached, 0, unexplained_precedes, edits};
    for (uint32_t row = 0; row < cgd_row_count(shares->parts.rows); row++) {
        if (shares->held[row] != 0) {
            rows->items[rows->count++] = row;
        }
    }
}

static void list_suspects(cgd_edits *edits)
{
    const cgd_parts *const parts = &edits->shares.parts;
    cgd_heap *const suspects = &edits->suspects.heap;

    if (edits->unexplained.heap.count == 0) {
        return;
    }
    const uint32_t row = cgd_ranked(&edits->unexplained, 0);
    const uint64_t largest =
        edits->costly.heap.count > 0 ? size_of_edit(edits, cgd_ranked(&edits->costly, 0)) : 0;

    if (cgd_magnitude(edits->shares.held[row]) >= largest / SUSPICIOUS_SHARE) {
        const cgd_span file = cgd_file_of(view_of_edits(edits), cgd_named_item(parts->rows, row));

        cgd_suspect_around(parts, row, cgd_path_in_project(&edits->shares.project, file));
        for (uint32_t edit = 0; edit < parts->diff->hunk_count; edit++) {
            if (parts->facts[edit].suspicion != CGD_UNSUSPECTED &&
                size_of_edit(edits, edit) <=
                    cgd_magnitude(edits->shares.held[row]) / SUSPICIOUS_SHARE) {
                suspects->items[suspects->count++] = edit;
            }
        }
    }
}

static bool has_room(const cgd_view *view, const cgd_arena *room)
{
    const uint64_t per_hunk =
        CGD_PARTS_PER_HUNK + 2 * sizeof(uint32_t) + view->events.count * sizeof(int64_t);

    return view->options->diff->hunk_count * per_hunk +
               (uint64_t)view->lines->entries.count * (CGD_PARTS_PER_ENTRY + sizeof(uint32_t)) +
               (uint64_t)cgd_item_count(view) * CGD_SHARES_PER_ROW + ENDS_OF_EDIT_LISTS <=
           cgd_arena_left(room);
}

static void take_edit_lists(cgd_edits *edits, cgd_arena *room)
{
    const size_t hunks = edits->shares.parts.diff->hunk_count;
    const size_t size = hunks * view_of_edits(edits)->events.count * sizeof *edits->deltas;

    edits->listed_parts = cgd_arena_take(room, edits->shares.parts.count * sizeof(uint32_t));
    edits->costly.heap =
        (cgd_heap){cgd_arena_take(room, hunks * sizeof(uint32_t)), 0, edit_precedes, edits};
    edits->suspects.heap =
        (cgd_heap){cgd_arena_take(room, hunks * sizeof(uint32_t)), 0, suspect_precedes, edits};
    edits->deltas = memset(cgd_arena_take(room, size), 0, size);
}

/* A Rust program has the standard library's lines, whether or not it has its own. */
static bool has_own_function(const cgd_view *view, size_t side)
{
    bool has_any = false;

    for (uint32_t item = 0; item < cgd_item_count(view) && !has_any; item++) {
        has_any = cgd_is_seen(cgd_item_at(view, item), side) && !cgd_is_foreign(view, item);
    }
    return has_any;
}

/* False unless each side has lines, but for a base that was stored without them. */
static bool check_sides(const cgd_project *project, cgd_notes *notes)
{
    const cgd_view *const view = project->view;
    bool can_judge = true;

    for (cgd_side side = CGD_BASE; side <= CGD_CAND; side++) {
        const bool is_old = side == CGD_BASE && view->sources[side].is_snapshot;

        if (!view->sources[side].has_lines ||
            (project->roots[side].text == NULL && !has_own_function(view, side))) {
            cgd_add_sided_note(notes, is_old ? CGD_NOTE_OLD_SNAPSHOT : CGD_NOTE_NO_LINES, side);
            can_judge &= is_old;
        }
    }
    return can_judge;
}

static void note_diff(const cgd_project *project, cgd_notes *notes)
{
    const cgd_diff *const diff = project->view->options->diff;

    if (diff->last_file != 0 && project->roots[CGD_BASE].text == NULL &&
        project->roots[CGD_CAND].text == NULL) {
        cgd_add_note(notes, CGD_NOTE_DIFF_UNMATCHED);
    }
    if (diff->has_whole_files) {
        cgd_add_note(notes, CGD_NOTE_WHOLE_FILES);
    }
}

void cgd_edits_build(cgd_edits *edits, const cgd_causes *causes, cgd_arena *room, cgd_notes *notes)
{
    const cgd_view *const view = causes->rows->view;
    cgd_shares *const shares = &edits->shares;
    cgd_arena spare = cgd_line_table_spare(view->lines);

    room = cgd_arena_left(room) > cgd_arena_left(&spare) ? room : &spare;
    edits->causes = causes;
    *shares = (cgd_shares){.parts = {.rows = causes->rows,
                                     .diff = view->options->diff,
                                     .has_calls = causes->graph != NULL},
                           .project = {.view = view},
                           .graph = causes->graph,
                           .focus = causes->focus,
                           .has_one_side = !view->sources[CGD_BASE].has_lines};
    if (view->sites == NULL || view->lines->has_lost || !has_room(view, room)) {
        cgd_add_note(notes, CGD_NOTE_LINES_DROPPED);
        return;
    }
    cgd_find_project(&shares->project);
    if (!check_sides(&shares->project, notes)) {
        return;
    }
    note_diff(&shares->project, notes);
    cgd_list_parts(&shares->parts, room);
    cgd_prepare_shares(shares, room);
    take_edit_lists(edits, room);
    shares->has_rival = cgd_suspect_hunks(&shares->parts);
    for (size_t event = 0; event < view->events.count; event++) {
        if (event != view->events.lead) {
            share_event(edits, event);
        }
    }
    share_event(edits, view->events.lead);
    list_edits(edits);
    list_unexplained(edits);
    list_suspects(edits);
}
