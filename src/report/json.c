#include "report/json.h"

#include "analyse/result.h"
#include "base/arith.h"
#include "base/escape.h"
#include "base/number.h"
#include "base/put.h"
#include "base/span.h"
#include "config.h"
#include "report/notes.h"
#include "report/phrases.h"

#define PERCENT_PLACES 10U /* those of CGD_PERCENT */

typedef enum { TOTAL, GATED, UNLISTED, HIDDEN, ROW } subject_kind;
typedef enum { BASE, CAND, BASE_SLACK, CAND_SLACK, DELTA, SCALED_DELTA } field;

/* Something that has figures for each event. */
typedef struct {
    cgd *d;
    const cgd_sink *sink;
    subject_kind kind;
    size_t shown;
    cgd_row row;
} subject;

void cgd_put_json_string(const cgd_sink *sink, cgd_span text)
{
    cgd_put(sink, text.text != NULL ? "\"" : "null");
    cgd_put_json_text(sink, text);
    cgd_put(sink, text.text != NULL ? "\"" : "");
}

static void put_member(const cgd_sink *sink, const char *lead, cgd_span text)
{
    cgd_put(sink, lead);
    cgd_put_json_string(sink, text);
}

static void put_number(const cgd_sink *sink, const char *lead, size_t value)
{
    cgd_put(sink, lead);
    cgd_put_integer(sink, (int64_t)value);
}

static void put_boolean(const cgd_sink *sink, const char *lead, bool value)
{
    cgd_put(sink, lead);
    cgd_put(sink, value ? "true" : "false");
}

/* `value` is in units of the last of `places` decimal places. */
static void put_decimal(const cgd_sink *sink, const char *lead, uint64_t value, size_t places)
{
    cgd_digits buffer;
    const cgd_span digits = cgd_format_number(&buffer, value, false);
    const size_t whole = digits.length > places ? digits.length - places : 0;
    cgd_span fraction = cgd_after(digits, whole);
    const size_t zeros = places - fraction.length;

    while (cgd_ends(fraction, "0")) {
        fraction.length--;
    }
    cgd_put(sink, lead);
    cgd_put_span(sink, whole > 0 ? cgd_before(digits, whole) : cgd_span_of("0"));
    cgd_put_repeated(sink, '.', fraction.length > 0);
    cgd_put_repeated(sink, '0', fraction.length > 0 ? zeros : 0);
    cgd_put_span(sink, fraction);
}

void cgd_put_json_figure(const cgd_sink *sink, const cgd *d, size_t event, int64_t figure)
{
    put_member(sink, event == 0 ? "{" : ", ", cgd_event_name(d, event));
    cgd_put(sink, ": ");
    cgd_put_integer(sink, figure);
    cgd_put(sink, event + 1 == cgd_result(d)->event_count ? "}" : "");
}

static int64_t figure(const subject *of, size_t event, field which)
{
    cgd_figures figures;

    if (CGD_WITH_CAPTURES && which == SCALED_DELTA) {
        return cgd_row_scaled_delta(of->d, &of->row, event);
    }
    if (of->kind == ROW) {
        cgd_row_figures(of->d, &of->row, event, &figures);
    } else if (of->kind == TOTAL) {
        cgd_total(of->d, event, &figures);
    } else if (CGD_WITH_CAUSES && of->kind == GATED) {
        cgd_gated_total(of->d, event, &figures);
    } else {
        cgd_unlisted(of->d, event, &figures);
    }
    if (of->kind == HIDDEN) {
        (void)cgd_hidden(of->d, of->shown, event, &figures.delta);
    }
    return which == DELTA        ? figures.delta
           : which >= BASE_SLACK ? figures.slack[which - BASE_SLACK]
                                 : figures.cost[which];
}

static void put_by_event(const subject *of, const char *lead, field which)
{
    const cgd_summary *const summary = cgd_result(of->d);

    cgd_put(of->sink, lead);
    if (summary->is_diff && which <= CAND) {
        cgd_put(of->sink, "null");
        return;
    }
    for (size_t event = 0; event < summary->event_count; event++) {
        cgd_put_json_figure(of->sink, of->d, event, figure(of, event, which));
    }
}

static void put_figures(const subject *of)
{
    bool has_slack = false;

    put_by_event(of, "\"base\": ", BASE);
    put_by_event(of, ", \"cand\": ", CAND);
    put_by_event(of, ", \"delta\": ", DELTA);
    for (size_t event = 0;
         event < cgd_result(of->d)->event_count && (!cgd_result(of->d)->exact || of->kind == GATED);
         event++) {
        has_slack =
            has_slack || figure(of, event, BASE_SLACK) != 0 || figure(of, event, CAND_SLACK) != 0;
    }
    if (has_slack) {
        put_by_event(of, ", \"slack\": {\"base\": ", BASE_SLACK);
        put_by_event(of, ", \"cand\": ", CAND_SLACK);
        cgd_put(of->sink, "}");
    }
    if (CGD_WITH_CAPTURES && of->kind == ROW && cgd_result(of->d)->scale != 0) {
        put_by_event(of, ", \"scaled_delta\": ", SCALED_DELTA);
        put_boolean(of->sink, ", \"significant\": ", of->row.significant);
    }
    if (CGD_WITH_NAMES && of->kind == ROW) {
        cgd_put_json_short(of->sink, &of->row);
    }
    cgd_put(of->sink, "}");
}

void cgd_put_json_short(const cgd_sink *sink, const cgd_row *row)
{
    cgd_put(sink, row->name.text != NULL ? ", \"short\": \"" : ", \"short\": null");
    if (row->name.text != NULL) {
        cgd_put_brief_name(sink, row, cgd_put_json_text);
        cgd_put(sink, "\"");
    }
}

void cgd_put_json_names(const cgd_sink *sink, const cgd_row *row)
{
    put_member(sink, "\"name\": ", row->name);
    if (row->object.text != NULL) {
        put_member(sink, ", \"object\": ", row->object);
    }
    if (row->was.text != NULL) {
        put_member(sink, ", \"was\": ", row->was);
    }
    cgd_put(sink, row->shortened ? ", \"shortened\": true" : "");
}

static void put_line_members(const cgd_sink *sink, const cgd_row *row)
{
    put_member(sink, ", \"function\": ", row->name);
    put_member(sink, ", \"file\": ", row->file);
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        cgd_put(sink, side == CGD_BASE ? ", \"line\": {\"base\": " : ", \"cand\": ");
        if (row->line[side] != 0) {
            cgd_put_integer(sink, row->line[side]);
        } else {
            cgd_put(sink, "null");
        }
    }
    cgd_put(sink, "}");
}

static void put_rows(subject *of)
{
    of->kind = ROW;
    cgd_put(of->sink, ",\n  \"rows\": [");
    for (size_t at = 0; at < of->shown && cgd_row_at(of->d, at, &of->row); at++) {
        cgd_put(of->sink, at == 0 ? "\n    {" : ",\n    {");
        cgd_put_json_names(of->sink, &of->row);
        if (CGD_WITH_CAUSES && cgd_result(of->d)->options->by == CGD_BY_LINE) {
            put_line_members(of->sink, &of->row);
        }
        put_member(of->sink, ", \"status\": ", cgd_word_at(CGD_STATUS_NAMES, of->row.status));
        cgd_put(of->sink, ", ");
        put_figures(of);
    }
    cgd_put(of->sink, of->shown > 0 ? "\n  ]" : "]");
}

static void put_limits(cgd *d, const cgd_sink *sink)
{
    size_t count = 0;

    for (cgd_verdict verdict = {0}; cgd_next_verdict(d, &verdict); count++) {
        put_member(sink, count == 0 ? "\n    {\"event\": " : ",\n    {\"event\": ",
                   cgd_event_name(d, verdict.event));
        put_member(sink, ", \"scope\": ",
                   cgd_word_at("total|drop|function|cause|budget|missing|", verdict.scope));
        if (verdict.has_row) {
            cgd_put(sink, ", ");
            cgd_put_json_names(sink, &verdict.row);
        } else if (verdict.scope == CGD_SCOPE_FUNCTION || verdict.scope == CGD_SCOPE_CAUSE) {
            cgd_put(sink, ", \"name\": null");
        }
        put_member(sink, ", \"limit\": ", verdict.limit);
        if (cgd_is(verdict.limit, "noise")) {
            put_decimal(sink, ", \"noise\": ", verdict.noise, PERCENT_PLACES);
        }
        put_member(sink, ", \"verdict\": ", cgd_word_at("ok|undecided|exceeded|", verdict.outcome));
        cgd_put(sink, "}");
    }
    cgd_put(sink, count > 0 ? "\n  " : "");
}

void cgd_put_json_members(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    const cgd_summary *const summary = cgd_result(d);
    subject of = {.d = d, .sink = sink, .kind = TOTAL, .shown = summary->row_count};
    int64_t delta = 0;

    cgd_choose_names(d, style);
    of.shown = style->top == 0 ? of.shown : cgd_smaller(style->top, of.shown);
    for (size_t event = 0; event < summary->event_count; event++) {
        put_member(sink, event == 0 ? "  \"events\": [" : ", ", cgd_event_name(d, event));
    }
    put_member(sink, "],\n  \"by\": ", cgd_word_at(CGD_BY_NAMES, summary->options->by));
    put_boolean(sink, ",\n  \"exact\": ", summary->exact);
    cgd_put(sink, ",\n  \"total\": {");
    put_figures(&of);
    if (CGD_WITH_CAUSES && summary->is_gated) {
        of.kind = GATED;
        cgd_put(sink, ",\n  \"gated\": {");
        put_figures(&of);
    }
    put_decimal(sink, ",\n  \"noise\": ", summary->noise, PERCENT_PLACES);
    if (CGD_WITH_CAPTURES && summary->scale != 0) {
        put_decimal(sink, ",\n  \"scale\": ", summary->scale, PERCENT_PLACES + 2);
    }
    put_rows(&of);
    of.kind = HIDDEN;
    put_number(sink, ",\n  \"hidden\": {\"count\": ", cgd_hidden(d, of.shown, 0, &delta));
    put_by_event(&of, ", \"delta\": ", DELTA);
    of.kind = UNLISTED;
    cgd_put(sink, "},\n  \"unlisted\": {");
    put_figures(&of);
    if (CGD_WITH_CAUSES && summary->has_causes) {
        cgd_put_json_causes(d, style, sink);
    }
    put_number(sink, ",\n  \"memory\": {\"cap\": ", summary->memory_cap);
    put_number(sink, ", \"used\": ", summary->memory_used);
    put_boolean(sink, ", \"full\": ", summary->memory_full);
    cgd_put(sink, "},\n  \"limits\": [");
    if (CGD_WITH_LIMITS) {
        put_limits(d, sink);
    }
    cgd_put(sink, "],\n  \"notes\": [");
    for (size_t note = 0; note < summary->note_count; note++) {
        cgd_put(sink, note == 0 ? "\"" : ", \"");
        cgd_put_note(sink, d, note, cgd_put_json_text);
        cgd_put(sink, "\"");
    }
    cgd_put(sink, "]\n");
}

void cgd_write_json(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    cgd_put(sink, "{\n  \"schema\": 1,\n");
    cgd_put_json_members(d, style, sink);
    cgd_put(sink, "}\n");
}
