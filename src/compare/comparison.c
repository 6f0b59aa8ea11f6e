#include "compare/comparison.h"

#include "base/arith.h"
#include "base/mem.h"
#include "compare/gate.h"
#include "options/limit.h"
#include "options/pattern.h"
#include "options/rows.h"

void cgd_comparison_init(cgd_comparison *comparison, cgd_ledger *ledger, size_t block_size,
                         cgd_arena *arena)
{
    comparison->summary.options = ledger->options;
    comparison->summary.memory_cap = block_size;
    comparison->rows.ledger = ledger;
    if (CGD_WITH_QUERIES) {
        comparison->rows.match = cgd_compile_pattern(ledger->options->match, arena, ledger->fault);
    }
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
    if ((cgd_rows_overlap(ledger->options) || (CGD_WITH_QUERIES && ledger->events.counts_calls)) &&
        (base_lacks_calls || !sources[CGD_CAND].has_calls)) {
        const cgd_span side = cgd_span_of(!base_lacks_calls             ? "the candidate has no"
                                          : sources[CGD_CAND].has_calls ? "the base has no"
                                                                        : "neither side has");

        cgd_fail_with(ledger->fault, CGD_UNSUPPORTED,
                      "% call data, which Calls, --inclusive and --callers need; profile with "
                      "callgrind",
                      &side);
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

void cgd_compare(cgd_comparison *comparison, size_t idle)
{
    cgd_summary *const summary = &comparison->summary;
    cgd_ledger *const ledger = comparison->rows.ledger;
    cgd_note note;

    check_sides(ledger);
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
    cgd_rows_build(&comparison->rows, summary);
    note_memory(comparison, idle);
    cgd_judge(&comparison->rows, summary);
    while (cgd_comparison_note(comparison, summary->note_count, &note)) {
        summary->note_count++;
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
    note->figure = comparison->enough_memory;
    if (CGD_WITH_READERS && note->kind == CGD_NOTE_TOOLS) {
        note->subjects[CGD_BASE] = cgd_span_of(ledger->origins[CGD_BASE].creator);
        note->subjects[CGD_CAND] = cgd_span_of(ledger->origins[CGD_CAND].creator);
    }
    return note->kind != CGD_NOTE_KINDS;
}
