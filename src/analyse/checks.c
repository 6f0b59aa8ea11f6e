#include "analyse/checks.h"

#include "analyse/sampling.h"
#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"

/* What has been asked for that cannot do without calls; NULL if nothing has. */
static const char *user_of_calls(const cgd_ledger *ledger)
{
    const cgd_options *const options = ledger->options;

    return options->inclusive                                              ? "--inclusive"
           : options->callers.count > 0                                    ? "--callers"
           : CGD_WITH_CAUSES && options->focus.count > 0                   ? "--focus"
           : CGD_WITH_CAUSES && options->limits[CGD_SCOPE_CAUSE].count > 0 ? "--limit-cause"
           : ledger->events.counts_calls                                   ? "Calls"
                                                                           : NULL;
}

void cgd_check_sides(const cgd_ledger *ledger)
{
    const cgd_source *const sources = ledger->sources;
    const bool is_alone = ledger->is_diff || (CGD_WITH_CI && ledger->options->snapshot);
    const bool base_lacks_calls = !is_alone && !sources[CGD_BASE].has_calls;

    if (sources[CGD_CAND].layouts == 0 || (sources[CGD_BASE].layouts == 0) != is_alone) {
        cgd_fail(ledger->fault, CGD_MISMATCH,
                 "only one side was found; give a base and a candidate, or a ready-made diff");
    }
    if (CGD_WITH_CAUSES && user_of_calls(ledger) != NULL &&
        (base_lacks_calls || !sources[CGD_CAND].has_calls)) {
        const cgd_span subjects[] = {cgd_span_of(!base_lacks_calls ? "the candidate has"
                                                 : sources[CGD_CAND].has_calls
                                                     ? "the base has"
                                                     : "the base and the candidate have"),
                                     cgd_span_of(user_of_calls(ledger))};

        cgd_fail_with(ledger->fault, CGD_UNSUPPORTED,
                      "% no call data, which % needs; profile with callgrind", subjects);
    }
    if (cgd_has_samples(ledger) && (ledger->is_diff || ledger->has_negative)) {
        cgd_fail(
            ledger->fault, CGD_UNSUPPORTED,
            "samples are never below 0, and need both sides; give the profiles, or drop --sampled");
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

void cgd_check_exactness(cgd_summary *summary, cgd_ledger *ledger)
{
    const bool complete = check_books(ledger);
    const bool is_cut_off = CGD_WITH_TEXT && (cgd_has_note(&ledger->notes, CGD_NOTE_CUT_OFF) ||
                                              cgd_has_note(&ledger->notes, CGD_NOTE_DIFF_CUT_OFF));

    summary->gave_up_figures = ledger->ladder.full && !complete;
    summary->exact = ledger->is_exact = complete && !is_cut_off;
    if (ledger->has_negative && summary->gave_up_figures) {
        cgd_fail(ledger->fault, CGD_TOO_BIG,
                 "negative costs cannot be bounded in this memory; raise --memory");
    }
    if (ledger->options->exact && !summary->exact) {
        cgd_fail(ledger->fault, CGD_INEXACT,
                 CGD_WITH_TEXT && (is_cut_off || !ledger->ladder.full)
                     ? "a report leaves some cost out; give the raw profiles, or drop --exact"
                     : "only bounds fit in this memory; raise --memory, or drop --exact");
    }
}
