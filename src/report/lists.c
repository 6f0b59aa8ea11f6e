/* The formats that are a list of records, to which each benchmark adds its own: csv, history,
 * bencher and gha-benchmark. */
#include "base/escape.h"
#include "base/span.h"
#include "report/writers.h"

/* A spreadsheet runs a cell that starts like a formula, even in quotes, unless a ' comes first. */
static void put_field(const cgd_sink *sink, cgd_span text, const char *ending)
{
    static const cgd_swap in_field[] = {{'"', "\"\""}, {0, ""}};
    const bool is_formula = cgd_starts_one_of(cgd_trim(text), "=|+|-|@|'|") != 0;
    const bool quoted = cgd_contains(text, ",") || cgd_contains(text, "\"") ||
                        cgd_contains(text, ";") || cgd_starts(text, "#") ||
                        cgd_trim(text).length != text.length;
    cgd_escaper escaper;

    cgd_put_repeated(sink, '"', quoted);
    cgd_put_repeated(sink, '\'', is_formula);
    cgd_put_safe(cgd_escaper_begin(&escaper, sink, in_field), text);
    cgd_put_repeated(sink, '"', quoted);
    cgd_put(sink, ending);
}

static void put_record(const cgd_sink *sink, const cgd_page *page, const cgd_row *row, size_t event)
{
    const cgd_summary *const summary = page->summary;
    cgd_figures figures;

    cgd_row_figures(page->d, row, event, &figures);
    put_field(sink, cgd_span_of(page->run->name), ",");
    put_field(sink, row->name, ",");
    put_field(sink, cgd_word_at(CGD_STATUS_NAMES, row->status), ",");
    put_field(sink, cgd_event_name(page->d, event), ",");
    cgd_print(sink, summary->is_diff || summary->is_alone ? "," : "%d,", figures.cost[CGD_BASE]);
    cgd_print(sink, summary->is_diff ? "," : "%d,", figures.cost[CGD_CAND]);
    cgd_print(sink, "%d,%d,%d,", figures.delta, figures.slack[CGD_BASE], figures.slack[CGD_CAND]);
    put_field(sink, row->was, ",");
    put_field(sink, row->object, "");
    if (page->style->line_columns) {
        cgd_put(sink, ",");
        put_field(sink, row->file, "");
        for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
            cgd_print(sink, row->line[side] != 0 ? ",%u" : ",", (size_t)row->line[side]);
        }
    }
    cgd_put(sink, "\r\n");
}

static void put_csv_rows(const cgd_sink *sink, const cgd_page *page)
{
    const size_t top = cgd_top_of(page->style, SIZE_MAX);
    cgd_row row;

    for (size_t at = 0; page->has_rows && at < top && cgd_row_at(page->d, at, &row); at++) {
        for (size_t event = 0; event < page->summary->event_count; event++) {
            put_record(sink, page, &row, event);
        }
    }
}

static void put_dashboard_totals(const cgd_sink *sink, const cgd_page *page)
{
    const cgd_run *const run = page->run;
    const cgd_format format = page->style->format;

    for (size_t event = 0; page->d != NULL && event < page->summary->event_count; event++) {
        const cgd_span name = cgd_event_name(page->d, event);
        cgd_figures total;

        cgd_total(page->d, event, &total);
        if (format == CGD_FORMAT_HISTORY) {
            put_field(sink, cgd_span_of(run->name), "");
            cgd_print(sink, ",%d,", total.cost[CGD_CAND]);
            put_field(sink, name, "\n");
        } else if (format == CGD_FORMAT_BENCHER) {
            cgd_print(sink, event == 0 ? "\n  %j: {" : ", ", run->name);
            cgd_print(sink, "%J: {\"value\": %d}%s", name, total.cost[CGD_CAND],
                      event + 1 == page->summary->event_count ? "}" : "");
        } else { /* its charts are keyed by name alone, so further events join the name */
            cgd_put(sink, event == 0 ? "\n  {\"name\": \"" : ",\n  {\"name\": \"");
            cgd_put_json_text(sink, cgd_span_of(run->name));
            cgd_put(sink, event == 0 ? "" : " ");
            cgd_put_json_text(sink, cgd_before(name, event == 0 ? 0 : name.length));
            cgd_print(sink, "\", \"unit\": %J, \"value\": %d}", name, total.cost[CGD_CAND]);
        }
    }
}

void cgd_list_part(const cgd_sink *sink, const cgd_page *page)
{
    if (page->style->format == CGD_FORMAT_CSV) {
        put_csv_rows(sink, page);
    } else {
        put_dashboard_totals(sink, page);
    }
}

void cgd_open_list(const cgd_target *target, bool is_first)
{
    const cgd_format format = target->style.format;

    if (format == CGD_FORMAT_CSV && is_first) {
        cgd_print(
            target->sink,
            "scenario,name,status,event,base,cand,delta,base_slack,cand_slack,was,object%s\r\n",
            target->style.line_columns ? ",file,base_line,cand_line" : "");
    } else if (format == CGD_FORMAT_BENCHER || format == CGD_FORMAT_GHA_BENCHMARK) {
        cgd_put(target->sink, !is_first ? "," : format == CGD_FORMAT_BENCHER ? "{" : "[");
    }
}

void cgd_end_list(const cgd_sink *sink, cgd_format format)
{
    cgd_put(sink, format == CGD_FORMAT_BENCHER         ? "\n}\n"
                  : format == CGD_FORMAT_GHA_BENCHMARK ? "\n]\n"
                                                       : "");
}
