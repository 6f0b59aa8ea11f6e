#include "analyse/remarks.h"

#include "base/mem.h"

void cgd_compare_origins(cgd_ledger *ledger)
{
    const cgd_origin *const origins = ledger->origins;

    if (!CGD_WITH_TEXT || origins == NULL || !ledger->sources[CGD_BASE].has_origin ||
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

void cgd_note_memory(cgd_comparison *comparison, size_t idle)
{
    cgd_summary *const summary = &comparison->summary;
    cgd_ledger *const ledger = comparison->rows.ledger;

    summary->memory_full = ledger->ladder.full || comparison->rows.renames.has_untried;
    summary->memory_used = summary->memory_cap - idle - cgd_ledger_idle(ledger);
    if (CGD_WITH_CAUSES && comparison->rows.graph != NULL) {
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

void cgd_note_overlap(cgd_comparison *comparison)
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
    note->figure = CGD_WITH_CAPTURES && note->kind == CGD_NOTE_SAMPLED ? comparison->summary.scale
                                                                       : comparison->enough_memory;
    if (CGD_WITH_TEXT && note->kind == CGD_NOTE_TOOLS) {
        note->subjects[CGD_BASE] = cgd_span_of(ledger->origins[CGD_BASE].creator);
        note->subjects[CGD_CAND] = cgd_span_of(ledger->origins[CGD_CAND].creator);
    }
    if (CGD_WITH_NAMES && note->kind == CGD_NOTE_PATHS) {
        memcpy(note->subjects, comparison->rows.renames.roots, sizeof note->subjects);
    }
    if (CGD_WITH_CAUSES && note->kind == CGD_NOTE_CYCLES) {
        (void)find_doubtful_rows(&comparison->rows, note);
    }
    return note->kind != CGD_NOTE_KINDS;
}
