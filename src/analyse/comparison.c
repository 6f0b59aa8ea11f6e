#include "analyse/comparison.h"

#include "analyse/checks.h"
#include "analyse/overlap.h"
#include "base/arith.h"
#include "base/keys.h"
#include "base/limit.h"
#include "base/mem.h"
#include "base/span.h"
#include "store/lines/table.h"

/* The room that a pairing works in, at a guess. */
#define PAIRING_PER_ROW 40U

/* Covers what the lists that come with calls lose to alignment, and their last entries. */
#define ENDS_OF_LISTS 160U

/* NULL if it is not wanted, or after a failure. */
static void *take_if(bool is_wanted, size_t size, cgd_arena *arena, cgd_fault *fault)
{
    void *const taken = is_wanted ? cgd_take(arena, size, fault) : NULL;

    return taken != NULL ? memset(taken, 0, size) : NULL;
}

void cgd_comparison_init(cgd_comparison *comparison, const cgd_options *options, size_t block_size,
                         cgd_arena *arena, cgd_fault *fault)
{
    comparison->summary.options = options;
    comparison->summary.memory_cap = block_size;
    comparison->fault = fault;
    comparison->listing.rows = &comparison->rows;
    comparison->judge.listing = &comparison->listing;
    comparison->judge.summary = &comparison->summary;
    if (CGD_WITH_LIMITS) {
        comparison->judge.doubt = take_if(cgd_has_limits(options), sizeof(cgd_doubt), arena, fault);
    }
    if (CGD_WITH_CAUSES) {
        comparison->listing.match = cgd_compile_patterns(&options->match, arena, fault);
        comparison->focus = take_if(cgd_is_gated(options), sizeof(cgd_focus), arena, fault);
        if (comparison->focus != NULL) {
            comparison->focus->focused = cgd_compile_patterns(&options->focus, arena, fault);
            comparison->focus->ignored = cgd_compile_patterns(&options->ignore, arena, fault);
        }
        comparison->flame = take_if(cgd_wants_flame(options), sizeof(cgd_flame), arena, fault);
        comparison->lines = take_if(cgd_wants_lines(options), sizeof(cgd_line_rows), arena, fault);
        comparison->edits = take_if(options->diff != NULL, sizeof(cgd_edits), arena, fault);
    }
}

/* ---- Room ---- */

static bool has_two_sides(const cgd_view *view)
{
    return view->sources[CGD_BASE].layouts != 0 || view->is_diff;
}

static bool finds_causes(const cgd_view *view)
{
    return cgd_wants_causes(view->options) && view->sources[CGD_BASE].has_calls &&
           view->sources[CGD_CAND].has_calls;
}

static bool needs_graph(const cgd_view *view)
{
    return view->calls != NULL && !view->options->snapshot &&
           (view->sources[CGD_BASE].has_calls || view->sources[CGD_CAND].has_calls);
}

static bool needs_cycles(const cgd_view *view)
{
    const cgd_options *const options = view->options;

    return cgd_rows_overlap(options) || cgd_wants_flame(options) ||
           options->limits[CGD_SCOPE_CAUSE].count > 0;
}

static bool needs_callees(const cgd_options *options)
{
    return cgd_wants_flame(options) || options->diff != NULL;
}

static void add_needs_of_calls(const cgd_view *view, cgd_room_needs *needs)
{
    const cgd_options *const options = view->options;
    const size_t events = view->events.count;

    needs->for_calls = sizeof(cgd_graph) + sizeof(cgd_latest_cause) + ENDS_OF_LISTS;
    /* Causes come last, so their room serves as the others' scratch. */
    needs->per_function =
        CGD_PAIRING_PER_ITEM + CGD_GRAPH_PER_ROW +
        (finds_causes(view) ? cgd_blame_per_row(view) + sizeof(uint32_t) : CGD_SCRATCH_PER_ROW);
    /* Likewise the flows of causes get the room of the callees, unless those are kept. */
    needs->per_call = (size_t)2 * CGD_GRAPH_PER_CALL;
    if (needs_callees(options)) {
        needs->per_function += CGD_CALLEES_PER_ROW;
        needs->per_call += CGD_GRAPH_PER_CALL;
    }
    if (view->keeps_own) {
        needs->fixed += sizeof(cgd_view) + sizeof(cgd_options);
        needs->per_function +=
            sizeof(cgd_item) + 2 * events * sizeof(int64_t) + CGD_PAIRING_PER_ITEM;
    }
    if (needs_cycles(view)) {
        needs->per_function += CGD_CYCLES_PER_ROW;
    }
    if (cgd_is_gated(options)) {
        needs->fixed += events * sizeof(cgd_judged_cost);
        needs->per_item += sizeof(cgd_standing);
    }
    if (cgd_rows_overlap(options)) {
        needs->per_function += 2 * events * sizeof(cgd_nesting);
    }
    if (cgd_wants_flame(options)) {
        needs->per_function += CGD_FLAME_PER_ROW;
    }
}

void cgd_comparison_needs(const cgd_comparison *comparison, const cgd_view *view,
                          cgd_room_needs *needs)
{
    const cgd_options *const options = comparison->summary.options;

    needs->fixed = (size_t)2 * CGD_ALIGNMENT + (cgd_has_samples(view) ? sizeof(cgd_sampling) : 0);
    needs->fixed += finds_causes(view) ? 2 * view->events.count * sizeof(int64_t) : 0;
    needs->per_item = sizeof(uint32_t);
    needs->wanted = cgd_pairs_renames(options) && has_two_sides(view) ? PAIRING_PER_ROW : 0;
    needs->finds_keys = needs->wanted > 0 || cgd_wants_flame(options) || cgd_rows_overlap(options);
    if (cgd_needs_graph(options)) {
        add_needs_of_calls(view, needs);
    }
}

/* For what cgd_comparison_needs has asked for. */
static void *take(cgd_comparison *comparison, size_t size)
{
    return cgd_arena_take(&comparison->room, size);
}

static uint64_t enough_memory(const cgd_comparison *comparison)
{
    /* The flows of causes may take as much again as the calls do. */
    const uint64_t needed =
        2 * comparison->rows.view->memory_needed + comparison->rows.pairing.demand;
    uint64_t size = CGD_MIN_BLOCK;

    while (size < needed || size <= comparison->summary.memory_cap) {
        size *= 2;
    }
    return size;
}

/* The gravest of the losses. */
static cgd_note_kind note_on_memory(const cgd_summary *summary, const cgd_losses *losses)
{
    if (losses->is_full) {
        return summary->gave_up_figures ? CGD_NOTE_FIGURES_DROPPED : CGD_NOTE_NAMES_DROPPED;
    }
    if (losses->longest_name == 0) {
        return CGD_NOTE_RENAMES_UNSOUGHT;
    }
    return losses->longest_name > CGD_LONGEST_NAME ? CGD_NOTE_NAMES_TOO_LONG
                                                   : CGD_NOTE_NAMES_SHORTENED;
}

static void note_memory(cgd_comparison *comparison)
{
    cgd_summary *const summary = &comparison->summary;
    const cgd_losses *const losses = &comparison->rows.view->losses;
    const bool has_untried = CGD_WITH_NAMES && comparison->rows.pairing.has_untried;
    const bool lacks_names = losses->is_full || has_untried || losses->longest_name > 0;

    summary->memory_full = losses->is_full || has_untried || summary->gave_up_figures;
    if (lacks_names) {
        cgd_add_note(&comparison->notes, note_on_memory(summary, losses));
    }
    if (lacks_names || summary->memory_full ||
        (CGD_WITH_CAUSES && (losses->lacks_room || comparison->findings->causes.lacks_room ||
                             comparison->findings->functions.pairing.has_untried ||
                             cgd_has_note(&comparison->notes, CGD_NOTE_LINES_DROPPED)))) {
        summary->enough_memory = enough_memory(comparison);
    }
}

/* ---- Calls ---- */

static void pair(cgd_comparison *comparison, cgd_rows *rows)
{
    if (cgd_pairs_renames(rows->view->options) && has_two_sides(rows->view)) {
        cgd_pair(&rows->pairing, rows->view, comparison->numbers, &comparison->room);
    }
}

/* A function is paired by its own cost and its calls, whatever its row shows. */
static void pair_functions(cgd_comparison *comparison)
{
    cgd_rows *const rows = &comparison->rows;
    cgd_rows *const functions = &comparison->findings->functions;
    const cgd_view *const view = rows->view;
    const bool has_own_costs = view->keeps_own ? view->calls != NULL && !view->losses.lacks_room
                                               : cgd_rows_are_functions(view->options);

    if (has_own_costs) {
        pair(comparison, functions);
    }
    if (has_own_costs && cgd_rows_are_functions(view->options)) {
        rows->pairing = functions->pairing;
    } else {
        pair(comparison, rows);
        functions->pairing.lacked_calls |= view->keeps_own && !has_own_costs;
        rows->pairing.lacked_calls |= cgd_rows_are_functions(view->options);
    }
}

static void apply_focus(cgd_comparison *comparison, const cgd_graph *graph)
{
    cgd_findings *const findings = comparison->findings;
    const cgd_focus *const focus = findings->causes.focus = comparison->focus;

    cgd_apply_focus(comparison->focus, &findings->functions, graph, comparison->room,
                    comparison->fault);
    comparison->summary.is_gated = true;
    if (focus->unmatched != NULL) {
        cgd_add_note(&comparison->notes, CGD_NOTE_NONE_IGNORED);
    }
    for (cgd_side side = CGD_BASE; side <= CGD_CAND; side++) {
        if (focus->one_sided[side] != NULL) {
            cgd_add_sided_note(&comparison->notes, CGD_NOTE_ONE_SIDED, side);
        }
    }
}

/* Pairs the rows, and finds all that their figures depend on. */
static void weigh_calls(cgd_comparison *comparison)
{
    const cgd_view *const view = comparison->rows.view;
    cgd_findings *const findings = comparison->findings;
    const bool has_all_calls = view->calls != NULL && !view->losses.lacks_calls;

    findings->functions.view =
        view->keeps_own ? cgd_view_of_functions(view, &comparison->room) : view;
    findings->functions.is_exact = comparison->rows.is_exact;
    comparison->judge.causes = &findings->causes;
    findings->causes.rows = &findings->functions;
    findings->causes.listing = &comparison->listing;
    /* Pairing may take all the room that is left, so these come first. */
    if (finds_causes(view)) {
        findings->causes.most_share = take(comparison, 2 * view->events.count * sizeof(int64_t));
    }
    if (cgd_is_gated(view->options)) {
        comparison->focus->costs = take(comparison, view->events.count * sizeof(cgd_judged_cost));
        comparison->focus->standings =
            take(comparison, cgd_item_count(view) * sizeof(cgd_standing));
    }
    if (view->options->by != CGD_BY_FUNCTION || !has_two_sides(view)) {
        comparison->edits = NULL;
    }
    pair_functions(comparison);
    if (needs_graph(view)) {
        findings->graph =
            cgd_graph_build(&findings->functions, needs_callees(view->options), &comparison->room);
        if (needs_cycles(view)) {
            cgd_find_cycles(findings->graph, &comparison->room);
        }
    }
    const cgd_graph *const graph = has_all_calls ? findings->graph : NULL;

    if (cgd_is_gated(view->options)) {
        apply_focus(comparison, graph);
    }
    if (comparison->rows.overlap && graph != NULL) {
        cgd_find_nesting(&comparison->rows, graph, &comparison->room);
    }
    comparison->summary.has_all_calls =
        has_all_calls && view->sources[CGD_CAND].has_calls && view->options->causes;
}

/* Names the first row that has only bounds, and counts the others. False if there is none. */
static bool find_doubtful_rows(const cgd_listing *listing, cgd_note *note)
{
    const cgd_rows *const rows = listing->rows;
    uint32_t first = CGD_NONE;

    note->figure = 0;
    for (size_t at = 0; at < cgd_listed_count(listing); at++) {
        const uint32_t row = cgd_any_listed(listing, at);

        if (cgd_row_has_slack(rows, row)) {
            note->figure += first != CGD_NONE;
            if (first == CGD_NONE || cgd_name_precedes(rows, row, first)) {
                first = row;
                note->subjects[0] = cgd_name_of(rows->view, cgd_named_item(rows, row));
            }
        }
    }
    return first != CGD_NONE;
}

/* Where a figure with callees is only bounds, the result is no longer exact. */
static void note_bounds(cgd_comparison *comparison)
{
    const cgd_view *const view = comparison->rows.view;
    cgd_summary *const summary = &comparison->summary;
    cgd_note note;

    if (summary->exact && summary->rows_overlap &&
        find_doubtful_rows(&comparison->listing, &note)) {
        summary->exact = false;
        if (view->losses.lacks_room) {
            cgd_add_note(&comparison->notes, CGD_NOTE_CALLS_DROPPED);
        } else if (!view->losses.lacks_calls && !cgd_has_strays(view)) {
            cgd_add_note(&comparison->notes, CGD_NOTE_CYCLES);
        }
    }
    for (size_t event = 0; summary->is_gated && event < summary->event_count; event++) {
        summary->exact &= !cgd_has_slack(&comparison->focus->costs[event].figures);
    }
    summary->whole &= summary->exact;
}

/* Once the rows are listed. What takes only the room that is left over comes last. */
static void explain(cgd_comparison *comparison)
{
    const cgd_view *const view = comparison->rows.view;
    cgd_summary *const summary = &comparison->summary;
    cgd_findings *const findings = comparison->findings;

    note_bounds(comparison);
    if (comparison->flame != NULL && !view->is_diff) {
        cgd_flame_prepare(comparison->flame, &comparison->rows, findings->graph, &comparison->room,
                          summary);
    }
    if (finds_causes(view)) {
        cgd_trace_causes(&findings->causes, findings->graph, &comparison->room, summary);
    }
    if (findings->causes.lacks_room || (view->options->snapshot && view->losses.lacks_room)) {
        cgd_add_note(&comparison->notes, CGD_NOTE_CALLS_DROPPED);
    }
    if (view->options->snapshot && view->lines != NULL && view->lines->has_lost) {
        cgd_add_note(&comparison->notes, CGD_NOTE_LINES_DROPPED);
    }
    if (comparison->lines != NULL) {
        cgd_line_rows_build(comparison->lines, &comparison->listing, &comparison->room, summary,
                            &comparison->notes, comparison->fault);
    }
    if (comparison->edits != NULL) {
        cgd_edits_build(comparison->edits, &findings->causes, &comparison->room,
                        &comparison->notes);
    }
}

/* ---- The whole ---- */

static void weigh_samples(cgd_comparison *comparison)
{
    const cgd_view *const view = comparison->rows.view;

    comparison->summary.samples[CGD_BASE] = view->sources[CGD_BASE].samples;
    comparison->summary.samples[CGD_CAND] = view->sources[CGD_CAND].samples;
    if (cgd_has_samples(view) && has_two_sides(view)) {
        cgd_sampling *const sampling = take(comparison, sizeof *sampling);

        cgd_weigh_samples(sampling, view, comparison->numbers);
        comparison->listing.sampling = sampling;
        comparison->summary.scale = cgd_scale(sampling->scale, CGD_WHOLE, CGD_UNIT);
        cgd_add_note(&comparison->notes, CGD_NOTE_SAMPLED);
    }
}

static void note_differences(cgd_comparison *comparison)
{
    const cgd_view *const view = comparison->rows.view;
    const cgd_origin *const origins = view->origins;

    if (CGD_WITH_TEXT && view->sources[CGD_BASE].has_origin && view->sources[CGD_CAND].has_origin) {
        if (!cgd_is(cgd_span_of(origins[CGD_BASE].creator), origins[CGD_CAND].creator)) {
            cgd_add_note(&comparison->notes, CGD_NOTE_TOOLS);
        }
        if (origins[CGD_BASE].caches != origins[CGD_CAND].caches) {
            cgd_add_note(&comparison->notes, CGD_NOTE_CACHES);
        }
    }
    if (CGD_WITH_NAMES && comparison->rows.pairing.has_other_cpu) {
        cgd_add_note(&comparison->notes, CGD_NOTE_OTHER_CPU);
    }
    if (CGD_WITH_NAMES && comparison->rows.pairing.roots[CGD_BASE].text != NULL) {
        cgd_add_note(&comparison->notes, CGD_NOTE_PATHS);
    }
}

static void judge(cgd_comparison *comparison)
{
    const cgd_options *const options = comparison->summary.options;
    cgd_limit limit = {0};

    cgd_give_verdicts(&comparison->judge, &comparison->summary);
    if (CGD_WITH_LIMITS && cgd_has_limits(options) && !cgd_next_limit(options, &limit)) {
        cgd_add_note(&comparison->notes, CGD_NOTE_NO_LIMIT);
    }
    if (CGD_WITH_LIMITS && options->exact && comparison->summary.outcome == CGD_UNDECIDED) {
        cgd_fail(comparison->fault, CGD_INEXACT,
                 "a limit is undecided; raise --memory, give the raw profiles, or drop --exact");
    }
    if (CGD_WITH_CAUSES && options->exact && !comparison->summary.exact) {
        cgd_fail(comparison->fault, CGD_INEXACT,
                 "the calls, or too little memory for them, give only bounds; drop --exact");
    }
}

void cgd_compare(cgd_comparison *comparison, const cgd_view *view, cgd_arena room)
{
    cgd_summary *const summary = &comparison->summary;

    cgd_check_view(view, summary, comparison->fault);
    if (!cgd_ok(comparison->fault)) {
        return;
    }
    comparison->notes = view->notes;
    comparison->room = room;
    comparison->rows.view = view;
    comparison->rows.is_exact = summary->exact;
    comparison->rows.overlap = summary->rows_overlap = cgd_rows_overlap(view->options);
    summary->event_count = view->events.asked;
    summary->kept_event_count = view->events.count;
    summary->lead_event = view->events.lead;
    summary->is_diff = view->is_diff;
    comparison->numbers = take(comparison, cgd_item_count(view) * sizeof(uint32_t));
    if (CGD_WITH_CAPTURES) {
        weigh_samples(comparison);
    }
    if (CGD_WITH_CAUSES) {
        weigh_calls(comparison);
    } else {
        pair(comparison, &comparison->rows);
    }
    cgd_list_rows(&comparison->listing, comparison->numbers, summary);
    if (CGD_WITH_CAUSES) {
        explain(comparison);
    }
    note_differences(comparison);
    note_memory(comparison);
    summary->memory_used = cgd_smaller(
        view->memory_used + (size_t)(comparison->room.next - room.next), summary->memory_cap);
    judge(comparison);
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        for (uint64_t kinds = comparison->notes.kinds[side]; kinds != 0; kinds >>= 1) {
            summary->note_count += kinds % 2;
        }
    }
}

static void add_subjects(const cgd_comparison *comparison, cgd_note *note)
{
    const cgd_origin *const origins = comparison->rows.view->origins;

    note->figure = comparison->summary.enough_memory;
    if (CGD_WITH_TEXT && note->kind == CGD_NOTE_TOOLS) {
        note->subjects[CGD_BASE] = cgd_span_of(origins[CGD_BASE].creator);
        note->subjects[CGD_CAND] = cgd_span_of(origins[CGD_CAND].creator);
    } else if (CGD_WITH_NAMES && note->kind == CGD_NOTE_PATHS) {
        memcpy(note->subjects, comparison->rows.pairing.roots, sizeof note->subjects);
    } else if (CGD_WITH_CAPTURES && note->kind == CGD_NOTE_SAMPLED) {
        note->figure = comparison->listing.sampling->has_scale ? comparison->summary.scale : 0;
    } else if (CGD_WITH_CAUSES && note->kind == CGD_NOTE_CYCLES) {
        (void)find_doubtful_rows(&comparison->listing, note);
    } else if (CGD_WITH_CAUSES && note->kind == CGD_NOTE_ONE_SIDED) {
        note->subjects[0] = cgd_span_of(comparison->focus->one_sided[note->side]);
    } else if (CGD_WITH_CAUSES && note->kind == CGD_NOTE_NONE_IGNORED) {
        note->subjects[0] = cgd_span_of(comparison->focus->unmatched);
    }
}

bool cgd_comparison_note(const cgd_comparison *comparison, size_t index, cgd_note *note)
{
    for (size_t at = 0; at < (size_t)2 * CGD_NOTE_KINDS; at++) {
        *note = (cgd_note){.kind = (cgd_note_kind)(at / 2), .side = (cgd_side)(at % 2)};
        if ((comparison->notes.kinds[note->side] >> note->kind & 1U) != 0 && index-- == 0) {
            add_subjects(comparison, note);
            return true;
        }
    }
    return false;
}
