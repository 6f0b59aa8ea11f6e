#include "write/names.h"

#include "base/span.h"
#include "config.h"
#include "short/short.h"
#include "text/escape.h"
#include "text/put.h"

void cgd_choose_names(cgd *d, const cgd_style *style)
{
    if (CGD_WITH_SHORT_NAMES) {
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

    if (CGD_WITH_SHORT_NAMES && brevity != 0) {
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

void cgd_put_row_name(const cgd_sink *sink, const cgd_row *row)
{
    if (row->name.text == NULL) {
        cgd_put(sink, "(name dropped)");
    } else if (CGD_WITH_SHORT_NAMES) {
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
