#include "report/formats.h"

#include "base/mem.h"
#include "base/span.h"

#define FORMAT_NAME(format, name, ...) name "|"
#define FORMAT_BIT(format, name, is_built, ...) | ((is_built) ? 1U : 0U) << CGD_FORMAT_##format
#define FORMAT_FACTS(format, name, is_built, audience, widest, part_is_whole, separator, ...)      \
    {CGD_FOR_##audience, CGD_##widest, part_is_whole, separator},

static const struct {
    uint8_t audience;
    uint8_t widest;
    bool part_is_whole;
    char separator[3];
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

bool cgd_has_format(cgd_format format)
{
    return (size_t)format < CGD_COUNT(format_facts) &&
           ((0U CGD_FORMATS(FORMAT_BIT)) >> format & 1U) != 0;
}

cgd_audience cgd_audience_of(cgd_format format)
{
    return (cgd_audience)format_facts[format].audience;
}

bool cgd_format_takes(cgd_format format, cgd_shape shape)
{
    return shape <= format_facts[format].widest;
}

bool cgd_part_is_whole(cgd_format format)
{
    return format_facts[format].part_is_whole;
}

const char *cgd_separator_of(cgd_format format)
{
    return format_facts[format].separator;
}
