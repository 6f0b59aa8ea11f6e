/* Finds where lines ended in a report that has been flattened to one line. */
#include "read/valgrind/report.h"

/* Enough to know a rule, a key or a row's first figure by. */
#define REFLOW_LOOKAHEAD 64U

static bool starts_line(const cgd_report *report, cgd_span text)
{
    if (cgd_starts_one_of(text, CGD_FRAME_KEYS "=====|```|") != 0) {
        return true;
    }
    if (report != NULL && report->stage != CGD_REPORT_HEADER) {
        return cgd_starts_row(report, text);
    }
    return cgd_starts_one_of(text, CGD_REPORT_KEYS) != 0;
}

void cgd_reflow(cgd_context *context, const cgd_report *report, bool is_in_source,
                cgd_piece *window)
{
    const cgd_span text = window->text;
    const size_t rule = cgd_rule_length(text);
    const size_t limit = window->last || text.length <= REFLOW_LOOKAHEAD
                             ? text.length
                             : text.length - REFLOW_LOOKAHEAD;

    if (rule > 0 && context->rest == CGD_REST_NONE) {
        context->flattened = rule < text.length;
        window->text.length = rule;
        window->last = true;
        return;
    }
    /* A rule also ends a line when a report with no last newline was joined to another. */
    const bool splits_at_rules = context->flattened || !is_in_source;

    for (size_t at = context->rest == CGD_REST_NONE; at < limit; at++) {
        const cgd_span rest = cgd_after(text, at);

        if ((splits_at_rules && cgd_rule_length(rest) > 0) ||
            (context->flattened && cgd_is_blank(rest.text[0]) &&
             starts_line(report, cgd_after(rest, 1)))) {
            window->text.length = at;
            window->last = true;
            return;
        }
    }
    window->text.length = limit;
}
