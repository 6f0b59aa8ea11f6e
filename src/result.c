/* The result, as cgdelta.h and analyse/result.h give it. */
#include "analyse/result.h"

#include "analyse/arcs.h"
#include "state.h"

const cgd_summary *cgd_result(const cgd *d)
{
    return &d->comparison.summary;
}

cgd_span cgd_event_name(const cgd *d, size_t event)
{
    return d->ledger.events.kept[event].name;
}

void cgd_total(const cgd *d, size_t event, cgd_figures *figures)
{
    cgd_total_figures(&d->ledger, event, figures);
}

void cgd_unlisted(const cgd *d, size_t event, cgd_figures *figures)
{
    if (d->comparison.summary.rows_overlap) {
        cgd_set_exact(figures, 0, 0);
    } else {
        cgd_rowless_figures(&d->ledger, event, figures);
    }
}

bool cgd_row_at(cgd *d, size_t index, cgd_row *row)
{
    if (index >= d->comparison.summary.row_count) {
        return false;
    }
    cgd_comparison_row(&d->comparison, index, row);
    return true;
}

void cgd_row_figures(const cgd *d, const cgd_row *row, size_t event, cgd_figures *figures)
{
    if (CGD_WITH_CAUSES && row->line_handle != 0) {
        cgd_line_rows_figures(d->comparison.lines, row->line_handle, event, figures);
    } else {
        cgd_rows_figures(&d->comparison.rows, row->handle, event, CGD_KNOWN_PIECES, figures);
    }
}

size_t cgd_hidden(cgd *d, size_t shown, size_t event, int64_t *delta)
{
    return cgd_shows_lines(&d->comparison)
               ? cgd_line_rows_hidden(d->comparison.lines, shown, event, delta)
               : cgd_rows_hidden(&d->comparison.rows, shown, event, delta);
}

void cgd_gated_total(const cgd *d, size_t event, cgd_figures *figures)
{
    cgd_gate_total(&d->comparison.gate, event, figures);
}

bool cgd_cause_at(cgd *d, size_t index, cgd_cause *cause)
{
    return CGD_WITH_CAUSES && d->comparison.summary.has_causes &&
           cgd_causes_get(d->comparison.gate.causes, index, cause);
}

bool cgd_through_at(cgd *d, const cgd_cause *cause, size_t index, cgd_cause *callee)
{
    return CGD_WITH_CAUSES && d->comparison.summary.has_causes &&
           cgd_causes_through(d->comparison.gate.causes, cause, index, callee);
}

bool cgd_path_at(cgd *d, const cgd_cause *cause, size_t index, cgd_row *frame)
{
    return CGD_WITH_CAUSES && d->comparison.summary.has_causes &&
           cgd_causes_path(d->comparison.gate.causes, cause, index, frame);
}

void cgd_cause_share(cgd *d, const cgd_cause *cause, size_t event, cgd_share *share)
{
    if (CGD_WITH_CAUSES && d->comparison.summary.has_causes) {
        cgd_causes_share(d->comparison.gate.causes, cause, event, share);
    }
}

size_t cgd_hidden_causes(cgd *d, size_t shown, size_t event, int64_t *delta)
{
    *delta = 0;
    return CGD_WITH_CAUSES && d->comparison.summary.has_causes
               ? cgd_causes_hidden(d->comparison.gate.causes, shown, event, delta)
               : 0;
}

bool cgd_next_arc(const cgd *d, cgd_arc *arc)
{
    return CGD_WITH_CAUSES && d->comparison.summary.has_all_calls &&
           cgd_arcs_next(&d->comparison.rows, arc);
}

int64_t cgd_arc_cost(const cgd *d, const cgd_arc *arc, size_t event, cgd_side side)
{
    return CGD_WITH_CAUSES ? cgd_arcs_cost(&d->comparison.rows, arc, event, side) : 0;
}

uint32_t cgd_function_id(const cgd *d, const cgd_row *row, bool *has_namesake)
{
    *has_namesake = false;
    return CGD_WITH_CAUSES && d->comparison.summary.has_all_calls
               ? cgd_arcs_function(&d->comparison.rows, row, has_namesake)
               : 0;
}

int64_t cgd_row_scaled_delta(const cgd *d, const cgd_row *row, size_t event)
{
    cgd_figures figures;

    cgd_row_figures(d, row, event, &figures);
    return cgd_is_sampled(d->comparison.rows.sampling)
               ? cgd_scaled_delta(d->comparison.rows.sampling, &figures)
               : figures.delta;
}

bool cgd_next_slab(cgd *d, uint64_t least, cgd_slab *slab)
{
    return CGD_WITH_CAUSES && d->comparison.summary.has_flame &&
           cgd_flame_next(d->comparison.flame, least, slab);
}

void cgd_shorten_names(cgd *d, bool is_short, size_t top)
{
    if (CGD_WITH_NAMES) {
        cgd_comparison_shorten(&d->comparison, is_short, top);
    }
}

bool cgd_note_at(const cgd *d, size_t index, cgd_note *note)
{
    return cgd_comparison_note(&d->comparison, index, note);
}

const cgd_origin *cgd_origin_of(const cgd *d, cgd_side side)
{
    return d->ledger.sources[side].has_origin ? &d->ledger.origins[side] : NULL;
}

cgd_span cgd_recorded_events(const cgd *d)
{
    return d->ledger.events.recorded;
}

bool cgd_next_verdict(cgd *d, cgd_verdict *verdict)
{
    return CGD_WITH_LIMITS && cgd_gate_next(&d->comparison.gate, verdict);
}

cgd_arena cgd_spare_room(cgd *d)
{
    return d->comparison.rows.room;
}
