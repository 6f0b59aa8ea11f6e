#include "report/verdicts.h"

#include "base/put.h"
#include "base/span.h"
#include "config.h"
#include "report/phrases.h"

static void put_option(const cgd_sink *sink, cgd_scope scope)
{
    cgd_put(sink, "--limit");
    cgd_put_span(sink, cgd_word_at("|-drop|-function|-cause|", scope));
    cgd_put(sink, " ");
}

static void put_exceeded(const cgd_sink *sink, const cgd *d, const cgd_verdict *verdict,
                         const cgd_verdict_style *style)
{
    cgd_row event = {0};

    event.name = cgd_event_name(d, verdict->event);
    cgd_put(sink, style->failed);
    if (verdict->scope == CGD_SCOPE_MISSING) {
        cgd_put(sink, "nothing was measured: the candidate's ");
        style->put_name(sink, &event);
        cgd_put(sink, " is 0 (--allow-missing permits that)\n");
        return;
    }
    put_option(sink, verdict->scope);
    cgd_put_span(sink, verdict->limit);
    cgd_put(sink, " exceeded: ");
    style->put_name(sink, &event);
    cgd_put(sink, " ");
    cgd_put_growth(sink, &verdict->figures);
    cgd_put(sink, " in ");
    if (verdict->has_row) {
        style->put_name(sink, &verdict->row);
    } else {
        cgd_put(sink, cgd_result(d)->is_gated ? "the gated total" : "total");
    }
    if (cgd_is(verdict->limit, "noise")) {
        cgd_put_noise(sink, verdict->noise);
    }
    cgd_put(sink, "\n");
}

void cgd_put_verdicts(const cgd_sink *sink, cgd *d, const cgd_verdict_style *style)
{
    size_t counts[] = {[CGD_PASSED] = 0, [CGD_UNDECIDED] = 0, [CGD_EXCEEDED] = 0};
    size_t undecided[CGD_SCOPE_MISSING + 1] = {0};

    for (cgd_verdict verdict = {0}; cgd_next_verdict(d, &verdict);) {
        if (counts[verdict.outcome]++ < style->most && verdict.outcome == CGD_EXCEEDED) {
            put_exceeded(sink, d, &verdict, style);
        }
        undecided[verdict.scope] += verdict.outcome == CGD_UNDECIDED;
    }
    if (counts[CGD_EXCEEDED] > style->most) {
        cgd_put(sink, style->failed);
        cgd_put(sink, "limits were exceeded ");
        cgd_put_count(sink, counts[CGD_EXCEEDED] - style->most, "more time");
        cgd_put(sink, "\n");
    }
    for (size_t scope = 0; scope <= CGD_SCOPE_MISSING; scope++) {
        if (undecided[scope] > 0) {
            cgd_put(sink, style->undecided);
            put_option(sink, (cgd_scope)scope);
            cgd_put(sink, "is undecided in ");
            cgd_put_count(sink, undecided[scope], "case");
            cgd_put(sink, !CGD_WITH_CAPTURES || cgd_result(d)->scale == 0
                              ? ", where only bounds are known\n"
                          : scope == CGD_SCOPE_TOTAL || scope == CGD_SCOPE_DROP
                              ? ", as a total of samples is judged only beyond the noise that "
                                "--history gives\n"
                              : ", where the samples cannot tell\n");
        }
    }
}

bool cgd_passed_as_noise(cgd *d, cgd_ratio *noise)
{
    for (cgd_verdict verdict = {0}; cgd_next_verdict(d, &verdict);) {
        if (cgd_is(verdict.limit, "noise") && verdict.outcome == CGD_PASSED) {
            *noise = verdict.noise;
            return true;
        }
    }
    return false;
}
