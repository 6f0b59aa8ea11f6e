#include "names/regex/source.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "names/regex/bounds.h"
#include "names/regex/byteset.h"
#include "names/regex/regex.h"

void cgd_source_open(cgd_source *source, const char *expression, cgd_regex_fault *fault)
{
    const char *end = expression;

    while (*end != '\0') {
        end++;
    }
    *source = (cgd_source){expression, expression, expression, end, fault, '\0', '\0', false};
    *fault = (cgd_regex_fault){NULL, 0, false};
}

static bool is_exhausted(const cgd_source *source)
{
    return source->next == source->end || cgd_source_failed(source);
}

static size_t dropped_backslashes(const cgd_source *source)
{
    const char *const next = source->next;

    return next[0] == '\\' && next[1] != '\0' &&
           (next[1] == source->opener || next[1] == source->closer);
}

int cgd_source_peek(const cgd_source *source)
{
    return is_exhausted(source) ? CGD_SOURCE_END
                                : (uint8_t)source->next[dropped_backslashes(source)];
}

int cgd_source_take(cgd_source *source)
{
    const int byte = cgd_source_peek(source);

    if (byte != CGD_SOURCE_END) {
        source->next += dropped_backslashes(source) + 1U;
    }
    return byte;
}

int cgd_source_begin(cgd_source *source)
{
    source->token = source->next;
    return cgd_source_take(source);
}

bool cgd_source_accept(cgd_source *source, int wanted)
{
    if (cgd_source_peek(source) != wanted) {
        return false;
    }
    (void)cgd_source_take(source);
    return true;
}

bool cgd_source_sees(const cgd_source *source, const char *bytes)
{
    const int byte = cgd_source_peek(source);

    while (*bytes != '\0' && *bytes != byte) {
        bytes++;
    }
    return *bytes != '\0';
}

uint16_t cgd_source_number(cgd_source *source)
{
    unsigned number = 0;

    while (cgd_byte_is_digit(cgd_source_peek(source))) {
        const unsigned digit = (unsigned)(cgd_source_take(source) - '0');

        if (number <= CGD_REGEX_MAX_REPEAT) {
            number = number * 10U + digit;
        }
    }
    return (uint16_t)number;
}

int cgd_source_take_escaped(cgd_source *source)
{
    return is_exhausted(source) ? CGD_SOURCE_END : (uint8_t)*source->next++;
}

static unsigned take_hex_digit(cgd_source *source)
{
    const int digit = cgd_source_take(source);
    const int letter = digit | 0x20;

    if (cgd_byte_is_digit(digit)) {
        return (unsigned)(digit - '0');
    }
    if (letter < 'a' || letter > 'f') {
        cgd_source_refuse(source, "bad \\x; give two hex digits");
    }
    return (unsigned)(letter - 'a' + 10);
}

uint8_t cgd_source_unescape(cgd_source *source, int escaped)
{
    static const char letters[] = "tnrfae";
    static const char controls[] = "\t\n\r\f\a\033";

    for (size_t i = 0; letters[i] != '\0'; i++) {
        if (escaped == letters[i]) {
            return (uint8_t)controls[i];
        }
    }
    if (escaped == 'x') {
        const unsigned high = take_hex_digit(source);

        return (uint8_t)(high * 16U + take_hex_digit(source));
    }
    if (cgd_byte_is_digit(escaped)) {
        cgd_source_refuse(source, "back-reference or octal escape; write the text out");
    } else if (cgd_byte_is_letter(escaped) || escaped == CGD_SOURCE_END) {
        cgd_source_refuse(source, "unsupported escape; for a backslash write \\\\");
    }
    return (uint8_t)escaped;
}

void cgd_source_check_array(cgd_source *source, int byte)
{
    if (byte == '@' && source->interpolates &&
        (cgd_byte_is_word(cgd_source_peek(source)) || cgd_source_sees(source, ":'{$"))) {
        cgd_source_refuse_variable(source);
    }
}

void cgd_source_refuse(cgd_source *source, const char *reason)
{
    if (!cgd_source_failed(source)) {
        source->fault->reason = reason;
        source->fault->position = (size_t)(source->token - source->expression) + 1U;
    }
}

void cgd_source_refuse_size(cgd_source *source, const char *reason)
{
    if (!cgd_source_failed(source)) {
        source->fault->too_big = true;
        cgd_source_refuse(source, reason);
    }
}

void cgd_source_refuse_memory(cgd_source *source)
{
    cgd_source_refuse_size(source, "out of memory; shorten the expression");
}

void cgd_source_refuse_variable(cgd_source *source)
{
    cgd_source_refuse(source, "Perl variable; write \\$ or \\@ for the sign itself");
}
