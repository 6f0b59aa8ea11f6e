#include "analyse/edits/edits.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/path.h"

/* Suspects are named once the largest unexplained cause is this share of the largest edit. An edit
 * whose own figure is over this share of that cause is named already. */
#define SUSPICIOUS_SHARE 8U

/* Files that have no code of their own, but make or change that of others. */
#define FAR_REACHING                                                                               \
    ".h|.hh|.hpp|.hxx|.inc|.inl|.def|.in|.ld|.mk|.cmake|akefile|CMakeLists.txt|meson.build|"       \
    "configure.ac|Cargo.toml|Cargo.lock|config.toml|rust-toolchain.toml|build.rs|"

/* Why an edit may have changed the cost somewhere else than at its own lines; weakest first. */
typedef enum {
    UNSUSPECTED,
    SUSPECT_NEAR,     /* only the lines beside it ran */
    SUSPECT_RAN,      /* it ran, and may have handed on other data */
    SUSPECT_ADDS,     /* it adds to a header, the definitions or the build's settings */
    SUSPECT_BESIDE,   /* it never ran, and shares a file with the largest unexplained cause */
    SUSPECT_REPLACES, /* it replaces some of a header or a setting */
    SUSPECT_INSIDE,   /* it is in the largest unexplained cause, or calls it */
    SUSPECT_REDEFINES /* it replaces a macro or a constant */
} suspicion;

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

const cgd_part *cgd_edits_part(const cgd_edits *edits, uint32_t edit, size_t index)
{
    const cgd_parts *const parts = &edits->shares.parts;
    const size_t first = parts->facts[edit].first_listed;
    const cgd_part *const part = index < edits->listed_count - first
                                     ? &parts->list[edits->listed_parts[first + index]]
                                     : NULL;

    return part != NULL && part->edit == edit ? part : NULL;
}

/* ---- Suspects ---- */

static void suspect(const cgd_parts *parts, uint32_t hunk, suspicion why)
{
    cgd_hunk_facts *const edit = &parts->facts[parts->diff->hunks[hunk].edit];

    edit->suspicion = (uint8_t)cgd_larger(edit->suspicion, why);
}

/* From the diff and from what ran. True if some edit replaces what other code is made from: it is
 * then a rival to any edit for which the evidence is weak. */
static bool suspect_hunks(const cgd_parts *parts)
{
    const cgd_diff *const diff = parts->diff;
    bool reaches_far = false;
    bool has_rival = false;

    for (uint32_t at = 0; at < diff->hunk_count; at++) {
        const cgd_hunk *const hunk = &diff->hunks[at];
        const bool defines = (hunk->traits & CGD_HUNK_DEFINES) != 0;
        const bool replaces = hunk->from[CGD_BASE] != hunk->end[CGD_BASE];

        if (at == 0 || hunk->file != hunk[-1].file) {
            reaches_far =
                cgd_path_ends_in(cgd_diff_file_at(diff, hunk->file)->paths[CGD_CAND], FAR_REACHING);
        }
        if (!parts->facts[at].has_run && (reaches_far || defines)) {
            suspect(parts, at,
                    !replaces ? SUSPECT_ADDS
                    : defines ? SUSPECT_REDEFINES
                              : SUSPECT_REPLACES);
            has_rival |= replaces;
        }
    }
    return has_rival;
}

/* The edits in and around a function whose change is unexplained. */
static void suspect_around(const cgd_shares *shares, uint32_t row)
{
    const cgd_parts *const parts = &shares->parts;
    const cgd_span path = cgd_file_of(parts->rows->view, cgd_named_item(parts->rows, row));
    cgd_span root = {NULL, 0};
    const uint32_t file = cgd_diff_find_file(parts->diff, CGD_CAND,
                                             cgd_path_in_project(&shares->project, path), &root);
    cgd_part_sums calls;

    for (uint32_t at = 0; at < parts->diff->hunk_count; at++) {
        if (parts->diff->hunks[at].file == file && root.length == 0 && !parts->facts[at].has_run) {
            suspect(parts, at, SUSPECT_BESIDE);
        }
    }
    for (const cgd_part *part = parts->list; part < cgd_end_of_parts(parts); part++) {
        const bool is_inside = part->row == row || cgd_tally_calls(parts, part, 0, row, &calls);

        suspect(parts, part->edit,
                is_inside       ? SUSPECT_INSIDE
                : part->has_run ? SUSPECT_RAN
                                : SUSPECT_NEAR);
    }
}

static void list_suspects(cgd_edits *edits)
{
    const cgd_parts *const parts = &edits->shares.parts;
    cgd_heap *const suspects = &edits->suspects.heap;
    const uint32_t row = cgd_ranked(&edits->unexplained, 0);
    const uint64_t size = cgd_magnitude(edits->shares.held[row]);
    const uint64_t largest =
        edits->costly.heap.count > 0 ? size_of_edit(edits, cgd_ranked(&edits->costly, 0)) : 0;
    /* An edit that is named is a likelier source of other data than one that never ran. */
    const suspicion least = largest > size / SUSPICIOUS_SHARE ? SUSPECT_RAN : SUSPECT_NEAR;

    if (size >= largest / SUSPICIOUS_SHARE) {
        suspect_around(&edits->shares, row);
        for (uint32_t edit = 0; edit < parts->diff->hunk_count; edit++) {
            if (parts->facts[edit].suspicion >= least &&
                size_of_edit(edits, edit) <= size / SUSPICIOUS_SHARE) {
                suspects->items[suspects->count++] = edit;
            }
        }
    }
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
    for (cgd_part *part = parts->list; part < cgd_end_of_parts(parts); part++) {
        int64_t *const delta =
            &edits->deltas[part->edit * view_of_edits(edits)->events.count + event];

        *delta = cgd_clamped_sum(*delta, part->share);
        part->has_share |= part->share != 0;
    }
}

static void list_edits(cgd_edits *edits)
{
    const cgd_view *const view = view_of_edits(edits);
    const cgd_parts *const parts = &edits->shares.parts;
    cgd_heap listed = {edits->listed_parts, 0, part_precedes, parts};
    cgd_heap *const costly = &edits->costly.heap;

    for (uint32_t place = 0; parts->list + place < cgd_end_of_parts(parts); place++) {
        if (parts->list[place].has_share) {
            listed.items[listed.count++] = place;
        }
    }
    cgd_sort(&listed);
    edits->listed_count = listed.count;
    for (uint32_t at = (uint32_t)listed.count; at-- > 0;) {
        parts->facts[parts->list[listed.items[at]].edit].first_listed = at;
    }
    for (uint32_t edit = 0; edit < parts->diff->hunk_count; edit++) {
        if (cgd_has_any(view, &edits->deltas[edit * view->events.count])) {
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

/* Room that is all zero. After one list has found none, no other does. */
static void *take_zeros(cgd_arena *room, size_t count, size_t size)
{
    void *const taken =
        count <= cgd_arena_left(room) / size ? cgd_arena_take(room, count * size) : NULL;

    room->next = taken != NULL ? room->next : room->end;
    return taken != NULL ? memset(taken, 0, count * size) : NULL;
}

static bool take_edit_lists(cgd_edits *edits, cgd_arena *room)
{
    const cgd_view *const view = view_of_edits(edits);
    const size_t hunks = view->options->diff->hunk_count;
    const size_t entries = view->lines->entries.count;
    const size_t rows = cgd_item_count(view) + 1;
    cgd_shares *const shares = &edits->shares;
    cgd_parts *const parts = &shares->parts;
    cgd_arena rest = *room;
    int64_t *const deltas = take_zeros(&rest, hunks, view->events.count * sizeof *deltas);

    edits->costly.heap =
        (cgd_heap){take_zeros(&rest, hunks, sizeof(uint32_t)), 0, edit_precedes, edits};
    edits->suspects.heap =
        (cgd_heap){take_zeros(&rest, hunks, sizeof(uint32_t)), 0, suspect_precedes, edits};
    edits->listed_parts = take_zeros(&rest, entries, sizeof *edits->listed_parts);
    parts->facts = take_zeros(&rest, hunks, sizeof *parts->facts);
    parts->order = take_zeros(&rest, entries, sizeof *parts->order);
    parts->list = take_zeros(&rest, entries, sizeof *parts->list);
    parts->first = take_zeros(&rest, rows, sizeof *parts->first);
    shares->held = take_zeros(&rest, rows, sizeof *shares->held);
    shares->stays = take_zeros(&rest, rows, sizeof *shares->stays);
    shares->reached = take_zeros(&rest, rows, sizeof *shares->reached);
    shares->standing = take_zeros(&rest, rows, sizeof *shares->standing);
    if (shares->standing != NULL) {
        edits->deltas = deltas;
        *room = rest;
    }
    return shares->standing != NULL;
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
    *shares = (cgd_shares){.parts = {.rows = causes->rows, .diff = view->options->diff},
                           .project = {.view = view},
                           .graph = causes->graph,
                           .focus = causes->focus,
                           .has_one_side = !view->sources[CGD_BASE].has_lines};
    if (view->sites == NULL || view->lines->has_lost) {
        cgd_add_note(notes, CGD_NOTE_LINES_DROPPED);
        return;
    }
    cgd_find_project(&shares->project);
    if (!check_sides(&shares->project, notes)) {
        return;
    }
    if (!take_edit_lists(edits, room)) {
        cgd_add_note(notes, CGD_NOTE_LINES_DROPPED);
        return;
    }
    note_diff(&shares->project, notes);
    cgd_list_parts(&shares->parts, causes->graph != NULL);
    shares->has_rival = suspect_hunks(&shares->parts);
    cgd_prepare_shares(shares);
    for (size_t event = 0; event < view->events.count; event++) {
        if (event != view->events.lead) {
            share_event(edits, event);
        }
    }
    share_event(edits, view->events.lead);
    list_edits(edits);
    list_unexplained(edits);
    if (edits->unexplained.heap.count > 0) {
        list_suspects(edits);
    }
}
