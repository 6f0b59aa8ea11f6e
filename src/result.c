/* The result, as cgdelta.h and analyse/result.h give it. */
#include "analyse/result.h"

#include "state.h"

static const cgd_view *view_of(const cgd *d)
{
    return d->comparison.rows.view;
}

/* NULL unless the rows that are shown are lines. */
static cgd_line_rows *lines_of(const cgd *d)
{
    cgd_line_rows *const lines = CGD_WITH_CAUSES ? d->comparison.lines : NULL;

    return lines != NULL && cgd_has_line_rows(lines) ? lines : NULL;
}

const cgd_summary *cgd_result(const cgd *d)
{
    return &d->comparison.summary;
}

cgd_span cgd_event_name(const cgd *d, size_t event)
{
    return view_of(d)->events.kept[event].name;
}

void cgd_total(const cgd *d, size_t event, cgd_figures *figures)
{
    cgd_total_figures(view_of(d), event, figures);
}

void cgd_unlisted(const cgd *d, size_t event, cgd_figures *figures)
{
    if (CGD_WITH_CAUSES && d->comparison.summary.rows_overlap) {
        cgd_set_exact(figures, 0, 0);
    } else {
        cgd_rowless_figures(view_of(d), event, figures);
    }
}

bool cgd_row_at(cgd *d, size_t index, cgd_row *row)
{
    if (index >= d->comparison.summary.row_count) {
        return false;
    }
    if (lines_of(d) != NULL) {
        cgd_line_rows_get(lines_of(d), index, row);
    } else {
        cgd_listing_get(&d->comparison.listing, index, row);
    }
    return true;
}

void cgd_row_figures(const cgd *d, const cgd_row *row, size_t event, cgd_figures *figures)
{
    if (CGD_WITH_CAUSES && row->line_handle != 0) {
        cgd_line_rows_figures(lines_of(d), row->line_handle, event, figures);
    } else {
        cgd_rows_figures(&d->comparison.rows, row->handle - 1, event, CGD_KNOWN_PIECES, figures);
    }
}

size_t cgd_hidden(cgd *d, size_t shown, size_t event, int64_t *delta)
{
    return lines_of(d) != NULL ? cgd_line_rows_hidden(lines_of(d), shown, event, delta)
                               : cgd_listing_hidden(&d->comparison.listing, shown, event, delta);
}

void cgd_gated_total(const cgd *d, size_t event, cgd_figures *figures)
{
    if (CGD_WITH_CAUSES) {
        cgd_judged_total(&d->comparison.judge, event, figures);
    } else {
        cgd_total(d, event, figures);
    }
}

bool cgd_cause_at(cgd *d, size_t index, cgd_cause *cause)
{
    return CGD_WITH_CAUSES && d->comparison.summary.has_causes &&
           cgd_causes_get(&d->comparison.findings->causes, index, cause);
}

bool cgd_through_at(cgd *d, const cgd_cause *cause, size_t index, cgd_cause *callee)
{
    return CGD_WITH_CAUSES &&
           cgd_causes_through(&d->comparison.findings->causes, cause, index, callee);
}

bool cgd_path_at(cgd *d, const cgd_cause *cause, size_t index, cgd_row *frame)
{
    return CGD_WITH_CAUSES && cgd_causes_path(&d->comparison.findings->causes, cause, index, frame);
}

void cgd_cause_share(cgd *d, const cgd_cause *cause, size_t event, cgd_share *share)
{
    if (CGD_WITH_CAUSES) {
        cgd_causes_share(&d->comparison.findings->causes, cause, event, share);
    }
}

size_t cgd_hidden_causes(cgd *d, size_t shown, size_t event, int64_t *delta)
{
    *delta = 0;
    return CGD_WITH_CAUSES && d->comparison.summary.has_causes
               ? cgd_causes_hidden(&d->comparison.findings->causes, shown, event, delta)
               : 0;
}

int64_t cgd_row_scaled_delta(const cgd *d, const cgd_row *row, size_t event)
{
    const cgd_sampling *const sampling = d->comparison.listing.sampling;
    cgd_figures figures;

    cgd_row_figures(d, row, event, &figures);
    return cgd_is_sampled(sampling) ? cgd_scaled_delta(sampling, figures.cost) : figures.delta;
}

bool cgd_next_flame_frame(cgd *d, uint64_t least, cgd_flame_frame *frame)
{
    return CGD_WITH_CAUSES && d->comparison.summary.has_flame &&
           cgd_flame_next(d->comparison.flame, least, frame);
}

cgd_arena cgd_spare_room(const cgd *d)
{
    return d->comparison.room;
}

bool cgd_note_at(const cgd *d, size_t index, cgd_note *note)
{
    return cgd_comparison_note(&d->comparison, index, note);
}

bool cgd_next_verdict(cgd *d, cgd_verdict *verdict)
{
    return CGD_WITH_LIMITS && cgd_judge_next(&d->comparison.judge, verdict);
}
