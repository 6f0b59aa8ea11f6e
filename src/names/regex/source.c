#include "names/regex/source.h"

static bool is_exhausted(const cgd_source *source)
{
    return source->next == source->end || source->reason != NULL;
}

static size_t dropped_backslashes(const cgd_source *source)
{
    const char *const next = source->next;

    return next[0] == '\\' && next[1] != '\0' &&
           (next[1] == source->opener || next[1] == source->closer);
}

char cgd_source_peek(const cgd_source *source)
{
    return (char)(is_exhausted(source) ? '\0' : source->next[dropped_backslashes(source)]);
}

char cgd_source_take(cgd_source *source)
{
    const char byte = cgd_source_peek(source);

    if (byte != '\0') {
        source->next += dropped_backslashes(source) + 1U;
    }
    return byte;
}

char cgd_source_begin(cgd_source *source)
{
    source->token = source->reason == NULL ? source->next : source->token;
    const char byte = cgd_source_take(source);

    if (byte == '@' && source->interpolates &&
        (cgd_is_perl_word(cgd_source_peek(source)) || cgd_source_sees(source, ":'{$"))) {
        cgd_source_refuse(source, CGD_PERL_VARIABLE);
    }
    return byte;
}

bool cgd_source_accept(cgd_source *source, char wanted)
{
    return cgd_source_peek(source) == wanted && cgd_source_take(source) == wanted;
}

size_t cgd_place_in(const char *bytes, char byte)
{
    return cgd_past_last(cgd_span_of(bytes), byte);
}

bool cgd_source_sees(const cgd_source *source, const char *bytes)
{
    return cgd_place_in(bytes, cgd_source_peek(source)) != 0;
}

size_t cgd_source_number(cgd_source *source)
{
    size_t number = 0;

    while (cgd_is_digit(cgd_source_peek(source))) {
        const size_t digit = (size_t)(cgd_source_take(source) - '0');

        number = number <= CGD_REGEX_MAX_REPEAT ? number * 10U + digit : number;
    }
    return number;
}

char cgd_source_take_escaped(cgd_source *source)
{
    return (char)(is_exhausted(source) ? '\0' : *source->next++);
}

uint8_t cgd_source_unescape(cgd_source *source, char escaped)
{
    const size_t control = cgd_place_in("tnrfae", escaped);

    if (control != 0) {
        return (uint8_t) "\t\n\r\f\a\033"[control - 1];
    }
    if (escaped == 'x') {
        const char high = cgd_source_take(source);
        const char low = cgd_source_take(source);

        if (!cgd_is_hex(high) || !cgd_is_hex(low)) {
            cgd_source_refuse(source, "bad \\x; give two hex digits");
        }
        return (uint8_t)(cgd_hex_value(high) * 16U + cgd_hex_value(low));
    }
    if (cgd_is_digit(escaped)) {
        cgd_source_refuse(source, "back-reference or octal escape; write the text out");
    } else if (cgd_is_letter(escaped) || escaped == '\0') {
        cgd_source_refuse(source, "unsupported escape; for a backslash write \\\\");
    }
    return (uint8_t)escaped;
}

void cgd_source_refuse_at(cgd_source *source, const char *place, const char *reason)
{
    if (source->reason == NULL) {
        source->reason = reason;
        source->token = place;
    }
}

void cgd_source_refuse(cgd_source *source, const char *reason)
{
    cgd_source_refuse_at(source, source->token, reason);
}

void cgd_source_refuse_size(cgd_source *source, const char *reason)
{
    source->too_big |= source->reason == NULL;
    cgd_source_refuse(source, reason);
}
