/* The edits and places of a finished comparison. */
#include "base/arith.h"
#include "base/path.h"
#include "state.h"

/* NULL if nothing could be put down to edits. */
static cgd_edits *edits_of(const cgd *d)
{
    cgd_edits *const edits = CGD_WITH_CAUSES ? d->comparison.edits : NULL;

    return edits != NULL && edits->deltas != NULL ? edits : NULL;
}

/* ---- Edits ---- */

static bool describe_edit(const cgd_edits *edits, cgd_rank_list *list, size_t index, cgd_edit *edit)
{
    if (index >= list->heap.count) {
        return false;
    }
    const cgd_parts *const parts = &edits->shares.parts;
    const uint32_t id = cgd_ranked(list, index);
    const cgd_hunk *const first = &parts->diff->hunks[id];
    const cgd_span *const paths = cgd_diff_file_at(parts->diff, first->file)->paths;
    const uint32_t last = parts->diff->hunks[parts->facts[id].last].end[CGD_CAND] - 1;

    edit->file = paths[paths[CGD_CAND].length > 0 ? CGD_CAND : CGD_BASE];
    edit->last = last > 0 ? last : 1;
    edit->first = first->from[CGD_CAND] < edit->last ? first->from[CGD_CAND] : edit->last;
    edit->id = id;
    edit->is_exact = !edits->causes->is_in_doubt;
    return true;
}

bool cgd_edit_at(cgd *d, size_t index, cgd_edit *edit)
{
    cgd_edits *const edits = edits_of(d);

    return edits != NULL && describe_edit(edits, &edits->costly, index, edit);
}

bool cgd_suspect_at(cgd *d, size_t index, cgd_edit *edit)
{
    cgd_edits *const edits = edits_of(d);

    return edits != NULL && describe_edit(edits, &edits->suspects, index, edit);
}

int64_t cgd_edit_delta(const cgd *d, const cgd_edit *edit, size_t event)
{
    return edits_of(d) != NULL ? cgd_edits_delta(edits_of(d), edit->id, event) : 0;
}

bool cgd_edit_cause_at(cgd *d, const cgd_edit *edit, size_t index, cgd_cause *cause)
{
    const cgd_edits *const edits = edits_of(d);
    const cgd_part *const part = edits != NULL ? cgd_edits_part(edits, edit->id, index) : NULL;

    if (part != NULL) {
        cgd_causes_describe(edits->causes, part->row, cause);
    }
    return part != NULL;
}

bool cgd_edit_callee(cgd *d, const cgd_edit *edit, cgd_cause *callee)
{
    cgd_cause cause;
    cgd_share share;
    cgd_link link;

    if (!cgd_edit_cause_at(d, edit, 0, &cause)) {
        return false;
    }
    const cgd_edits *const edits = edits_of(d);
    const cgd_part *const part = cgd_edits_part(edits, edit->id, 0);
    const uint32_t row = cgd_main_callee(&edits->shares, part, &link);

    /* An extent or an inlined call shows no calls, but has all that its function caused. */
    if ((part->is_extent || (row == CGD_NONE && (part->traits & CGD_HUNK_CALLS_OTHERS) != 0)) &&
        cgd_through_at(d, &cause, 0, callee)) {
        cgd_cause_share(d, callee, cgd_result(d)->lead_event, &share);
        return cgd_magnitude(cgd_clamped_sum(part->share, -share.delta)) <
               cgd_magnitude(part->share) / 2;
    }
    if (row != CGD_NONE) {
        cgd_causes_describe(edits->causes, row, callee);
        callee->calls[CGD_BASE] = link.count[CGD_BASE];
        callee->calls[CGD_CAND] = link.count[CGD_CAND];
    }
    return row != CGD_NONE;
}

int64_t cgd_edits_rest(const cgd *d, size_t event)
{
    const cgd_edits *const edits = edits_of(d);
    cgd_figures total;

    cgd_gated_total(d, event, &total);
    for (size_t at = 0; edits != NULL && at < edits->costly.heap.count; at++) {
        total.delta = cgd_clamped_sum(total.delta,
                                      -cgd_edits_delta(edits, edits->costly.heap.items[at], event));
    }
    return total.delta;
}

bool cgd_unexplained_at(cgd *d, size_t index, cgd_cause *cause, int64_t *delta)
{
    cgd_edits *const edits = edits_of(d);
    cgd_share share;

    if (edits != NULL && index < edits->unexplained.heap.count) {
        const uint32_t row = cgd_ranked(&edits->unexplained, index);

        cgd_causes_describe(edits->causes, row, cause);
        *delta = edits->shares.held[row];
        return true;
    }
    if (edits != NULL || !cgd_cause_at(d, index, cause)) {
        return false;
    }
    cgd_cause_share(d, cause, cgd_result(d)->lead_event, &share);
    *delta = share.delta;
    return true;
}

/* ---- Places ---- */

static cgd_project project_of(const cgd *d)
{
    const cgd_project unknown = {.view = d->comparison.rows.view};

    return edits_of(d) != NULL ? edits_of(d)->shares.project : unknown;
}

static uint32_t item_of(const cgd *d, const cgd_row *row)
{
    return cgd_named_item(&d->comparison.findings->functions, row->handle - 1);
}

void cgd_place_of(const cgd *d, const cgd_row *row, cgd_place *place)
{
    const cgd_project project = project_of(d);

    *place = (cgd_place){{NULL, 0}, 0, false};
    if (CGD_WITH_CAUSES && row->handle != 0) {
        const cgd_span file = cgd_file_of(project.view, item_of(d, row));

        place->is_system =
            (cgd_item_at(project.view, item_of(d, row))->flags & CGD_IN_SYSTEM) != 0 ||
            cgd_is_system_path(file);
        if (file.text != NULL) {
            place->file = cgd_path_in_project(&project, file);
            place->line = project.view->sites[item_of(d, row)].line;
        }
    }
}

bool cgd_own_caller(cgd *d, const cgd_cause *cause, cgd_row *caller)
{
    const cgd_graph *const graph = CGD_WITH_CAUSES ? d->comparison.findings->causes.graph : NULL;
    const uint32_t row = graph != NULL && cause->row.handle != 0
                             ? cgd_find_own_caller(graph, cause->row.handle - 1)
                             : CGD_NONE;

    if (row != CGD_NONE) {
        cgd_rows_describe(graph->rows, row, caller);
    }
    return row != CGD_NONE;
}
