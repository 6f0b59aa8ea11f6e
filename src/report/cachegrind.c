/* A diff, as cg_diff writes it. */
#include "base/span.h"
#include "report/writers.h"

static void put_position(const cgd_sink *sink, cgd_span file, cgd_span function, size_t line)
{
    cgd_print(sink, "fl=%T\nfn=%T\n%u", file.text != NULL ? file : cgd_span_of("???"), function,
              line);
}

static void put_row_position(const cgd_sink *sink, cgd_by by, const cgd_row *row)
{
    if (row->name.text == NULL) {
        put_position(sink, row->name, cgd_span_of("(name dropped)"), 0);
    } else if (by == CGD_BY_FILE_FUNCTION) {
        put_position(sink, row->file, cgd_after(row->name, row->file.length + 1), 0);
    } else if (by == CGD_BY_FUNCTION || by == CGD_BY_LINE) {
        put_position(sink, row->file.text != NULL ? row->file : row->object, row->name,
                     row->line[CGD_CAND]);
    } else {
        put_position(sink, row->name, cgd_span_of("???"), 0);
    }
}

/* What the summary line must have: the total, unless rows overlap. `rest` is the part of it that no
 * row shows. */
static int64_t summary_delta(const cgd_page *page, size_t event, int64_t *rest)
{
    int64_t shown = 0;
    cgd_figures figures;
    cgd_row row;

    for (size_t at = 0; at < page->top && cgd_row_at(page->d, at, &row); at++) {
        cgd_row_figures(page->d, &row, event, &figures);
        shown += figures.delta;
    }
    cgd_total(page->d, event, &figures);
    *rest = page->summary->rows_overlap ? 0 : figures.delta - shown;
    return shown + *rest;
}

void cgd_cachegrind_part(const cgd_sink *sink, cgd_page *page)
{
    const char *const *const inputs = page->style->inputs;
    const char *const base = inputs[CGD_BASE] != NULL ? inputs[CGD_BASE] : "base";
    const char *const cand = inputs[CGD_CAND] != NULL ? inputs[CGD_CAND] : "cand";
    const size_t events = page->summary->event_count;
    bool has_rest = false;
    int64_t rest = 0;
    cgd_row row;

    page->top = cgd_top_of(page->style, SIZE_MAX);
    cgd_print(sink, "desc: Files compared:   %t; %t\ncmd: %t; %t\nevents:", base, cand, base, cand);
    for (size_t event = 0; event < events; event++) {
        cgd_print(sink, " %T", cgd_event_name(page->d, event));
        (void)summary_delta(page, event, &rest);
        has_rest = has_rest || rest != 0;
    }
    for (size_t at = 0; at < page->top && cgd_row_at(page->d, at, &row); at++) {
        cgd_put(sink, "\n");
        put_row_position(sink, page->summary->options->by, &row);
        for (size_t event = 0; event < events; event++) {
            cgd_figures figures;

            cgd_row_figures(page->d, &row, event, &figures);
            cgd_print(sink, " %d", figures.delta);
        }
    }
    if (has_rest) { /* cg_annotate refuses a file whose rows do not sum to its summary */
        cgd_put(sink, "\nfl=???\nfn=(hidden or unlisted)\n0");
        for (size_t event = 0; event < events; event++) {
            (void)summary_delta(page, event, &rest);
            cgd_print(sink, " %d", rest);
        }
    }
    cgd_put(sink, "\nsummary:");
    for (size_t event = 0; event < events; event++) {
        cgd_print(sink, " %d", summary_delta(page, event, &rest));
    }
    cgd_put(sink, "\n");
}
