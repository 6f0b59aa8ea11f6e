#include "report/text.h"

#include "base/arith.h"
#include "base/escape.h"
#include "base/put.h"
#include "base/span.h"
#include "config.h"
#include "report/chain.h"
#include "report/notes.h"
#include "report/phrases.h"
#include "report/verdicts.h"
#include "report/why.h"

#define GUTTER 2U
#define BAR_LENGTH 5U
#define NARROWEST_NAME 20U

/* Columns past these share the last width. */
#define WIDTHS 24U

typedef struct {
    const cgd_sink *sink;
    const cgd_style *style;
    uint64_t largest; /* the delta that gets a whole bar */
    size_t indent;    /* of the names */
    uint8_t widths[WIDTHS];
} table;

void cgd_put_colour(const cgd_sink *sink, const cgd_style *style, int64_t delta)
{
    cgd_put(sink, !style->color || delta == 0 ? "" : delta > 0 ? "\x1B[31m" : "\x1B[32m");
}

void cgd_put_plain(const cgd_sink *sink, const cgd_style *style, int64_t delta)
{
    cgd_put(sink, !style->color || delta == 0 ? "" : "\x1B[0m");
}

static size_t event_width(const cgd *d, size_t event)
{
    cgd_meter meter;

    cgd_put_safe(cgd_meter_begin(&meter, NULL), cgd_event_name(d, event));
    return meter.width;
}

static void put_totals(const cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    const cgd_summary *const summary = cgd_result(d);
    size_t widest = 0;

    for (size_t event = 0; event < summary->event_count; event++) {
        widest = cgd_larger(widest, event_width(d, event));
    }
    for (size_t line = 0; line < summary->event_count << (CGD_WITH_CAUSES && summary->is_gated);
         line++) {
        const bool is_gated = CGD_WITH_CAUSES && line >= summary->event_count;
        const size_t event = is_gated ? line - summary->event_count : line;
        cgd_figures total;

        if (is_gated) {
            cgd_gated_total(d, event, &total);
        } else {
            cgd_total(d, event, &total);
        }
        cgd_put_safe(sink, cgd_event_name(d, event));
        cgd_put_repeated(sink, ' ', widest - event_width(d, event) + GUTTER);
        if (!summary->is_diff) {
            cgd_put_costs(sink, &total);
        }
        cgd_put_colour(sink, style, total.delta);
        cgd_put_growth(sink, &total);
        cgd_put_plain(sink, style, total.delta);
        if (is_gated) {
            cgd_put_gating(sink, d);
        }
        cgd_put(sink, "\n");
    }
}

static size_t cell_width(const cgd_line *line, size_t column)
{
    cgd_meter meter;

    cgd_put_cell(cgd_meter_begin(&meter, NULL), line, column);
    return meter.width;
}

static uint8_t *width_of(table *layout, size_t column)
{
    return &layout->widths[cgd_smaller(column, WIDTHS - 1)];
}

static int64_t lead_delta(const cgd_line *line)
{
    cgd_figures figures;

    if (line->kind != CGD_LINE_ROW) {
        return 0;
    }
    cgd_line_figures(line, cgd_result(line->d)->lead_event, &figures);
    return figures.delta;
}

static void measure_line(table *layout, const cgd_line *line)
{
    const uint64_t change = cgd_magnitude(lead_delta(line));

    layout->largest = change > layout->largest ? change : layout->largest;
    for (size_t column = 0; column < cgd_column_count(line->d); column++) {
        uint8_t *const width = width_of(layout, column);

        *width = (uint8_t)cgd_smaller(cgd_larger(*width, cell_width(line, column)), UINT8_MAX);
    }
}

static void put_bar(const table *layout, const cgd_line *line)
{
    const cgd_sink *const sink = layout->sink;
    const int64_t delta = lead_delta(line);
    const size_t halves = delta == 0 ? 0
                                     : (size_t)cgd_scale(cgd_magnitude(delta),
                                                         (uint64_t)2 * BAR_LENGTH, layout->largest);
    const size_t length = cgd_larger((halves + 1) / 2, delta != 0);
    const size_t left = delta < 0 ? length : 0;

    cgd_put_repeated(sink, ' ', BAR_LENGTH - left);
    cgd_put_colour(sink, layout->style, delta);
    cgd_put_repeated(sink, '#', left);
    cgd_put(sink, line->kind == CGD_LINE_ROW ? "|" : " ");
    cgd_put_repeated(sink, '#', length - left);
    cgd_put_plain(sink, layout->style, delta);
    cgd_put_repeated(sink, ' ', BAR_LENGTH - (length - left) + GUTTER);
}

static void put_figures(table *layout, const cgd_line *line)
{
    layout->indent = 2 * BAR_LENGTH + 1 + GUTTER;
    for (size_t column = 0; column < cgd_column_count(line->d); column++) {
        if (cgd_has_column(line->d, column)) {
            const size_t needed = cell_width(line, column);
            const size_t width = cgd_larger(*width_of(layout, column), needed);
            const int64_t delta = column == CGD_COLUMN_DELTA ? lead_delta(line) : 0;

            cgd_put_repeated(layout->sink, ' ', width - needed);
            cgd_put_colour(layout->sink, layout->style, delta);
            cgd_put_cell(layout->sink, line, column);
            cgd_put_plain(layout->sink, layout->style, delta);
            cgd_put_repeated(layout->sink, ' ', GUTTER);
            layout->indent += width + GUTTER;
        }
    }
    put_bar(layout, line);
}

static void put_was(const cgd_sink *sink, const cgd_row *row)
{
    cgd_put(sink, "(was ");
    cgd_put_brief_was(sink, row, cgd_put_safe);
    cgd_put(sink, ")");
}

static void put_name(const table *layout, const cgd_line *line)
{
    const size_t columns = layout->style->columns;
    const size_t room = columns == 0
                            ? SIZE_MAX
                            : cgd_larger(columns, layout->indent + NARROWEST_NAME) - layout->indent;
    const cgd_sink *const sink = layout->sink;
    cgd_meter meter;

    cgd_put_label(cgd_meter_begin(&meter, NULL), line);
    const size_t width = meter.width;

    cgd_put_label(cgd_meter_fit(&meter, sink, room), line);
    if (CGD_WITH_NAMES && line->kind == CGD_LINE_ROW && line->row.was.text != NULL) {
        put_was(cgd_meter_begin(&meter, NULL), &line->row);
        const bool wraps = width + 1 + meter.width > room;

        cgd_put(sink, wraps ? "\n" : " ");
        cgd_put_repeated(sink, ' ', wraps ? layout->indent : 0);
        put_was(cgd_meter_fit(&meter, sink, room), &line->row);
    }
}

static void put_line(table *layout, cgd_line *line)
{
    const size_t folded = CGD_WITH_CAUSES ? cgd_fold_outer_frames(line) : 0;

    if (folded == CGD_FOLDED_ALREADY) {
        return;
    }
    put_figures(layout, line);
    if (folded > 0) {
        cgd_put_outer_frames(layout->sink, folded);
    } else {
        put_name(layout, line);
    }
    cgd_put(layout->sink, "\n");
}

static void put_table(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    table layout = {sink, style, 0, 0, {0}};
    cgd_line line;

    cgd_first_line(&line, d, style->top);
    do {
        measure_line(&layout, &line);
    } while (cgd_next_line(&line));

    cgd_first_line(&line, d, style->top);
    if (cgd_has_table(&line)) {
        cgd_first_line(&line, d, style->top);
        cgd_put(sink, "\n");
        do {
            put_line(&layout, &line);
        } while (cgd_next_line(&line));
    }
}

static void put_gate(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    const cgd_verdict_style lines = {
        style->color ? "\x1B[1;31mFAILED\x1B[0m: " : "FAILED: ", "UNDECIDED: ", cgd_put_row_name,
        style->top == 0 ? SIZE_MAX : cgd_larger(style->top, 20)};
    cgd_verdict first = {0};
    cgd_ratio noise = 0;

    if (cgd_result(d)->outcome != CGD_PASSED) {
        cgd_put_verdicts(sink, d, &lines);
    } else if (cgd_next_verdict(d, &first)) {
        cgd_put(sink, "OK: no limit exceeded");
        if (cgd_passed_as_noise(d, &noise)) {
            cgd_put_noise(sink, noise);
        }
        cgd_put(sink, "\n");
    }
}

static void put_remarks(cgd *d, const cgd_sink *sink)
{
    cgd_put_no_rows(sink, d, "\n");
    if (CGD_WITH_NAMES) {
        cgd_put_free_renames(sink, d, "\n");
    }
    for (size_t note = 0; note < cgd_result(d)->note_count; note++) {
        cgd_put(sink, "note: ");
        cgd_put_note(sink, d, note, cgd_put_safe);
        cgd_put(sink, "\n");
    }
}

void cgd_write_text(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    cgd_meter remarks;

    cgd_choose_names(d, style);
    put_totals(d, style, sink);
    if (CGD_WITH_LIMITS) {
        put_gate(d, style, sink);
    }
    put_table(d, style, sink);
    put_remarks(d, cgd_meter_begin(&remarks, NULL));
    cgd_put(sink, remarks.bytes > 0 ? "\n" : "");
    put_remarks(d, sink);
    if (CGD_WITH_CAUSES) {
        const cgd_why_style dress = {"\nWhy", {"", ""}, "", cgd_put_row_name, true};

        cgd_put_why(sink, d, style, &dress, SIZE_MAX);
    }
}
