#include "report/lists.h"

#include "base/escape.h"
#include "base/put.h"
#include "base/span.h"
#include "report/json.h"
#include "report/phrases.h"

static cgd_span scenario_of(const cgd *d)
{
    const char *const scenario = cgd_result(d)->options->scenario;

    return cgd_span_of(scenario != NULL ? scenario : "profile");
}

/* A spreadsheet runs a cell that starts like a formula, even in quotes, unless a ' comes first. */
static void put_field(const cgd_sink *sink, cgd_span text, const char *ending)
{
    const bool is_formula = cgd_starts_one_of(cgd_trim(text), "=|+|-|@|'|") != 0;
    const bool quoted = cgd_contains(text, ",") || cgd_contains(text, "\"") ||
                        cgd_contains(text, ";") || cgd_starts(text, "#") ||
                        cgd_trim(text).length != text.length;
    cgd_escaper escaper;

    cgd_put_repeated(sink, '"', quoted);
    cgd_put_repeated(sink, '\'', is_formula);
    cgd_put_safe(cgd_escape_csv(&escaper, sink), text);
    cgd_put_repeated(sink, '"', quoted);
    cgd_put(sink, ending);
}

static void put_integer_field(const cgd_sink *sink, int64_t value, bool is_known)
{
    if (is_known) {
        cgd_put_integer(sink, value);
    }
    cgd_put(sink, ",");
}

static void add_csv(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    const cgd_summary *const summary = cgd_result(d);
    cgd_row row;

    for (size_t at = 0; (style->top == 0 || at < style->top) && cgd_row_at(d, at, &row); at++) {
        for (size_t event = 0; event < summary->event_count; event++) {
            cgd_figures figures;

            cgd_row_figures(d, &row, event, &figures);
            put_field(sink, scenario_of(d), ",");
            put_field(sink, row.name, ",");
            put_field(sink, cgd_word_at(CGD_STATUS_NAMES, row.status), ",");
            put_field(sink, cgd_event_name(d, event), ",");
            put_integer_field(sink, figures.cost[CGD_BASE], !summary->is_diff);
            put_integer_field(sink, figures.cost[CGD_CAND], !summary->is_diff);
            put_integer_field(sink, figures.delta, true);
            put_integer_field(sink, figures.slack[CGD_BASE], true);
            put_integer_field(sink, figures.slack[CGD_CAND], true);
            put_field(sink, row.was, ",");
            put_field(sink, row.object, "");
            if (CGD_WITH_CAUSES && style->line_columns) {
                cgd_put(sink, ",");
                put_field(sink, row.file, ",");
                put_integer_field(sink, row.line[CGD_BASE], row.line[CGD_BASE] != 0);
                if (row.line[CGD_CAND] != 0) {
                    cgd_put_integer(sink, row.line[CGD_CAND]);
                }
            }
            cgd_put(sink, "\r\n");
        }
    }
}

static void add_total(const cgd *d, cgd_format format, const cgd_sink *sink, size_t event)
{
    const cgd_span name = cgd_event_name(d, event);
    cgd_figures total;

    cgd_total(d, event, &total);
    if (format == CGD_FORMAT_HISTORY) {
        put_field(sink, scenario_of(d), ",");
        put_integer_field(sink, total.cost[CGD_CAND], true);
        put_field(sink, name, "\n");
        return;
    }
    if (format == CGD_FORMAT_BENCHER) {
        cgd_put(sink, event == 0 ? "" : ", ");
        cgd_put_json_string(sink, name);
        cgd_put(sink, ": {");
    } else { /* its charts are keyed by name alone, so further events join the name */
        cgd_put(sink, event == 0 ? "{\"name\": \"" : ",\n  {\"name\": \"");
        cgd_put_json_text(sink, scenario_of(d));
        cgd_put(sink, event == 0 ? "" : " ");
        cgd_put_json_text(sink, cgd_before(name, event == 0 ? 0 : name.length));
        cgd_put(sink, "\", \"unit\": ");
        cgd_put_json_string(sink, name);
        cgd_put(sink, ", ");
    }
    cgd_put(sink, "\"value\": ");
    cgd_put_integer(sink, total.cost[CGD_CAND]);
    cgd_put(sink, "}");
}

void cgd_list_begin(const cgd_style *style, const cgd_sink *sink)
{
    cgd_put(sink,
            style->format == CGD_FORMAT_CSV
                ? "scenario,name,status,event,base,cand,delta,base_slack,cand_slack,was,object"
            : style->format == CGD_FORMAT_BENCHER       ? "{"
            : style->format == CGD_FORMAT_GHA_BENCHMARK ? "["
                                                        : "");
    if (style->format == CGD_FORMAT_CSV) {
        cgd_put(sink,
                CGD_WITH_CAUSES && style->line_columns ? ",file,base_line,cand_line\r\n" : "\r\n");
    }
}

void cgd_list_add(cgd *d, const cgd_style *style, const cgd_sink *sink, bool is_first)
{
    if (style->format == CGD_FORMAT_CSV) {
        add_csv(d, style, sink);
        return;
    }
    if (style->format != CGD_FORMAT_HISTORY) {
        cgd_put(sink, is_first ? "\n  " : ",\n  ");
    }
    if (style->format == CGD_FORMAT_BENCHER) {
        cgd_put_json_string(sink, scenario_of(d));
        cgd_put(sink, ": {");
    }
    for (size_t event = 0; event < cgd_result(d)->event_count; event++) {
        add_total(d, style->format, sink, event);
    }
    cgd_put(sink, style->format == CGD_FORMAT_BENCHER ? "}" : "");
}

void cgd_list_end(const cgd_style *style, const cgd_sink *sink)
{
    cgd_put(sink, style->format == CGD_FORMAT_BENCHER         ? "\n}\n"
                  : style->format == CGD_FORMAT_GHA_BENCHMARK ? "\n]\n"
                                                              : "");
}

void cgd_write_list(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    cgd_list_begin(style, sink);
    cgd_list_add(d, style, sink, true);
    cgd_list_end(style, sink);
}
