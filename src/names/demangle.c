#include "names/demangle.h"

#include "base/utf8.h"

#define HASH_LENGTH 17U /* "h" and 16 digits */

#define ESCAPES "..|$SP$|$BP$|$RF$|$LT$|$GT$|$LP$|$RP$|$C$|"
#define MEANINGS ":@*&<>()," /* the first is doubled */

/* A length, then that many bytes. */
static bool eat_segment(cgd_span *symbol, cgd_span *segment)
{
    uint64_t length = 0;

    if (cgd_eat_number(symbol, &length) != CGD_NUMBER || length > symbol->length) {
        return false;
    }
    *segment = cgd_before(*symbol, (size_t)length);
    *symbol = cgd_after(*symbol, (size_t)length);
    return true;
}

static bool is_hash(cgd_span segment)
{
    size_t at = 1;

    while (cgd_is_hex(cgd_at(segment, at))) {
        at++;
    }
    return cgd_at(segment, 0) == 'h' && at == HASH_LENGTH && segment.length == HASH_LENGTH;
}

/* "$u7b$" and the like. Gives the character's length in `utf8`, or 0. */
static size_t eat_code_point(cgd_span *text, char *utf8)
{
    uint32_t code = 0;
    size_t at = 2;

    for (; at < 8 && cgd_is_hex(cgd_at(*text, at)); at++) {
        code = code * 16U + cgd_hex_value(text->text[at]);
    }
    if (!cgd_starts(*text, "$u") || cgd_at(*text, at) != '$' || code < ' ' || code > 0x10FFFFU) {
        return 0;
    }
    *text = cgd_after(*text, at + 1);
    return cgd_put_utf8(utf8, code);
}

size_t cgd_eat_escape(cgd_span *text, char meaning[CGD_LONGEST_MEANING])
{
    const uint32_t escape = cgd_eat_one_of(text, ESCAPES);

    if (escape == 0) {
        return eat_code_point(text, meaning);
    }
    meaning[0] = meaning[1] = MEANINGS[escape - 1];
    return escape == 1 ? 2 : 1;
}

static void emit_segment(const cgd_sink *sink, cgd_span segment)
{
    if (cgd_at(segment, 1) == '$') { /* a segment cannot start with an escape, so it is padded */
        (void)cgd_eat(&segment, "_");
    }
    while (segment.length > 0) {
        char meaning[CGD_LONGEST_MEANING] = {segment.text[0]};
        const size_t length = cgd_eat_escape(&segment, meaning);

        segment = cgd_after(segment, length == 0);
        sink->write(sink->context, meaning, length > 0 ? length : 1);
    }
}

bool cgd_demangle(cgd_span *name, const cgd_sink *sink)
{
    cgd_span path = *name;
    cgd_span segment = {name->text, 0};
    size_t count = 0;

    if (cgd_eat_one_of(&path, "_ZN|__ZN|") == 0) {
        return false;
    }
    cgd_span rest = path;

    while (eat_segment(&rest, &segment)) {
        count++;
    }
    if (count < 2 || !is_hash(segment) || segment.text + HASH_LENGTH != rest.text ||
        !cgd_eat(&rest, "E") || cgd_is_alnum(cgd_at(rest, 0))) {
        return false;
    }
    while (--count > 0) {
        (void)eat_segment(&path, &segment);
        emit_segment(sink, segment);
        sink->write(sink->context, "::", count > 1 ? 2 : 0);
    }
    *name = rest;
    return true;
}
