#include "base/escape.h"

#include "base/put.h"
#include "base/span.h"
#include "config.h"

#define REPLACEMENT_CHARACTER 0xFFFDU
#define NOT_UTF8 0xFFFFU

#define WRITES_JSON (CGD_WITH_JSON || CGD_WITH_CI)

/* The first four letters of each of GitHub's commands. */
#define COMMAND_STEMS "erro|warn|noti|debu|grou|endg|echo|set-|add-|save|stop|remo|"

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

/* CI runners obey "##[", "##vso[" and "##teamcity[" anywhere in a line, some in either case. */
static bool starts_bracket_command(cgd_span text)
{
    size_t at = 2;

    while (cgd_is_letter(cgd_at(text, at))) {
        at++;
    }
    return cgd_at(text, 1) == '#' && cgd_at(text, at) == '[';
}

/* GitHub's also obeys a line that starts with "::", after any kind of blanks, and has another. That
 * may be in later text, so a command's own word is enough. A name such as "::fmt" is left alone. */
static bool starts_line_command(cgd_span text)
{
    char word[4];
    const cgd_span stem = {word, sizeof word};

    if (!cgd_eat(&text, "::")) {
        return false;
    }
    for (size_t at = 0; at < sizeof word; at++) {
        word[at] = (char)(cgd_at(text, at) | 0x20);
    }
    return cgd_contains(text, "::") || cgd_starts_one_of(stem, COMMAND_STEMS) != 0;
}

static bool is_space(uint32_t code)
{
    return code == ' ' || code == 0xA0 || code == 0x1680 || code >> 7 == 0x2000 >> 7 ||
           code == 0x3000;
}

static void put_escape(const cgd_sink *sink, cgd_span character, uint32_t code, bool is_json)
{
    if (is_json) {
        put_hex(sink, "\\u", code == NOT_UTF8 ? REPLACEMENT_CHARACTER : code, 4);
        return;
    }
    for (size_t at = 0; at < character.length; at++) {
        put_hex(sink, "\\x", (uint8_t)character.text[at], 2);
    }
}

/* Most of any name, and harmless anywhere but at the start of a line. */
static bool is_plain_ascii(char byte)
{
    return byte > '#' && byte <= '~' && byte != '\\';
}

/* Harmless characters are written in runs. */
static void put_text(const cgd_sink *sink, cgd_span text, bool for_json)
{
    const bool is_json = WRITES_JSON && for_json;
    bool may_start_line = !is_json;
    size_t run = 0;

    while (run < text.length) {
        const cgd_span rest = cgd_after(text, run);
        uint32_t code = 0;
        const size_t length = decode(rest, &code);
        const bool is_quote = is_json && (code == '"' || code == '\\');

        if (is_harmful(code) || is_quote || (code == '#' && starts_bracket_command(rest)) ||
            (may_start_line && starts_line_command(rest))) {
            cgd_put_span(sink, cgd_before(text, run));
            if (is_quote) {
                cgd_put(sink, code == '"' ? "\\\"" : "\\\\");
            } else {
                put_escape(sink, cgd_before(rest, length), code, is_json);
            }
            text = cgd_after(rest, length);
            run = 0;
        } else {
            run += length;
        }
        may_start_line = may_start_line && is_space(code);
        while (CGD_FULL && !may_start_line && is_plain_ascii(cgd_at(text, run))) {
            run++;
        }
    }
    cgd_put_span(sink, text);
}

void cgd_put_safe(const cgd_sink *sink, cgd_span text)
{
    put_text(sink, text, false);
}

void cgd_put_json_text(const cgd_sink *sink, cgd_span text)
{
    put_text(sink, text, true);
}

static void escaper_write(void *context, const char *text, size_t length)
{
    const cgd_escaper *const escaper = context;
    cgd_span run = {text, 0};

    for (size_t at = 0; at < length; at++) {
        const cgd_swap *swap = escaper->swaps;

        while (swap->byte != '\0' && swap->byte != text[at]) {
            swap++;
        }
        if (swap->byte == '\0' && !cgd_is_mark(text[at])) {
            run.length++;
            continue;
        }
        cgd_put_span(escaper->next, run);
        cgd_put(escaper->next, swap->text);
        run.text = text + at + 1;
        run.length = 0;
    }
    cgd_put_span(escaper->next, run);
}

const cgd_sink *cgd_escaper_begin(cgd_escaper *escaper, const cgd_sink *next, const cgd_swap *swaps)
{
    const cgd_escaper fresh = {{escaper_write, escaper}, next, swaps};

    *escaper = fresh;
    return &escaper->sink;
}

const cgd_sink *cgd_escape_xml(cgd_escaper *escaper, const cgd_sink *next)
{
    static const cgd_swap swaps[] = {
        {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {0, ""}};

    return cgd_escaper_begin(escaper, next, swaps);
}

const cgd_sink *cgd_escape_json(cgd_escaper *escaper, const cgd_sink *next)
{
    static const cgd_swap swaps[] = {{'"', "\\\""}, {'\\', "\\\\"}, {0, ""}};

    return cgd_escaper_begin(escaper, next, swaps);
}
