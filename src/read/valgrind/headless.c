/* A report that was pasted without its header. Only the heading of its table is sure to name its
 * events, so its totals, which come first, wait for that. */
#include "base/mem.h"
#include "read/valgrind/report.h"

#define FILE_HEADING " file:function"
#define FUNCTION_HEADING " function:file" /* as long as that */

bool cgd_is_totals(cgd_span line)
{
    return cgd_is_digit(cgd_at(line, cgd_at(line, 0) == '-')) &&
           (cgd_ends(line, " PROGRAM TOTALS") || cgd_ends(line, " PROGRAM TOTALS (calculated)"));
}

cgd_span cgd_headless_keep(const cgd_context *context, cgd_span totals)
{
    char *const copy = cgd_records_take(context->records, totals.length);

    if (copy == NULL) {
        cgd_fail_memory(context->fault);
    } else {
        totals.text = memcpy(copy, totals.text, totals.length);
    }
    return totals;
}

void cgd_headless_refuse(const cgd_context *context)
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

static void open_at_heading(cgd_report *report, cgd_context *context, cgd_span totals,
                            cgd_span line)
{
    const cgd_span heading =
        cgd_trim_end(cgd_before(line, line.length - (sizeof FILE_HEADING - 1)));
    const cgd_report_stage table = cgd_ends(line, FUNCTION_HEADING) ? CGD_REPORT_BY_FUNCTION
                                   : cgd_ends(heading, "_")         ? CGD_REPORT_BY_FILE
                                                                    : CGD_REPORT_FLAT;
    const cgd_span events = unpad_events(context, heading);
    cgd_piece window = {totals, true};

    /* A flat table is taken for callgrind_annotate's, whose rows leave more in doubt. */
    context->header.keys |=
        CGD_KEY_BIT(table == CGD_REPORT_FLAT ? CGD_KEY_TARGET : CGD_KEY_INVOCATION);
    if (cgd_ok(context->fault)) {
        cgd_report_open(report, context, events);
    }
    if (cgd_ok(context->fault) && !cgd_row_begin(report, &window)) {
        cgd_fail(context->fault, CGD_DAMAGED, CGD_BAD_TOTALS);
    }
    report->stage = table;
}

bool cgd_headless_line(cgd_report *report, cgd_context *context, cgd_span totals, cgd_span line)
{
    const bool is_heading = cgd_ends(line, FILE_HEADING) || cgd_ends(line, FUNCTION_HEADING);

    if (is_heading) {
        open_at_heading(report, context, totals, line);
    } else if (cgd_is_digit(cgd_at(line, 0)) || cgd_starts_one_of(line, "< |> |") != 0) {
        cgd_headless_refuse(context);
    }
    return is_heading;
}
