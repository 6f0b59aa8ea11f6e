#include "base/put.h"

#include "base/arith.h"
#include "base/number.h"
#include "base/span.h"
#include "config.h"

/* Parsers of Markdown give up on very long quotes, so a text full of backticks is cut harder. */
#define MOST_BACKTICKS 30U

void cgd_put(const cgd_sink *sink, const char *string)
{
    cgd_put_span(sink, cgd_span_of(string));
}

void cgd_put_span(const cgd_sink *sink, cgd_span text)
{
    if (text.length > 0) {
        sink->write(sink->context, text.text, text.length);
    }
}

void cgd_put_repeated(const cgd_sink *sink, char byte, size_t count)
{
    while (count-- > 0) {
        sink->write(sink->context, &byte, 1);
    }
}

static void put_number(const cgd_sink *sink, int64_t value, bool grouped)
{
    cgd_digits digits;

    cgd_put_repeated(sink, '-', value < 0);
    cgd_put_span(sink, cgd_format_number(&digits, cgd_magnitude(value), grouped));
}

void cgd_put_integer(const cgd_sink *sink, int64_t value)
{
    put_number(sink, value, false);
}

void cgd_put_figure(const cgd_sink *sink, int64_t value)
{
    put_number(sink, value, true);
}

void cgd_put_count(const cgd_sink *sink, size_t count, const char *noun)
{
    cgd_put_figure(sink, (int64_t)count);
    cgd_put(sink, " ");
    cgd_put(sink, noun);
    cgd_put_repeated(sink, 's', count != 1);
}

void cgd_put_decimal(const cgd_sink *sink, uint64_t value, size_t places, size_t least_places)
{
    cgd_digits buffer;
    cgd_span digits = cgd_format_number(&buffer, value, false);

    while (places > least_places && (value == 0 || cgd_ends(digits, "0"))) {
        digits.length -= value != 0;
        places--;
    }
    const size_t whole = digits.length - cgd_smaller(digits.length, places);

    cgd_put_span(sink, whole > 0 ? cgd_before(digits, whole) : cgd_span_of("0"));
    cgd_put_repeated(sink, '.', places > 0);
    cgd_put_repeated(sink, '0', places + whole - digits.length);
    cgd_put_span(sink, cgd_after(digits, whole));
}

void cgd_put_percent(const cgd_sink *sink, uint64_t part, uint64_t whole, size_t places)
{
    const uint64_t halves = cgd_scale(part, places == 1 ? 2000 : 20000, whole);

    cgd_put_decimal(sink, halves / 2 + halves % 2, places, places);
    cgd_put(sink, "%");
}

void cgd_put_ratio(const cgd_sink *sink, cgd_ratio ratio)
{
    cgd_put_decimal(sink, (cgd_scale(ratio, 2000, CGD_PERCENT) + 1) / 2, 3, 0);
    cgd_put(sink, "%");
}

static void meter_write(void *context, const char *text, size_t length)
{
    cgd_meter *const meter = context;

    meter->bytes += length;
    for (size_t at = 0; at < length; at++) {
        const bool starts_character =
            ((uint8_t)text[at] & 0xC0U) != 0x80U && !cgd_is_mark(text[at]);

        meter->width += starts_character;
        if (meter->next == NULL) {
            meter->backticks += CGD_WITH_CI && text[at] == '`';
            continue;
        }
        const bool in_gap = meter->width > meter->gap_from && meter->width <= meter->gap_to;

        if (!in_gap || (starts_character && meter->width == meter->gap_to)) {
            meter->next->write(meter->next->context, in_gap ? "..." : text + at, in_gap ? 3 : 1);
        }
    }
}

const cgd_sink *cgd_meter_begin(cgd_meter *meter, const cgd_sink *next)
{
    const cgd_meter fresh = {{meter_write, meter}, next, 0, 0, 0, 0, 0};

    *meter = fresh;
    return &meter->sink;
}

const cgd_sink *cgd_meter_fit(cgd_meter *meter, const cgd_sink *next, size_t most)
{
    const size_t width = meter->width;

    if (width <= most) {
        return next;
    }
    (void)cgd_meter_begin(meter, next);
    meter->gap_from = (most - 3) / 2;
    meter->gap_to = width - (most - 3 - meter->gap_from);
    return &meter->sink;
}

const cgd_sink *cgd_begin_quote(cgd_meter *meter, const cgd_sink *next, size_t most)
{
    const size_t backticks = CGD_WITH_CI ? meter->backticks : 0;
    const bool is_empty = meter->width == 0;
    const cgd_sink *const fitted = cgd_meter_fit(
        meter, next, backticks > MOST_BACKTICKS ? cgd_smaller(most, MOST_BACKTICKS) : most);

    if (CGD_WITH_CI) {
        meter->backticks = cgd_smaller(backticks, MOST_BACKTICKS);
        cgd_put_repeated(next, CGD_QUOTE[0], meter->backticks + 1);
        cgd_put_repeated(next, CGD_PAD[0], backticks > 0 || is_empty);
    }
    return fitted;
}

void cgd_end_quote(const cgd_meter *meter, const cgd_sink *next)
{
    if (CGD_WITH_CI) {
        cgd_put_repeated(next, CGD_PAD[0], meter->backticks > 0);
        cgd_put_repeated(next, CGD_QUOTE[0], meter->backticks + 1);
    }
}
