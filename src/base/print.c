#include "base/print.h"

#include "base/arith.h"
#include "base/escape.h"
#include "base/span.h"
#include "config.h"

#define WIDEST_QUOTE 250U

/* A percentage of next to nothing says little, so growth to this many times the base is a factor.
 */
#define LEAST_FACTOR UINT64_C(11)

void cgd_put_cost(const cgd_sink *sink, const cgd_figures *figures, cgd_side side)
{
    if (figures->slack[side] != 0 && figures->cost[side] == 0) {
        cgd_put(sink, "<=");
    } else if (figures->slack[side] != 0) {
        cgd_put_figure(sink, figures->cost[side]);
        cgd_put(sink, "..");
    }
    cgd_put_figure(sink, figures->cost[side] + figures->slack[side]);
}

static void put_signed(const cgd_sink *sink, int64_t value)
{
    cgd_put_repeated(sink, '+', value > 0);
    cgd_put_figure(sink, value);
}

void cgd_put_change(const cgd_sink *sink, const cgd_figures *figures)
{
    cgd_put(sink, cgd_colour_of(figures->delta));
    put_signed(sink, figures->delta - figures->slack[CGD_BASE]);
    if (cgd_has_bounds(figures)) {
        cgd_put(sink, "..");
        put_signed(sink, figures->delta + figures->slack[CGD_CAND]);
    }
    cgd_put_repeated(sink, CGD_PLAIN[0], figures->delta != 0);
}

void cgd_put_share(const cgd_sink *sink, const cgd_figures *figures, size_t places)
{
    const int64_t base = figures->cost[CGD_BASE];
    const int64_t delta = figures->delta;
    const uint64_t halves = cgd_scale((uint64_t)base + (uint64_t)delta, 2, (uint64_t)base);

    if (base > 0 && delta > 0 && halves >= 2 * LEAST_FACTOR) {
        cgd_put_figure(sink, (int64_t)(halves / 2 + halves % 2));
        cgd_put(sink, "x");
    } else {
        cgd_put_repeated(sink, delta < 0 ? '-' : '+', delta != 0);
        cgd_put_percent(sink, cgd_magnitude(delta), cgd_magnitude(base), places);
    }
}

void cgd_put_growth(const cgd_sink *sink, const cgd_figures *figures)
{
    if (cgd_is_level(figures)) {
        cgd_put(sink, "no change");
        return;
    }
    cgd_put_change(sink, figures);
    if (cgd_has_share(figures)) {
        cgd_put(sink, " (");
        cgd_put_share(sink, figures, 2);
        cgd_put(sink, ")");
    }
}

static void put_figures(const cgd_sink *sink, char letter, const cgd_figures *figures)
{
    if (letter == 'B' || letter == 'C') {
        cgd_put_cost(sink, figures, letter == 'B' ? CGD_BASE : CGD_CAND);
    } else if (letter == 'D') {
        cgd_put_change(sink, figures);
    } else if (letter == 'G') {
        cgd_put_growth(sink, figures);
    } else if (cgd_has_share(figures)) {
        cgd_put_share(sink, figures, 1);
    }
}

void cgd_put_quoted(const cgd_sink *sink, cgd_span text)
{
    cgd_meter meter;

    if (!CGD_WITH_CI) { /* only Markdown shows quotes */
        cgd_put_safe(sink, text);
        return;
    }
    cgd_put_safe(cgd_meter_begin(&meter, NULL), text);
    cgd_put_safe(cgd_begin_quote(&meter, sink, WIDEST_QUOTE), text);
    cgd_end_quote(&meter, sink);
}

static void put_string(const cgd_sink *sink, char letter, cgd_span text)
{
    if (letter == 's') {
        cgd_put_span(sink, text);
    } else if (CGD_WITH_JSON + CGD_WITH_CI > 0 && letter == 'j') {
        cgd_put(sink, text.text != NULL ? "\"" : "null");
        cgd_put_json_text(sink, text);
        cgd_put(sink, text.text != NULL ? "\"" : "");
    } else if (letter == 'q') {
        cgd_put_quoted(sink, text);
    } else {
        cgd_put_safe(sink, text);
    }
}

static void put_argument(const cgd_sink *sink, char letter, va_list *arguments)
{
    if (letter == 'u') {
        cgd_put_integer(sink, (int64_t)va_arg(*arguments, size_t));
    } else if (letter == 'd') {
        cgd_put_integer(sink, va_arg(*arguments, int64_t));
    } else if (letter == 'f') {
        cgd_put_figure(sink, va_arg(*arguments, int64_t));
    } else if (letter == 'n') {
        const size_t count = va_arg(*arguments, size_t);

        cgd_put_count(sink, count, va_arg(*arguments, const char *));
    } else if (letter == 'r') {
        cgd_put_ratio(sink, va_arg(*arguments, cgd_ratio));
    } else if (letter >= 'a') {
        put_string(sink, letter, cgd_span_of(va_arg(*arguments, const char *)));
    } else if (cgd_past_last(cgd_span_of("STQJ"), letter) != 0) {
        put_string(sink, (char)(letter - 'A' + 'a'), va_arg(*arguments, cgd_span));
    } else {
        put_figures(sink, letter, va_arg(*arguments, const cgd_figures *));
    }
}

void cgd_print_list(const cgd_sink *sink, const char *format, va_list *arguments)
{
    for (;;) {
        cgd_span text = {format, 0};

        while (format[text.length] != '\0' && format[text.length] != '%') {
            text.length++;
        }
        cgd_put_span(sink, text);
        if (format[text.length] == '\0') {
            return;
        }
        put_argument(sink, format[text.length + 1], arguments);
        format += text.length + 2;
    }
}

void cgd_print(const cgd_sink *sink, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    cgd_print_list(sink, format, &arguments);
    va_end(arguments);
}

size_t cgd_print_width(const char *format, ...)
{
    cgd_meter meter;
    va_list arguments;

    va_start(arguments, format);
    cgd_print_list(cgd_meter_begin(&meter, NULL), format, &arguments);
    va_end(arguments);
    return meter.width;
}
