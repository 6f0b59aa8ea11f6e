#include "read/reflow.h"

#include "base/span.h"
#include "read/row.h"
#include "state.h"

#define SHORTEST_RULE 40U

/* Enough to know a rule, a key or a row's first figure by. */
#define LOOKAHEAD 64U

size_t cgd_rule_length(cgd_span text)
{
    size_t length = 0;

    while (cgd_at(text, length) == '-') {
        length++;
    }
    return length >= SHORTEST_RULE ? length : 0;
}

static bool starts_line(const cgd *d, cgd_span text)
{
    if (cgd_starts_one_of(text, CGD_FRAME_KEYS "=====|```|") != 0) {
        return true;
    }
    if (d->reader.state == CGD_IN_REPORT && d->report.stage != CGD_REPORT_HEADER) {
        return cgd_starts_row(d, text);
    }
    return cgd_starts_one_of(text, CGD_REPORT_KEYS) != 0;
}

cgd_piece cgd_reflow(cgd *d, cgd_piece window)
{
    cgd_reader *const reader = &d->reader;
    const cgd_span text = window.text;
    const size_t rule = cgd_rule_length(text);
    const size_t limit =
        window.last || text.length <= LOOKAHEAD ? text.length : text.length - LOOKAHEAD;
    cgd_piece line = {cgd_before(text, rule), true};

    if (rule > 0 && reader->rest == CGD_REST_NONE) {
        reader->flattened = rule < text.length;
        return line;
    }
    /* A rule also ends a line when a report with no last newline was joined to another. */
    const bool splits_at_rules = reader->flattened || reader->state != CGD_IN_SOURCE;

    for (size_t at = reader->rest == CGD_REST_NONE; at < limit; at++) {
        const cgd_span rest = cgd_after(text, at);

        if ((splits_at_rules && cgd_rule_length(rest) > 0) ||
            (reader->flattened && cgd_is_blank(rest.text[0]) &&
             starts_line(d, cgd_after(rest, 1)))) {
            line.text = cgd_before(text, at);
            return line;
        }
    }
    line.text = cgd_before(text, limit);
    line.last = window.last;
    return line;
}
