#include "text/escape.h"

#include "base/span.h"
#include "text/put.h"

#define REPLACEMENT_CHARACTER 0xFFFDU
#define NOT_UTF8 0xFFFFU

/* Gives the first character's length. One that is not well-formed is a single byte, NOT_UTF8. */
static size_t decode(cgd_span text, uint32_t *code)
{
    const uint32_t first = (uint8_t)text.text[0];
    const size_t extra = (size_t)(first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
    const uint32_t least = extra == 3 ? 0x10000 : extra == 2 ? 0x800 : 0x80;
    uint32_t value = first & 0x3FU >> extra;

    *code = first < 0x80 ? first : NOT_UTF8;
    for (size_t at = 1; at <= extra; at++) {
        const uint32_t byte = (uint8_t)cgd_at(text, at);

        if ((byte & 0xC0U) != 0x80U) {
            return 1;
        }
        value = value << 6 | (byte & 0x3FU);
    }
    if (value < least || value > 0x10FFFFU || first >= 0xF8 || value >> 11 == 0xD800U >> 11) {
        return 1;
    }
    *code = value;
    return extra + 1;
}

static bool is_harmful(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || (code | 1U) == NOT_UTF8;
}

static void put_hex(const cgd_sink *sink, const char *prefix, uint32_t value, uint32_t digits)
{
    cgd_put(sink, prefix);
    while (digits-- > 0) {
        cgd_put_repeated(sink, "0123456789abcdef"[value >> 4 * digits & 0xFU], 1);
    }
}

/* Writes the harmless run at the front, and gives the character that ended it, if any. */
static cgd_span put_run(const cgd_sink *sink, cgd_span *text, bool is_json, uint32_t *code)
{
    size_t run = 0;
    size_t length = 0;

    for (; run < text->length; run += length) {
        length = decode(cgd_after(*text, run), code);
        if (is_harmful(*code) || (is_json && (*code == '"' || *code == '\\'))) {
            break;
        }
    }
    const cgd_span stop = {text->text + run, run < text->length ? length : 0};

    cgd_put_span(sink, cgd_before(*text, run));
    *text = cgd_after(*text, run + stop.length);
    return stop;
}

void cgd_put_safe(const cgd_sink *sink, cgd_span text)
{
    while (text.length > 0) {
        uint32_t code = 0;
        const cgd_span stop = put_run(sink, &text, false, &code);

        for (size_t at = 0; at < stop.length; at++) {
            put_hex(sink, "\\x", (uint8_t)stop.text[at], 2);
        }
    }
}

void cgd_put_json_text(const cgd_sink *sink, cgd_span text)
{
    while (text.length > 0) {
        uint32_t code = 0;
        const cgd_span stop = put_run(sink, &text, true, &code);

        if (stop.length > 0 && is_harmful(code)) {
            put_hex(sink, "\\u", code == NOT_UTF8 ? REPLACEMENT_CHARACTER : code, 4);
        } else if (stop.length > 0) {
            cgd_put(sink, "\\");
            cgd_put_span(sink, stop);
        }
    }
}

static void escaper_write(void *context, const char *text, size_t length)
{
    const cgd_escaper *const escaper = context;

    for (size_t at = 0; at < length; at++) {
        const size_t place = cgd_past_last(cgd_span_of(escaper->bytes), text[at]);
        const cgd_span byte = {text + at, 1};
        const cgd_span word = place > 0 ? cgd_word_at(escaper->replacements, place - 1) : byte;

        for (size_t letter = 0; letter < word.length; letter++) {
            cgd_put_repeated(
                escaper->next,
                (char)(place > 0 && word.text[letter] == '!' ? '|' : word.text[letter]), 1);
        }
    }
}

static const cgd_sink *begin(cgd_escaper *escaper, const cgd_sink *next, const char *bytes,
                             const char *replacements)
{
    const cgd_escaper fresh = {{escaper_write, escaper}, next, bytes, replacements};

    *escaper = fresh;
    return &escaper->sink;
}

const cgd_sink *cgd_escape_xml(cgd_escaper *escaper, const cgd_sink *next)
{
    return begin(escaper, next, "&<>\"", "&amp;|&lt;|&gt;|&quot;|");
}

const cgd_sink *cgd_escape_table_cell(cgd_escaper *escaper, const cgd_sink *next)
{
    return begin(escaper, next, "|", "\\!|");
}

const cgd_sink *cgd_escape_csv(cgd_escaper *escaper, const cgd_sink *next)
{
    return begin(escaper, next, "\"", "\"\"|");
}
