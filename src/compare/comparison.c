#include "compare/comparison.h"

#include "base/arith.h"
#include "base/mem.h"
#include "compare/overlap.h"
#include "options/limit.h"
#include "options/pattern.h"
#include "options/rows.h"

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
            gated->focus = cgd_compile_pattern(options->focus, arena, fault);
            gated->ignore = cgd_compile_pattern(options->ignore, arena, fault);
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
    if (CGD_WITH_CALLS) {
        prepare_for_calls(comparison, arena);
    }
    if (cgd_wants_lines(ledger->options)) {
        comparison->lines = take_cleared(arena, sizeof *comparison->lines, ledger->fault);
    }
    if (CGD_WITH_QUERIES) {
        comparison->rows.match = cgd_compile_pattern(ledger->options->match, arena, ledger->fault);
    }
}

/* What has been asked for that cannot do without calls; NULL if nothing has. */
static const char *user_of_calls(const cgd_ledger *ledger)
{
    const cgd_options *const options = ledger->options;

    return options->inclusive                                  ? "--inclusive"
           : options->callers != NULL                          ? "--callers"
           : CGD_WITH_CAUSES && options->focus != NULL         ? "--focus"
           : CGD_WITH_CAUSES && options->limit_cause.count > 0 ? "--limit-cause"
           : ledger->events.counts_calls                       ? "Calls"
                                                               : NULL;
}

static void check_sides(const cgd_ledger *ledger)
{
    const cgd_source *const sources = ledger->sources;
    const bool is_alone = ledger->is_diff || (CGD_WITH_CI && ledger->options->snapshot);
    const bool base_lacks_calls = !is_alone && !sources[CGD_BASE].has_calls;

    if (sources[CGD_CAND].layouts == 0 || (sources[CGD_BASE].layouts == 0) != is_alone) {
        cgd_fail(ledger->fault, CGD_MISMATCH,
                 "only one side was found; give a base and a candidate, or a ready-made diff");
    }
    if (CGD_WITH_CALLS && user_of_calls(ledger) != NULL &&
        (base_lacks_calls || !sources[CGD_CAND].has_calls)) {
        const cgd_span subjects[] = {cgd_span_of(!base_lacks_calls ? "the candidate has"
                                                 : sources[CGD_CAND].has_calls
                                                     ? "the base has"
                                                     : "the base and the candidate have"),
                                     cgd_span_of(user_of_calls(ledger))};

        cgd_fail_with(ledger->fault, CGD_UNSUPPORTED,
                      "% no call data, which % needs; profile with callgrind", subjects);
    }
    if (cgd_is_gated(ledger->options) && ledger->is_diff) {
        cgd_fail(ledger->fault, CGD_UNSUPPORTED,
                 "a ready-made diff has no totals to take cost out of; give the profiles");
    }
}

/* Gives whether all cost is in rows. */
static bool check_books(const cgd_ledger *ledger)
{
    bool complete = !ledger->ladder.folding;

    for (size_t at = 0; at < ledger->events.count; at++) {
        const cgd_books *const base = &ledger->events.kept[at].sides[CGD_BASE];
        const cgd_books *const cand = &ledger->events.kept[at].sides[CGD_CAND];
        /* No difference between the sides may overflow. */
        int64_t sums[] = {cand->total, cand->omitted, ledger->has_negative ? cand->mass : 0};
        const int64_t terms[] = {-base->total, -base->omitted, base->mass};

        for (size_t sum = 0; sum < CGD_COUNT(sums); sum++) {
            if (!cgd_add(&sums[sum], terms[sum])) {
                cgd_fail_overflow(ledger->fault);
            }
        }
        complete = complete && base->lost == 0 && cand->lost == 0;
    }
    return complete;
}

static void check_exactness(cgd_summary *summary, cgd_ledger *ledger)
{
    const bool complete = check_books(ledger);
    const bool is_cut_off =
        CGD_WITH_REPORTS && (cgd_has_note(&ledger->notes, CGD_NOTE_CUT_OFF) ||
                             cgd_has_note(&ledger->notes, CGD_NOTE_DIFF_CUT_OFF));

    summary->gave_up_figures = ledger->ladder.full && !complete;
    summary->exact = ledger->is_exact = complete && !is_cut_off;
    if (ledger->has_negative && summary->gave_up_figures) {
        cgd_fail(ledger->fault, CGD_TOO_BIG,
                 "negative costs cannot be bounded in this memory; raise --memory");
    }
    if (ledger->options->exact && !summary->exact) {
        cgd_fail(ledger->fault, CGD_INEXACT,
                 CGD_WITH_REPORTS && (is_cut_off || !ledger->ladder.full)
                     ? "a report leaves some cost out; give the raw profiles, or drop --exact"
                     : "only bounds fit in this memory; raise --memory, or drop --exact");
    }
}

static void compare_origins(cgd_ledger *ledger)
{
    const cgd_origin *const origins = ledger->origins;

    if (origins == NULL || !ledger->sources[CGD_BASE].has_origin ||
        !ledger->sources[CGD_CAND].has_origin) {
        return;
    }
    if (!cgd_is(cgd_span_of(origins[CGD_BASE].creator), origins[CGD_CAND].creator)) {
        cgd_add_note(&ledger->notes, CGD_NOTE_TOOLS);
    }
    if (origins[CGD_BASE].caches != origins[CGD_CAND].caches) {
        cgd_add_note(&ledger->notes, CGD_NOTE_CACHES);
    }
}

static uint64_t enough_memory(const cgd_comparison *comparison)
{
    const cgd_ledger *const ledger = comparison->rows.ledger;
    const size_t cap = comparison->summary.memory_cap;
    const uint64_t demand = ledger->ladder.demand + comparison->rows.renames.demand;
    const uint64_t for_table = cap - ledger->ladder.table.capacity + demand + demand / 4;
    const uint64_t for_names = ledger->longest_name <= CGD_LONGEST_NAME
                                   ? (uint64_t)ledger->longest_name * CGD_BLOCK_PER_NAME_BYTE
                                   : 0;
    uint64_t size = CGD_MIN_BLOCK;

    while (size < for_table || size < for_names || size <= cap) {
        size *= 2;
    }
    return size;
}

static void note_memory(cgd_comparison *comparison, size_t idle)
{
    cgd_summary *const summary = &comparison->summary;
    cgd_ledger *const ledger = comparison->rows.ledger;

    summary->memory_full = ledger->ladder.full || comparison->rows.renames.has_untried;
    summary->memory_used = summary->memory_cap - idle - cgd_ledger_idle(ledger);
    if (CGD_WITH_CALLS && comparison->rows.graph != NULL) {
        summary->memory_used += cgd_graph_used(comparison->rows.graph);
    }
    comparison->enough_memory = enough_memory(comparison);
    if (summary->memory_full || ledger->longest_name > 0) {
        cgd_add_note(&ledger->notes, summary->gave_up_figures ? CGD_NOTE_FIGURES_DROPPED
                                     : ledger->ladder.full    ? CGD_NOTE_NAMES_DROPPED
                                     : summary->memory_full   ? CGD_NOTE_RENAMES_UNSOUGHT
                                     : ledger->longest_name > CGD_LONGEST_NAME
                                         ? CGD_NOTE_NAMES_TOO_LONG
                                         : CGD_NOTE_NAMES_SHORTENED);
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
    if (CGD_WITH_QUERIES && comparison->summary.rows_overlap) {
        cgd_correct_overlap(graph);
    }
}

/* Names the first row that a cycle of calls leaves in doubt, and counts the others. */
static bool find_doubtful_rows(const cgd_rows *rows, cgd_note *note)
{
    const cgd_record *first = NULL;

    note->figure = 0;
    for (size_t at = 0; at < rows->count; at++) {
        const cgd_record *const bucket = cgd_bucket_at(rows->ledger, rows->heap.items[at]);
        cgd_row row;

        cgd_rows_describe(rows, rows->heap.items[at], &row);
        if (row.status == CGD_UNCERTAIN) {
            note->figure += first != NULL;
            if (first == NULL || cgd_name_precedes(rows->ledger, bucket, first)) {
                first = bucket;
                note->subjects[0] = row.name;
            }
        }
    }
    return first != NULL;
}

static void note_overlap(cgd_comparison *comparison)
{
    cgd_ledger *const ledger = comparison->rows.ledger;
    cgd_note note;

    if (ledger->is_exact && find_doubtful_rows(&comparison->rows, &note)) {
        comparison->summary.exact = comparison->summary.whole = false;
        cgd_add_note(&ledger->notes,
                     comparison->rows.graph->has_lost ? CGD_NOTE_CALLS_DROPPED : CGD_NOTE_CYCLES);
        if (ledger->options->exact) {
            cgd_fail(ledger->fault, CGD_INEXACT,
                     "a cycle of calls, or too little memory for them, leaves only bounds; drop "
                     "--exact");
        }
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
        if (cgd_is_sampled(&comparison->rows.sampling)) {
            comparison->summary.causes_differ = false;
        }
    }
}

static void weigh_samples(cgd_comparison *comparison)
{
    cgd_ledger *const ledger = comparison->rows.ledger;

    comparison->summary.samples[CGD_BASE] = ledger->sources[CGD_BASE].samples;
    comparison->summary.samples[CGD_CAND] = ledger->sources[CGD_CAND].samples;
    cgd_weigh_samples(&comparison->rows.sampling, ledger);
    if (cgd_is_sampled(&comparison->rows.sampling)) {
        comparison->summary.scale = cgd_scale(comparison->rows.sampling.scale, CGD_WHOLE, CGD_UNIT);
        cgd_add_note(&ledger->notes, CGD_NOTE_SAMPLED);
    }
}

void cgd_compare(cgd_comparison *comparison, size_t idle)
{
    cgd_summary *const summary = &comparison->summary;
    cgd_ledger *const ledger = comparison->rows.ledger;
    cgd_note note;

    check_sides(ledger);
    if (cgd_is_gated(ledger->options) && cgd_ok(ledger->fault)) {
        cgd_gated *const gated = comparison->gate.gated;

        gated->figures =
            cgd_ladder_cede(&ledger->ladder, ledger->events.count * sizeof(cgd_figures));
        if (gated->figures == NULL) {
            cgd_fail_memory(ledger->fault);
        }
    }
    if (cgd_ok(ledger->fault)) {
        check_exactness(summary, ledger);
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
    if (CGD_WITH_READERS) {
        compare_origins(ledger);
    }
    if (CGD_WITH_CALLS && comparison->rows.graph != NULL) {
        weigh_calls(comparison);
    }
    if (CGD_WITH_SAMPLES) {
        weigh_samples(comparison);
    }
    cgd_rows_build(&comparison->rows, summary);
    if (CGD_WITH_RENAMES && comparison->rows.renames.roots[CGD_BASE].text != NULL) {
        cgd_add_note(&ledger->notes, CGD_NOTE_PATHS);
    }
    if (CGD_WITH_LINES && comparison->lines != NULL) {
        cgd_line_rows_build(comparison->lines, &comparison->rows, summary);
    }
    if (CGD_WITH_FLAME && comparison->flame != NULL && !ledger->is_diff) {
        cgd_flame_prepare(comparison->flame, &comparison->rows, summary);
    }
    if (CGD_WITH_QUERIES && summary->rows_overlap) {
        note_overlap(comparison);
    }
    if (cgd_wants_causes(ledger->options)) {
        find_causes(comparison);
    }
    note_memory(comparison, idle);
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

bool cgd_comparison_note(const cgd_comparison *comparison, size_t index, cgd_note *note)
{
    const cgd_ledger *const ledger = comparison->rows.ledger;
    size_t at = 0; /* twice the kind, plus the side */

    while (at < (size_t)2 * CGD_NOTE_KINDS &&
           ((ledger->notes.kinds[at % 2] >> at / 2 & 1U) == 0 || index-- > 0)) {
        at++;
    }
    memset(note, 0, sizeof *note);
    note->kind = (cgd_note_kind)(at / 2);
    note->side = (cgd_side)(at % 2);
    note->figure = CGD_WITH_SAMPLES && note->kind == CGD_NOTE_SAMPLED ? comparison->summary.scale
                                                                      : comparison->enough_memory;
    if (CGD_WITH_READERS && note->kind == CGD_NOTE_TOOLS) {
        note->subjects[CGD_BASE] = cgd_span_of(ledger->origins[CGD_BASE].creator);
        note->subjects[CGD_CAND] = cgd_span_of(ledger->origins[CGD_CAND].creator);
    }
    if (CGD_WITH_RENAMES && note->kind == CGD_NOTE_PATHS) {
        memcpy(note->subjects, comparison->rows.renames.roots, sizeof note->subjects);
    }
    if (CGD_WITH_QUERIES && note->kind == CGD_NOTE_CYCLES) {
        (void)find_doubtful_rows(&comparison->rows, note);
    }
    return note->kind != CGD_NOTE_KINDS;
}

static void add_names(cgd_rows *rows, const cgd_row *row)
{
    cgd_brevity_add(&rows->brevity, row->handle);
    if (CGD_WITH_RENAMES && row->was.text != NULL) {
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
