#include "read/report.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "failure.h"
#include "read/reflow.h"
#include "state.h"

/* Callgrind's own summary can be a few instructions above the sum of its costs. */
#define ROUNDING_SHARE (CGD_PERCENT / 1000U)

/* callgrind_annotate lists rows until they reach the threshold; cg_annotate, those that
 * reach it. */
static bool is_cumulative(const cgd *d)
{
    return cgd_has_key(&d->reader.header, CGD_KEY_DATA_FILE) ||
           cgd_has_key(&d->reader.header, CGD_KEY_TARGET);
}

static bool falls_short(const cgd *d, int64_t listed)
{
    const cgd_report *const report = &d->report;
    const cgd_ratio promised = is_cumulative(d)         ? report->threshold
                               : report->threshold == 0 ? CGD_WHOLE
                                                        : 0;

    return report->has_threshold && !d->sides.is_diff && listed >= 0 && promised > ROUNDING_SHARE &&
           cgd_compare_share((uint64_t)listed, promised - ROUNDING_SHARE,
                             cgd_magnitude(report->cut_total)) < 0;
}

void cgd_report_open(cgd *d, cgd_span events)
{
    memset(&d->report, 0, sizeof d->report);
    d->report.smallest = INT64_MAX;
    d->report.cut_event = SIZE_MAX;
    d->reader.state = CGD_IN_REPORT;
    cgd_sides_open(d,
                   cgd_has_key(&d->reader.header, CGD_KEY_INVOCATION) &&
                           d->options->by != CGD_BY_FILE_FUNCTION
                       ? CGD_LAYOUT_SUMS
                       : CGD_LAYOUT_PIECES,
                   events);
    if (cgd_rows_overlap(d) || d->events.counts_calls) {
        cgd_fail(d, CGD_UNSUPPORTED, "a report has no call data; give callgrind's own files");
    }
}

static void begin_table(cgd *d, cgd_report_stage stage)
{
    d->report.stage = stage;
    d->report.has_rows = d->report.has_rule = false;
    d->reader.stray_line = 0;
}

static bool take_rule(cgd *d)
{
    cgd_report *const report = &d->report;
    const bool ends_table = report->has_rows || report->has_rule;

    report->has_rule = report->is_closed = true;
    if (report->stage == CGD_REPORT_HEADER) {
        report->stage = CGD_REPORT_TOTALS;
    }
    return ends_table &&
           (report->stage == CGD_REPORT_FLAT || report->stage == CGD_REPORT_BY_FUNCTION);
}

bool cgd_report_line(cgd *d, cgd_key key, cgd_span text)
{
    cgd_report *const report = &d->report;

    if (key == CGD_KEY_SORT_ORDER) {
        report->cut_event = cgd_events_find(&d->events, cgd_eat_word(&text));
        if (report->cut_event < d->events.count && d->events.kept[report->cut_event].derived) {
            report->cut_event = SIZE_MAX;
        }
    } else if (key == CGD_KEY_THRESHOLD) {
        (void)cgd_eat_word(&text);
        cgd_eat_blanks(&text);
        report->has_threshold = cgd_eat_percent(&text, &report->threshold);
    } else if (text.length == 0) {
        report->is_closed = true;
    } else if (cgd_rule_length(text) > 0) {
        return take_rule(d);
    } else if (report->stage < CGD_REPORT_HEADING) {
        if (cgd_contains(text, "PROGRAM TOTALS")) {
            cgd_fail(d, CGD_DAMAGED,
                     "the totals are not one figure like 1,234 for each event; give the report as "
                     "it was printed");
        }
    } else if (cgd_starts(text, "-- File:function")) {
        begin_table(d, CGD_REPORT_BY_FILE);
    } else if (cgd_starts(text, "-- Function:file")) {
        begin_table(d, CGD_REPORT_BY_FUNCTION);
    } else if (report->stage == CGD_REPORT_HEADING && cgd_contains(text, "file:function")) {
        begin_table(d, CGD_REPORT_FLAT);
    } else if (report->has_rows || cgd_is_digit(text.text[0])) {
        cgd_note_stray(d);
    }
    return false;
}

/* Until a row accounts for it, all cost counts as omitted. */
static void omit(cgd *d, int64_t sign)
{
    for (size_t at = 0; at < d->events.count; at++) {
        cgd_event *const event = &d->events.kept[at];

        d->report.has_negative = d->report.has_negative || event->value < 0;
        if (!cgd_add(&event->sides[d->sides.current].omitted, sign * event->value)) {
            cgd_fail_overflow(d);
        }
    }
}

static int64_t cut_value(const cgd *d)
{
    return d->report.cut_event < d->events.count ? d->events.kept[d->report.cut_event].value : 0;
}

void cgd_report_totals(cgd *d)
{
    d->report.stage = CGD_REPORT_HEADING;
    d->report.cut_total = cut_value(d);
    cgd_events_count(d);
    omit(d, 1);
}

void cgd_report_row(cgd *d, bool at_end)
{
    cgd_report *const report = &d->report;
    const int64_t cost = cut_value(d);
    int64_t listed = report->cut_listed;

    (void)cgd_add(&listed, cost);
    if (at_end && falls_short(d, listed)) {
        return; /* the text was cut, perhaps in this very name */
    }
    report->cut_listed = listed;
    report->smallest = cost < report->smallest ? cost : report->smallest;
    if (report->row_is_void) {
        return;
    }
    if (d->options->by == CGD_BY_OBJECT && is_cumulative(d) &&
        d->ledger.here.of[CGD_OBJECT] == CGD_NO_SYMBOL) {
        d->ledger.here.of[CGD_OBJECT] = CGD_LOST_SYMBOL; /* an inlined file's row names no object */
    }
    d->sides.has_costs[d->sides.current] = true;
    omit(d, -1);
    cgd_ledger_charge(d, &d->ledger.here);
}

void cgd_report_close(cgd *d)
{
    const cgd_report *const report = &d->report;
    const cgd_side side = d->sides.current;
    const bool stops_early = falls_short(d, report->cut_listed);
    /* A sum is left out if each of its pieces is small, whatever it comes to. */
    const bool lists_pieces =
        report->stage == CGD_REPORT_FLAT || d->options->by == CGD_BY_FILE_FUNCTION;
    const bool lists_all = report->has_threshold && !stops_early &&
                           (report->is_closed || (report->smallest == 0 && !d->sides.is_diff)) &&
                           report->threshold == (is_cumulative(d) ? CGD_WHOLE : 0);

    if (report->stage != CGD_REPORT_FLAT && report->stage != CGD_REPORT_BY_FUNCTION) {
        cgd_fail(d, CGD_CUT_SHORT, "the report is cut short before its functions; copy all of it");
    }
    if (stops_early) {
        cgd_add_note(d, CGD_NOTE_STOPS_EARLY + side);
    }
    if (d->sides.is_diff && !lists_all) {
        cgd_add_note(d, CGD_NOTE_DIFF_CUT_OFF);
    }
    for (size_t at = 0; at < d->events.count && !d->sides.is_diff && cgd_ok(d); at++) {
        cgd_books *const books = &d->events.kept[at].sides[side];
        const int64_t piece =
            at == report->cut_event && lists_pieces ? report->smallest : INT64_MAX;

        if (books->omitted < 0 && !report->has_negative) {
            d->lines.number = 0;
            cgd_fail(d, CGD_UNSUPPORTED,
                     "the rows sum to more than the total, as with --inclusive=yes or a profile in "
                     "several parts; give callgrind's own files");
        }
        if (books->omitted != 0 && !lists_all) {
            books->piece = piece > books->piece ? piece : books->piece;
            cgd_add_note(d, CGD_NOTE_CUT_OFF);
        }
    }
}
