#include "report/verdicts.h"

#include "base/arith.h"
#include "base/escape.h"
#include "base/span.h"
#include "report/notes.h"

#define MOST_VERDICTS 10U
#define WIDEST_NAME 80U

bool cgd_deciding_verdict(const cgd_page *page, cgd_verdict *verdict)
{
    const cgd_summary *const summary = page->summary;

    for (*verdict = (cgd_verdict){0}; cgd_next_verdict(page->d, verdict);) {
        if (verdict->outcome == summary->outcome &&
            (verdict->outcome != CGD_UNDECIDED || verdict->doubt == summary->doubt)) {
            return true;
        }
    }
    return false;
}

static const char *remedy_for(const cgd_summary *summary, cgd_doubt_kind doubt)
{
    switch (doubt) {
    case CGD_DOUBT_CUT_OFF:
        return "a report leaves out cost below its cut-off; give the raw profiles";
    case CGD_DOUBT_NESTING:
        return summary->is_gated
                   ? "the calls give only bounds for what --focus and --ignore leave; profile that "
                     "part alone with valgrind --toggle-collect, or change the patterns"
               : summary->rows_overlap
                   ? "a cycle of calls leaves only bounds; drop --inclusive"
                   : "the calls give only bounds for its base; limit it by a count";
    case CGD_DOUBT_NO_HISTORY:
        return "a total of samples varies from run to run; give earlier totals with --history, or "
               "count instructions";
    case CGD_DOUBT_NOISE:
        return "the change is within its noise of the limit; sample for longer, or count "
               "instructions";
    case CGD_DOUBT_MEMORY:
        return "memory ran out; ";
    default:
        return "the input has too little on them to tell";
    }
}

void cgd_put_remedy(const cgd_sink *sink, const cgd_summary *summary, cgd_doubt_kind doubt)
{
    cgd_put(sink, remedy_for(summary, doubt));
    if (doubt == CGD_DOUBT_MEMORY) {
        cgd_put_memory_advice(sink, summary->enough_memory);
    }
}

static void put_doubt(const cgd_sink *sink, const cgd_page *page, const cgd_verdict *verdict)
{
    cgd_print(sink, CGD_NOT_DECIDED "the %s of %S on ",
              verdict->scope == CGD_SCOPE_BUDGET ? "budget" : "limit", verdict->limit);
    cgd_put_event(sink, page, verdict->event);
    cgd_print(sink, " cannot be judged%s, as ",
              verdict->scope == CGD_SCOPE_FUNCTION ? " for some functions"
              : verdict->scope == CGD_SCOPE_CAUSE  ? " for some causes"
                                                   : "");
    cgd_put_remedy(sink, page->summary, verdict->doubt);
}

void cgd_put_verdict(const cgd_sink *sink, const cgd_page *page, const cgd_verdict *verdict)
{
    if (verdict->outcome == CGD_UNDECIDED) {
        put_doubt(sink, page, verdict);
        return;
    }
    cgd_put(sink, CGD_FAILED);
    if (verdict->scope == CGD_SCOPE_MISSING) {
        cgd_put(sink, "nothing was measured: the candidate has no ");
        cgd_put_event(sink, page, verdict->event);
        cgd_put(sink, " (--allow-missing permits that)");
        return;
    }
    cgd_put_event(sink, page, verdict->event);
    if (verdict->has_row) {
        cgd_put(sink, verdict->scope == CGD_SCOPE_CAUSE ? " caused by " : " in ");
        cgd_put_name(sink, page, &verdict->row, WIDEST_NAME);
    }
    cgd_put(sink, verdict->scope == CGD_SCOPE_BUDGET ? " went over the budget of "
                  : verdict->scope == CGD_SCOPE_DROP ? " fell by more than "
                                                     : " grew by more than ");
    if (cgd_is(verdict->limit, "noise")) {
        cgd_print(sink, "the noise, %r", verdict->noise);
    } else {
        cgd_span amount = verdict->limit;

        cgd_put_span(sink, cgd_eat_field(&amount, ','));
        cgd_print(sink, amount.length > 0 ? " and %S" : "", amount);
    }
}

/* A line for each exceeded limit, and for each kind of undecided one. */
static void put_verdicts(const cgd_sink *sink, const cgd_page *page, const char *bullet)
{
    const size_t most = page->top > MOST_VERDICTS ? page->top : MOST_VERDICTS;
    size_t failures = 0;
    uint32_t doubted_scopes = 0;

    for (cgd_verdict verdict = {0}; cgd_next_verdict(page->d, &verdict);) {
        if (verdict.outcome == CGD_EXCEEDED && failures++ < most) {
            cgd_put(sink, bullet);
            cgd_put_verdict(sink, page, &verdict);
            /* A total's figures stand on a line of their own. */
            cgd_print(sink, verdict.has_row ? ": %G\n" : "\n", &verdict.figures);
        }
    }
    cgd_print(sink, failures > most ? "%s" CGD_FAILED "limits were exceeded %n\n" : "", bullet,
              failures - most, "more time");
    for (cgd_verdict verdict = {0}; cgd_next_verdict(page->d, &verdict);) {
        if (verdict.outcome == CGD_UNDECIDED && (doubted_scopes >> verdict.scope & 1U) == 0) {
            doubted_scopes |= 1U << verdict.scope;
            cgd_put(sink, bullet);
            cgd_put_verdict(sink, page, &verdict);
            cgd_put(sink, "\n");
        }
    }
}

static size_t event_width(const cgd_page *page, size_t event)
{
    cgd_meter meter;

    cgd_put_event(cgd_meter_begin(&meter, NULL), page, event);
    return meter.width;
}

static void put_totals(const cgd_sink *sink, const cgd_page *page, const char *bullet)
{
    const size_t events = page->summary->event_count;
    const size_t lines = CGD_WITH_CAUSES && page->summary->is_gated ? 2 * events : events;
    size_t widest = 0;

    for (size_t event = 0; event < events; event++) {
        widest = cgd_larger(widest, event_width(page, event));
    }
    for (size_t line = 0; line < lines; line++) {
        const size_t event = line < events ? line : line - events;

        cgd_put(sink, bullet);
        cgd_put_event(sink, page, event);
        cgd_put_repeated(sink, ' ', widest - event_width(page, event) + 2);
        cgd_put_total(sink, page, event, line >= events);
        cgd_put(sink, "\n");
    }
}

void cgd_put_head(const cgd_sink *sink, const cgd_page *page, const char *bullet)
{
    const cgd_list *const notes = &page->style->notes;
    cgd_verdict verdict;

    if (CGD_WITH_LIMITS && page->summary->outcome != CGD_PASSED) {
        put_verdicts(sink, page, bullet);
    } else if (CGD_WITH_LIMITS && page->run == NULL && cgd_deciding_verdict(page, &verdict)) {
        cgd_print(sink,
                  cgd_is(verdict.limit, "noise") ? "OK: no limit exceeded (the noise is %r)\n"
                                                 : "OK: no limit exceeded\n",
                  verdict.noise);
    }
    put_totals(sink, page, bullet);
    if (page->run == NULL) {
        for (size_t at = 0; at < notes->count; at++) {
            cgd_put_safe(sink, cgd_span_of(notes->items[at]));
            cgd_put(sink, "\n");
        }
        cgd_put_notes(sink, page, true, "warning: ", "\n");
    }
}
