#include "report/formats.h"

#include "base/mem.h"
#include "base/span.h"

#define FORMAT_NAME(format, name, audience, is_built, write) name "|"
#define FORMAT_FACTS(format, name, audience, is_built, write) {audience, is_built},

/* A writer that a build leaves out is never named, so the linker drops it. */
#define FORMAT_CALL(id, name, audience, is_built, write)                                           \
    if ((is_built) && style->format == (id)) {                                                     \
        write(d, style, sink);                                                                     \
    }

static const struct {
    uint8_t audience;
    bool is_built;
} format_facts[] = {CGD_FORMATS(FORMAT_FACTS)};

bool cgd_find_format(cgd_span name, cgd_format *format)
{
    for (size_t at = 0; at < CGD_COUNT(format_facts); at++) {
        *format = (cgd_format)at;
        if (cgd_equal(cgd_word_at(CGD_FORMATS(FORMAT_NAME), at), name)) {
            return format_facts[at].audience != CGD_FOR_STORAGE;
        }
    }
    return false;
}

cgd_audience cgd_audience_of(cgd_format format)
{
    return (cgd_audience)format_facts[format].audience;
}

bool cgd_has_format(cgd_format format)
{
    return (size_t)format < CGD_COUNT(format_facts) && format_facts[format].is_built;
}

/* One side alone, with all of its cost in rows and every name whole. */
static bool is_whole_side(const cgd *d)
{
    const cgd_summary *const summary = cgd_result(d);
    bool whole = summary->options->snapshot && summary->whole && !summary->is_diff;

    for (size_t event = 0; event < summary->kept_event_count; event++) {
        cgd_figures unlisted;

        cgd_unlisted(d, event, &unlisted);
        whole = whole && unlisted.cost[CGD_CAND] == 0;
    }
    return whole;
}

bool cgd_can_write(const cgd *d, cgd_format format)
{
    if (cgd_failure(d)->status != CGD_OK || cgd_result(d)->event_count == 0 ||
        !cgd_has_format(format)) {
        return false;
    }
    if (CGD_WITH_CI && cgd_audience_of(format) == CGD_FOR_STORAGE) {
        return is_whole_side(d);
    }
    if (CGD_WITH_CAUSES && format == CGD_FORMAT_FLAME) {
        return cgd_result(d)->has_flame;
    }
    return cgd_audience_of(format) != CGD_FOR_TOTALS || !cgd_result(d)->is_diff;
}

bool cgd_write(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    if (!cgd_can_write(d, style->format)) {
        return false;
    }
    CGD_FORMATS(FORMAT_CALL)
    return true;
}
