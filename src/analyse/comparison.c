#include "analyse/comparison.h"

#include "analyse/checks.h"
#include "analyse/overlap.h"
#include "analyse/remarks.h"
#include "base/arith.h"
#include "base/keys.h"
#include "base/limit.h"
#include "base/mem.h"
#include "names/pattern.h"

/* Of each cause, at most. */
#define SHOWN_CALLEES 4U

static void *take_cleared(cgd_arena *arena, size_t size, cgd_fault *fault)
{
    void *const taken = cgd_take(arena, size, fault);

    return taken != NULL ? memset(taken, 0, size) : NULL;
}

static void prepare_for_calls(cgd_comparison *comparison, cgd_arena *arena)
{
    const cgd_options *const options = comparison->summary.options;
    cgd_fault *const fault = comparison->rows.ledger->fault;

    comparison->calls = take_cleared(arena, sizeof *comparison->calls, fault);
    if (comparison->calls != NULL && cgd_needs_graph(options)) {
        comparison->rows.graph = &comparison->calls->graph;
    }
    if (cgd_wants_flame(options)) {
        comparison->flame = take_cleared(arena, sizeof *comparison->flame, fault);
    }
    if (cgd_is_gated(options)) {
        cgd_gated *const gated = comparison->gate.gated = take_cleared(arena, sizeof *gated, fault);

        if (gated != NULL) {
            gated->focus = cgd_compile_patterns(&options->focus, arena, fault);
            gated->ignore = cgd_compile_patterns(&options->ignore, arena, fault);
        }
    }
}

void cgd_comparison_init(cgd_comparison *comparison, cgd_ledger *ledger, size_t block_size,
                         cgd_arena *arena)
{
    comparison->summary.options = ledger->options;
    comparison->summary.memory_cap = block_size;
    comparison->rows.ledger = ledger;
    comparison->gate.rows = &comparison->rows;
    if (CGD_WITH_CAUSES) {
        prepare_for_calls(comparison, arena);
    }
    if (cgd_wants_lines(ledger->options)) {
        comparison->lines = take_cleared(arena, sizeof *comparison->lines, ledger->fault);
    }
    if (CGD_WITH_CAUSES) {
        comparison->rows.match =
            cgd_compile_patterns(&ledger->options->match, arena, ledger->fault);
    }
}

static void weigh_calls(cgd_comparison *comparison)
{
    cgd_graph *const graph = comparison->rows.graph;

    cgd_graph_seal(graph);
    if (CGD_WITH_CAUSES && comparison->gate.gated != NULL) {
        cgd_work_out_gated(comparison->gate.gated, graph);
        comparison->summary.is_gated = true;
    }
    if (cgd_needs_cycles(comparison->summary.options)) {
        cgd_find_cycles(graph);
    }
    if (CGD_WITH_CAUSES && comparison->summary.rows_overlap) {
        cgd_correct_overlap(graph);
    }
}

static void find_causes(cgd_comparison *comparison)
{
    const cgd_ledger *const ledger = comparison->rows.ledger;
    const bool has_lost = comparison->rows.graph->has_lost;

    comparison->summary.has_all_calls = ledger->sources[CGD_CAND].has_calls && !has_lost;
    if (ledger->options->snapshot && has_lost) {
        cgd_add_note(&comparison->rows.ledger->notes, CGD_NOTE_CALLS_DROPPED);
    }
    if (ledger->sources[CGD_BASE].has_calls && ledger->sources[CGD_CAND].has_calls) {
        comparison->gate.causes = &comparison->calls->causes;
        cgd_causes_build(&comparison->calls->causes, &comparison->rows, &comparison->summary);
        /* Causes are not scaled, so among samples they are mostly the machine's doing. */
        if (cgd_is_sampled(comparison->rows.sampling)) {
            comparison->summary.causes_differ = false;
        }
    }
}

static void weigh_samples(cgd_comparison *comparison)
{
    cgd_ledger *const ledger = comparison->rows.ledger;

    comparison->summary.samples[CGD_BASE] = ledger->sources[CGD_BASE].samples;
    comparison->summary.samples[CGD_CAND] = ledger->sources[CGD_CAND].samples;
    if (cgd_is_sampled(comparison->rows.sampling)) {
        cgd_weigh_samples(comparison->rows.sampling, ledger);
        comparison->summary.scale =
            cgd_scale(comparison->rows.sampling->scale, CGD_WHOLE, CGD_UNIT);
        cgd_add_note(&ledger->notes, CGD_NOTE_SAMPLED);
    }
}

static void *take_from_table(cgd_ledger *ledger, size_t size)
{
    void *const taken = cgd_ladder_cede(&ledger->ladder, size);

    if (taken == NULL) {
        cgd_fail_memory(ledger->fault);
    }
    return taken;
}

void cgd_compare(cgd_comparison *comparison, size_t idle)
{
    cgd_summary *const summary = &comparison->summary;
    cgd_ledger *const ledger = comparison->rows.ledger;
    cgd_note note;

    cgd_check_sides(ledger);
    if (cgd_is_gated(ledger->options) && cgd_ok(ledger->fault)) {
        comparison->gate.gated->figures =
            take_from_table(ledger, ledger->events.count * sizeof(cgd_figures));
    }
    if (cgd_has_samples(ledger) && cgd_ok(ledger->fault)) {
        comparison->rows.sampling = take_from_table(ledger, sizeof(cgd_sampling));
    }
    if (cgd_ok(ledger->fault)) {
        cgd_check_exactness(summary, ledger);
        cgd_ledger_seal(ledger);
    }
    if (!cgd_ok(ledger->fault)) {
        return;
    }
    summary->event_count = ledger->events.asked;
    summary->kept_event_count = ledger->events.count;
    summary->lead_event = ledger->events.lead;
    summary->is_diff = ledger->is_diff;
    summary->rows_overlap = cgd_rows_overlap(ledger->options);
    if (CGD_WITH_VALGRIND) {
        cgd_compare_origins(ledger);
    }
    if (CGD_WITH_CAUSES && comparison->rows.graph != NULL) {
        weigh_calls(comparison);
    }
    if (CGD_WITH_CAPTURES) {
        weigh_samples(comparison);
    }
    cgd_rows_build(&comparison->rows, summary);
    if (CGD_WITH_NAMES && comparison->rows.renames.roots[CGD_BASE].text != NULL) {
        cgd_add_note(&ledger->notes, CGD_NOTE_PATHS);
    }
    if (CGD_WITH_CAUSES && comparison->lines != NULL) {
        cgd_line_rows_build(comparison->lines, &comparison->rows, summary);
    }
    if (CGD_WITH_CAUSES && comparison->flame != NULL && !ledger->is_diff) {
        cgd_flame_prepare(comparison->flame, &comparison->rows, summary);
    }
    if (CGD_WITH_CAUSES && summary->rows_overlap) {
        cgd_note_overlap(comparison);
    }
    if (cgd_wants_causes(ledger->options)) {
        find_causes(comparison);
    }
    cgd_note_memory(comparison, idle);
    cgd_judge(&comparison->gate, summary);
    while (cgd_comparison_note(comparison, summary->note_count, &note)) {
        summary->note_count++;
    }
}

void cgd_comparison_row(cgd_comparison *comparison, size_t index, cgd_row *row)
{
    if (cgd_shows_lines(comparison)) {
        cgd_line_rows_get(comparison->lines, index, row);
    } else {
        cgd_rows_get(&comparison->rows, index, row);
    }
}

static void add_names(cgd_rows *rows, const cgd_row *row)
{
    cgd_brevity_add(&rows->brevity, row->handle);
    if (CGD_WITH_NAMES && row->was.text != NULL) {
        cgd_brevity_add(&rows->brevity, cgd_old_name(&rows->renames, row->handle));
    }
}

void cgd_comparison_shorten(cgd_comparison *comparison, bool is_short, size_t top)
{
    cgd_rows *const rows = &comparison->rows;
    cgd_causes *const causes = comparison->summary.has_causes ? comparison->gate.causes : NULL;
    cgd_cause cause;
    cgd_cause callee;

    cgd_brevity_begin(&rows->brevity, rows->ledger, rows->room);
    if (cgd_shows_lines(comparison)) {
        comparison->lines->is_short = is_short;
    }
    if (!is_short) {
        return;
    }
    /* A table for people passes over renames at no cost. */
    top = top == 0 ? SIZE_MAX : top + comparison->summary.free_renames;
    for (size_t at = 0; at < cgd_smaller(top, comparison->summary.row_count); at++) {
        cgd_comparison_row(comparison, at, &cause.row);
        add_names(rows, &cause.row);
    }
    for (size_t at = 0;
         CGD_WITH_CAUSES && causes != NULL && at < top && cgd_causes_get(causes, at, &cause);
         at++) {
        add_names(rows, &cause.row);
        for (size_t next = 0;
             next < SHOWN_CALLEES && cgd_causes_through(causes, &cause, next, &callee); next++) {
            add_names(rows, &callee.row);
        }
    }
    cgd_brevity_choose(&rows->brevity);
}
