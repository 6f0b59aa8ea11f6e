#include "report/verdicts.h"

#include "base/span.h"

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

static const char *remedy_for(cgd_doubt_kind doubt)
{
    switch (doubt) {
    case CGD_DOUBT_CUT_OFF:
        return "a report leaves out cost below its cut-off; give the raw profiles";
    case CGD_DOUBT_NESTING:
        return "the calls give only bounds for what --focus and --ignore leave; change the "
               "patterns";
    case CGD_DOUBT_NO_HISTORY:
        return "a total of samples varies from run to run; give earlier totals with --history, or "
               "count instructions";
    case CGD_DOUBT_NOISE:
        return "the change is within its noise of the limit; sample for longer, or count "
               "instructions";
    case CGD_DOUBT_MEMORY:
        return "memory ran out; --memory %d%s would do";
    default:
        return "the input has too little on them to tell";
    }
}

static void put_doubt(const cgd_sink *sink, const cgd_page *page, const cgd_verdict *verdict)
{
    const uint64_t kibibytes = page->summary->enough_memory >> 10;

    cgd_print(sink, "the %s of %S on ", verdict->scope == CGD_SCOPE_BUDGET ? "budget" : "limit",
              verdict->limit);
    cgd_put_event(sink, page, verdict->event);
    cgd_print(sink, " cannot be judged%s, as ",
              verdict->scope == CGD_SCOPE_FUNCTION ? " for some functions"
              : verdict->scope == CGD_SCOPE_CAUSE  ? " for some causes"
                                                   : "");
    cgd_print(sink, remedy_for(verdict->doubt),
              (int64_t)(kibibytes < 1024 ? kibibytes : kibibytes >> 10),
              kibibytes < 1024 ? "K" : "M");
}

void cgd_put_verdict(const cgd_sink *sink, const cgd_page *page, const cgd_verdict *verdict)
{
    if (verdict->outcome == CGD_UNDECIDED) {
        put_doubt(sink, page, verdict);
        return;
    }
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
        cgd_put_span(sink, verdict->limit);
    }
}

const char *cgd_outcome_label(cgd_outcome outcome)
{
    return outcome == CGD_EXCEEDED    ? CGD_RED "FAILED" CGD_PLAIN ": "
           : outcome == CGD_UNDECIDED ? "UNDECIDED: "
                                      : "OK: ";
}

void cgd_put_verdicts(const cgd_sink *sink, const cgd_page *page, const char *bullet)
{
    const size_t most = page->top > MOST_VERDICTS ? page->top : MOST_VERDICTS;
    size_t failures = 0;
    uint32_t doubted_scopes = 0;

    for (cgd_verdict verdict = {0}; cgd_next_verdict(page->d, &verdict);) {
        if (verdict.outcome == CGD_EXCEEDED && failures++ < most) {
            cgd_print(sink, "%s%s", bullet, cgd_outcome_label(CGD_EXCEEDED));
            cgd_put_verdict(sink, page, &verdict);
            /* A total's figures stand on a line of their own. */
            cgd_print(sink, verdict.has_row ? ": %G\n" : "\n", &verdict.figures);
        }
    }
    if (failures > most) {
        cgd_print(sink, "%s%slimits were exceeded %n\n", bullet, cgd_outcome_label(CGD_EXCEEDED),
                  failures - most, "more time");
    }
    for (cgd_verdict verdict = {0}; cgd_next_verdict(page->d, &verdict);) {
        if (verdict.outcome == CGD_UNDECIDED && (doubted_scopes >> verdict.scope & 1U) == 0) {
            doubted_scopes |= 1U << verdict.scope;
            cgd_print(sink, "%s%s", bullet, cgd_outcome_label(CGD_UNDECIDED));
            cgd_put_verdict(sink, page, &verdict);
            cgd_put(sink, "\n");
        }
    }
}
