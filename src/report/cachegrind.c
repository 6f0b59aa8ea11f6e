/* A diff, as cg_diff writes it. */
#include "base/span.h"

#include "base/escape.h"
#include "base/keys.h"
#include "base/put.h"
#include "config.h"
#include "report/formats.h"

static void put_place(const cgd_sink *sink, cgd_span file, cgd_span function, uint32_t line)
{
    cgd_put(sink, "fl=");
    cgd_put_safe(sink, file);
    cgd_put(sink, "\nfn=");
    cgd_put_safe(sink, function);
    cgd_put(sink, "\n");
    cgd_put_integer(sink, line);
}

static void put_row_place(const cgd_sink *sink, cgd_by by, const cgd_row *row)
{
    const cgd_span unknown = cgd_span_of("???");

    if (row->name.text == NULL) {
        put_place(sink, unknown, cgd_span_of("(name dropped)"), 0);
    } else if (CGD_WITH_CAUSES && row->line_handle != 0) {
        put_place(sink, row->file.text != NULL ? row->file : unknown, row->name,
                  row->line[CGD_CAND]);
    } else if (by == CGD_BY_FUNCTION) {
        put_place(sink, row->object.text != NULL ? row->object : unknown, row->name, 0);
    } else if (by == CGD_BY_FILE_FUNCTION) {
        put_place(sink, row->file, cgd_after(row->name, row->file.length + 1), 0);
    } else {
        put_place(sink, row->name, unknown, 0);
    }
}

static void put_inputs(const cgd_sink *sink, const char *key, const cgd_style *style)
{
    cgd_put(sink, key);
    cgd_put_safe(sink,
                 cgd_span_of(style->inputs[CGD_BASE] != NULL ? style->inputs[CGD_BASE] : "base"));
    cgd_put(sink, "; ");
    cgd_put_safe(sink,
                 cgd_span_of(style->inputs[CGD_CAND] != NULL ? style->inputs[CGD_CAND] : "cand"));
    cgd_put(sink, "\n");
}

static int64_t shown_delta(cgd *d, size_t shown, size_t event)
{
    int64_t sum = 0;
    cgd_row row;

    for (size_t at = 0; at < shown && cgd_row_at(d, at, &row); at++) {
        cgd_figures figures;

        cgd_row_figures(d, &row, event, &figures);
        sum += figures.delta;
    }
    return sum;
}

/* What a reader must find on the summary line: the total, unless rows overlap. */
static int64_t summary_delta(cgd *d, size_t shown, size_t event)
{
    cgd_figures total;

    cgd_total(d, event, &total);
    return cgd_result(d)->rows_overlap ? shown_delta(d, shown, event) : total.delta;
}

void cgd_write_cachegrind(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    const size_t events = cgd_result(d)->event_count;
    const size_t shown = style->top == 0 ? SIZE_MAX : style->top;
    bool has_rest = false;
    cgd_row row;

    put_inputs(sink, "desc: Files compared:   ", style);
    put_inputs(sink, "cmd: ", style);
    cgd_put(sink, "events:");
    for (size_t event = 0; event < events; event++) {
        cgd_put(sink, " ");
        cgd_put_safe(sink, cgd_event_name(d, event));
        has_rest = has_rest || summary_delta(d, shown, event) != shown_delta(d, shown, event);
    }
    cgd_put(sink, "\n");
    for (size_t at = 0; at < shown && cgd_row_at(d, at, &row); at++) {
        put_row_place(sink, cgd_row_kind(cgd_result(d)->options), &row);
        for (size_t event = 0; event < events; event++) {
            cgd_figures figures;

            cgd_row_figures(d, &row, event, &figures);
            cgd_put_field(sink, figures.delta);
        }
        cgd_put(sink, "\n");
    }
    if (has_rest) { /* cg_annotate refuses a file whose rows do not sum to its summary */
        put_place(sink, cgd_span_of("???"), cgd_span_of("(hidden or unlisted)"), 0);
        for (size_t event = 0; event < events; event++) {
            cgd_put_field(sink, summary_delta(d, shown, event) - shown_delta(d, shown, event));
        }
        cgd_put(sink, "\n");
    }
    cgd_put(sink, "summary:");
    for (size_t event = 0; event < events; event++) {
        cgd_put_field(sink, summary_delta(d, shown, event));
    }
    cgd_put(sink, "\n");
}
