/* Picks the writer. Those that a build leaves out are never named, so the linker drops them. */
#include "config.h"
#include "write/json.h"
#include "write/lists.h"
#include "write/markdown.h"
#include "write/svg.h"
#include "write/text.h"
#include "write/valgrind.h"

static bool write_for_ci(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    switch (style->format) {
    case CGD_FORMAT_MARKDOWN:
        cgd_write_markdown(d, style, sink);
        return true;
    case CGD_FORMAT_SVG:
        cgd_write_svg(d, style, sink);
        return true;
    case CGD_FORMAT_CACHEGRIND:
        cgd_write_cachegrind(d, style, sink);
        return true;
    case CGD_FORMAT_SNAPSHOT:
        if (cgd_can_snapshot(d)) {
            cgd_write_snapshot(d, sink);
        }
        return cgd_can_snapshot(d);
    default:
        if (style->format != CGD_FORMAT_CSV &&
            (!cgd_is_totals_format(style->format) || cgd_result(d)->is_diff)) {
            return false;
        }
        cgd_list_begin(style, sink);
        cgd_list_add(d, style, sink, true);
        cgd_list_end(style, sink);
        return true;
    }
}

bool cgd_write(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    if (cgd_failure(d)->status != CGD_OK || cgd_result(d)->event_count == 0) {
        return false;
    }
    if (style->format == CGD_FORMAT_TEXT) {
        cgd_write_text(d, style, sink);
        return true;
    }
    if (CGD_WITH_JSON && style->format == CGD_FORMAT_JSON) {
        cgd_write_json(d, style, sink);
        return true;
    }
    return CGD_WITH_CI && write_for_ci(d, style, sink);
}
