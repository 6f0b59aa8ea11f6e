#include "read/valgrind/report.h"

#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"

/* Callgrind's own summary is a few instructions above the sum of its costs, even in a short run,
 * and more in a long one with threads or toggles. */
#define ROUNDING_COST 4U
#define ROUNDING_SHARE (CGD_PERCENT / 1000U)

#define BAD_TOTALS "the totals are not one figure like 1,234 for each event; give them as printed"
#define FILE_HEADING " file:function"
#define FUNCTION_HEADING " function:file" /* as long as that */

static bool falls_short(const cgd_report *report, int64_t listed)
{
    const cgd_ratio promised = report->is_cumulative    ? report->threshold
                               : report->threshold == 0 ? CGD_WHOLE
                                                        : 0;

    return report->has_threshold && !report->context->header.is_diff && listed >= 0 &&
           promised > ROUNDING_SHARE &&
           cgd_compare_share((uint64_t)listed + ROUNDING_COST, promised - ROUNDING_SHARE,
                             cgd_magnitude(report->cut_total)) < 0;
}

void cgd_report_open(cgd_report *report, cgd_context *context, cgd_span events)
{
    const bool is_nested = cgd_has_key(&context->header, CGD_KEY_INVOCATION);

    memset(report, 0, sizeof *report);
    report->context = context;
    report->stage = CGD_REPORT_HEADER;
    report->by = cgd_row_kind(context->feed->needs->options);
    report->is_cumulative = cgd_has_key(&context->header, CGD_KEY_DATA_FILE) ||
                            cgd_has_key(&context->header, CGD_KEY_TARGET);
    report->smallest = INT64_MAX;
    report->cut_event = SIZE_MAX;
    cgd_open_document(context,
                      is_nested && report->by != CGD_BY_FILE_FUNCTION ? CGD_LISTS_SUMS
                                                                      : CGD_LISTS_PIECES,
                      events);
}

/* ---- Without a header ---- */

bool cgd_is_totals(cgd_span line)
{
    return cgd_is_digit(cgd_at(line, cgd_at(line, 0) == '-')) &&
           (cgd_ends(line, " PROGRAM TOTALS") || cgd_ends(line, " PROGRAM TOTALS (calculated)"));
}

void cgd_report_open_headless(cgd_report *report, cgd_context *context, cgd_span totals)
{
    char *const copy = cgd_records_take(context->records, totals.length);

    context->feed->is_claimed = true;
    report->context = context;
    report->stage = CGD_REPORT_HEADLESS;
    if (copy == NULL) {
        cgd_fail_memory(context->fault);
    } else {
        report->totals = (cgd_span){memcpy(copy, totals.text, totals.length), totals.length};
    }
}

static void refuse_headless(const cgd_context *context)
{
    cgd_fail(context->fault, CGD_DAMAGED,
             "no header names this report's events; give all of it, or put a heading such as "
             "'Ir file:function' above its rows");
}

/* The nested layout pads its events' names with underscores. */
static cgd_span unpad_events(const cgd_context *context, cgd_span heading)
{
    char *const copy = cgd_records_scratch(context->records, heading.length);
    const cgd_span events = {copy, copy != NULL ? heading.length : 0};
    bool ends_word = true;

    for (size_t at = events.length; at-- > 0;) {
        ends_word = cgd_is_blank(heading.text[at]) || (ends_word && heading.text[at] == '_');
        copy[at] = (char)(ends_word ? ' ' : heading.text[at]);
    }
    return cgd_trim_end(events);
}

static void read_headless(cgd_report *report, cgd_span line)
{
    cgd_context *const context = report->context;
    const bool is_by_function = cgd_ends(line, FUNCTION_HEADING);

    if (!is_by_function && !cgd_ends(line, FILE_HEADING)) {
        if (cgd_is_digit(cgd_at(line, 0)) || cgd_starts_one_of(line, "< |> |") != 0) {
            refuse_headless(context);
        }
        return;
    }
    const cgd_span heading =
        cgd_trim_end(cgd_before(line, line.length - (sizeof FILE_HEADING - 1)));
    const cgd_report_stage table = is_by_function           ? CGD_REPORT_BY_FUNCTION
                                   : cgd_ends(heading, "_") ? CGD_REPORT_BY_FILE
                                                            : CGD_REPORT_FLAT;
    const cgd_span events = unpad_events(context, heading);
    cgd_piece window = {report->totals, true};

    /* A flat table is taken for callgrind_annotate's, whose rows leave more in doubt. */
    context->header.keys |=
        CGD_KEY_BIT(table == CGD_REPORT_FLAT ? CGD_KEY_TARGET : CGD_KEY_INVOCATION);
    if (cgd_ok(context->fault)) {
        cgd_report_open(report, context, events);
    }
    if (cgd_ok(context->fault) && !cgd_row_begin(report, &window)) {
        cgd_fail(context->fault, CGD_DAMAGED, BAD_TOTALS);
    }
    report->stage = table;
}

/* ---- The course of a report ---- */

static void begin_table(cgd_report *report, cgd_report_stage stage)
{
    report->stage = stage;
    report->has_rows = report->has_rule = false;
    report->context->stray_line = 0;
}

static bool take_rule(cgd_report *report)
{
    const bool ends_table = report->has_rows || report->has_rule;

    report->has_rule = report->is_closed = true;
    if (report->stage == CGD_REPORT_HEADER) {
        report->stage = CGD_REPORT_TOTALS;
    }
    return ends_table &&
           (report->stage == CGD_REPORT_FLAT || report->stage == CGD_REPORT_BY_FUNCTION);
}

bool cgd_report_line(cgd_report *report, cgd_key key, cgd_span text)
{
    const uint32_t nested = cgd_starts_one_of(text, "-- File:function|-- Function:file|");

    if (CGD_WITH_CAUSES && report->stage == CGD_REPORT_HEADLESS) {
        read_headless(report, text);
    } else if (key == CGD_KEY_SORT_ORDER) {
        report->cut_event = cgd_records_event(report->context->records, cgd_eat_word(&text));
    } else if (key == CGD_KEY_THRESHOLD) {
        (void)cgd_eat_word(&text);
        cgd_eat_blanks(&text);
        report->has_threshold = cgd_eat_percent(&text, &report->threshold);
    } else if (text.length == 0) {
        report->is_closed = true;
    } else if (cgd_rule_length(text) > 0) {
        return take_rule(report);
    } else if (report->stage < CGD_REPORT_HEADING) {
        if (cgd_contains(text, "PROGRAM TOTALS")) {
            cgd_fail(report->context->fault, CGD_DAMAGED, BAD_TOTALS);
        }
    } else if (nested != 0) {
        begin_table(report, nested == 1 ? CGD_REPORT_BY_FILE : CGD_REPORT_BY_FUNCTION);
    } else if (report->stage == CGD_REPORT_HEADING && cgd_contains(text, "file:function")) {
        begin_table(report, CGD_REPORT_FLAT);
    } else if (report->has_rows || cgd_is_digit(text.text[0])) {
        cgd_note_stray(report->context);
    }
    return false;
}

void cgd_report_row(cgd_report *report, bool at_end)
{
    cgd_records *const records = report->context->records;
    const int64_t cost = cgd_records_value(records, report->cut_event);
    int64_t listed = report->cut_listed;

    (void)cgd_add(&listed, cost);
    if (at_end && falls_short(report, listed)) {
        return; /* the text was cut, perhaps in this very name */
    }
    report->cut_listed = listed;
    report->smallest = cost < report->smallest ? cost : report->smallest;
    if (report->row_is_void) {
        return;
    }
    if (!report->row_has_object) { /* callgrind_annotate names none for an inlined file's row */
        cgd_records_unname(records, CGD_OBJECT,
                           report->by == CGD_BY_OBJECT && report->is_cumulative);
    }
    cgd_records_row(records);
}

void cgd_report_close(cgd_report *report)
{
    const cgd_context *const context = report->context;

    if (CGD_WITH_CAUSES && report->stage == CGD_REPORT_HEADLESS) {
        refuse_headless(context);
        return;
    }
    const bool stops_early = falls_short(report, report->cut_listed);
    /* A sum is left out if each of its pieces is small, whatever it comes to. */
    const bool lists_pieces =
        report->stage == CGD_REPORT_FLAT || report->by == CGD_BY_FILE_FUNCTION;
    const bool lists_all =
        report->has_threshold && !stops_early &&
        (report->is_closed || (report->smallest == 0 && !context->header.is_diff)) &&
        report->threshold == (report->is_cumulative ? CGD_WHOLE : 0);

    if (report->stage != CGD_REPORT_FLAT && report->stage != CGD_REPORT_BY_FUNCTION) {
        cgd_fail(context->fault, CGD_CUT_SHORT,
                 "the report is cut short before its functions; copy all of it");
    }
    if (stops_early) {
        cgd_records_note(context->records, CGD_NOTE_STOPS_EARLY);
    }
    if (cgd_ok(context->fault) &&
        !cgd_records_cut_off(context->records, lists_all,
                             lists_pieces ? report->cut_event : SIZE_MAX, report->smallest)) {
        cgd_fail(context->fault, CGD_UNSUPPORTED,
                 "the rows sum to more than the total, as with --inclusive=yes or a profile in "
                 "several parts; give callgrind's own files");
        cgd_fault_locate(context->fault, 0);
    }
}
