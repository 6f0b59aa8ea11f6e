#include "report/names.h"

#include "analyse/result.h"
#include "base/escape.h"
#include "base/put.h"
#include "base/span.h"
#include "config.h"
#include "names/short/short.h"

void cgd_choose_names(cgd *d, const cgd_style *style)
{
    if (CGD_WITH_NAMES) {
        cgd_shorten_names(d, style->short_names || style->format == CGD_FORMAT_JSON, style->top);
    }
}

typedef struct {
    const cgd_sink *next;
    cgd_text_writer put_text;
} piece_escaper;

static void escape_piece(void *context, const char *text, size_t length)
{
    const piece_escaper *const escaper = context;
    const cgd_span piece = {text, length};

    escaper->put_text(escaper->next, piece);
}

static void put_brief(const cgd_sink *sink, cgd_span name, uint64_t brevity,
                      cgd_text_writer put_text)
{
    piece_escaper escaper = {sink, put_text};
    const cgd_sink pieces = {escape_piece, &escaper};

    if (CGD_WITH_NAMES && brevity != 0) {
        cgd_put_short_name(&pieces, name, ~brevity);
    } else {
        put_text(sink, name);
    }
}

void cgd_put_brief_name(const cgd_sink *sink, const cgd_row *row, cgd_text_writer put_text)
{
    const size_t function = row->function.length;

    put_text(sink, cgd_before(row->name, row->name.length - function));
    put_brief(sink, cgd_after(row->name, row->name.length - function),
              function > 0 ? row->brevity[0] : 0, put_text);
}

void cgd_put_brief_was(const cgd_sink *sink, const cgd_row *row, cgd_text_writer put_text)
{
    put_brief(sink, row->was, row->function.length == row->name.length ? row->brevity[1] : 0,
              put_text);
}

/* "a.c:12 ", or "a.c:12 (was 10) ". */
static void put_line_place(const cgd_sink *sink, const cgd_row *row)
{
    const uint32_t base = row->line[CGD_BASE];
    const uint32_t cand = row->line[CGD_CAND];

    if ((base | cand) == 0 && (row->file.text == NULL || cgd_is(row->file, "???"))) {
        return;
    }
    cgd_put_safe(sink, row->file.text != NULL
                           ? cgd_after(row->file, row->file.length - row->shown_file)
                           : cgd_span_of("???"));
    if ((base | cand) != 0) {
        cgd_put(sink, ":");
        cgd_put_integer(sink, cand != 0 ? cand : base);
    }
    if (base != 0 && cand != 0 && base != cand) {
        cgd_put(sink, " (was ");
        cgd_put_integer(sink, base);
        cgd_put(sink, ")");
    }
    cgd_put(sink, " ");
}

void cgd_put_row_name(const cgd_sink *sink, const cgd_row *row)
{
    if (CGD_WITH_CAUSES && row->line_handle != 0) {
        put_line_place(sink, row);
    }
    if (row->name.text == NULL) {
        cgd_put(sink, "(name dropped)");
    } else if (CGD_WITH_NAMES) {
        cgd_put_brief_name(sink, row, cgd_put_safe);
    } else {
        cgd_put_safe(sink, row->name);
    }
    cgd_put(sink, row->shortened ? "..." : "");
    if (row->object.text != NULL && !cgd_is(row->object, "???")) {
        cgd_put(sink, " [");
        cgd_put_safe(sink, row->object);
        cgd_put(sink, "]");
    }
}
