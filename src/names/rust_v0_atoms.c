#include "names/rust_v0_atoms.h"

#include "base/mem.h"
#include "base/number.h"
#include "base/span.h"
#include "base/utf8.h"

#define V0_LAST_CHARACTER UINT32_C(0x10FFFF)

char cgd_v0_next(cgd_rust_v0 *v0)
{
    v0->work++;
    if (v0->at >= v0->symbol.length) {
        v0->has_failed = true;
        return '\0';
    }
    return v0->symbol.text[v0->at++];
}

bool cgd_v0_eat(cgd_rust_v0 *v0, char tag)
{
    return cgd_at(v0->symbol, v0->at) == tag && cgd_v0_next(v0) == tag;
}

uint64_t cgd_v0_number(cgd_rust_v0 *v0)
{
    uint64_t value = 0;

    if (cgd_v0_eat(v0, '_')) {
        return 0;
    }
    while (!v0->has_failed && !cgd_v0_eat(v0, '_')) {
        const char c = cgd_v0_next(v0);

        v0->has_failed |= value > UINT64_MAX / 62U;
        value = value * 62U + (uint8_t)(c >= 'a'   ? c - 'a' + 10
                                        : c >= 'A' ? c - 'A' + 36
                                                   : c - '0');
    }
    return value + 1;
}

uint64_t cgd_v0_tagged_number(cgd_rust_v0 *v0, char tag)
{
    return cgd_v0_eat(v0, tag) ? cgd_v0_number(v0) + 1 : 0;
}

/* A length, and that many bytes. */
static cgd_span v0_bytes(cgd_rust_v0 *v0)
{
    uint32_t length = (uint32_t)(cgd_v0_next(v0) - '0');

    v0->has_failed |= length > 9;
    while (length > 0 && length <= CGD_RUST_V0_WORK && cgd_is_digit(cgd_at(v0->symbol, v0->at))) {
        length = length * 10U + (uint32_t)(cgd_v0_next(v0) - '0');
    }
    (void)cgd_v0_eat(v0, '_');
    const cgd_span rest = cgd_after(v0->symbol, v0->at);

    if (length > rest.length) {
        v0->has_failed = true;
        length = 0;
    }
    v0->at += (size_t)length;
    v0->work += length;
    return cgd_before(rest, (size_t)length);
}

void cgd_v0_put_span(cgd_rust_v0 *v0, cgd_span text)
{
    v0->work += (uint32_t)text.length;
    if (v0->sink != NULL && v0->muted == 0) {
        v0->sink->write(v0->sink->context, text.text, text.length);
    }
}

void cgd_v0_put(cgd_rust_v0 *v0, const char *string)
{
    cgd_v0_put_span(v0, cgd_span_of(string));
}

void cgd_v0_put_char(cgd_rust_v0 *v0, char byte)
{
    const cgd_span text = {&byte, 1};

    cgd_v0_put_span(v0, text);
}

static void v0_put_decimal(cgd_rust_v0 *v0, uint64_t value)
{
    cgd_digits digits;

    cgd_v0_put_span(v0, cgd_format_number(&digits, value, false));
}

void cgd_v0_put_lifetime(cgd_rust_v0 *v0, uint64_t index)
{
    const uint32_t depth = (uint32_t)(v0->lifetimes - index);

    v0->has_failed |= index > v0->lifetimes && v0->muted == 0;
    cgd_v0_put_char(v0, '\'');
    cgd_v0_put_char(v0, (char)(index > 0 && depth < 26 ? 'a' + depth : '_'));
    if (index > 0 && depth >= 26) {
        v0_put_decimal(v0, depth);
    }
}

/* One of Punycode's numbers (RFC 3492, section 3.3), or UINT32_MAX. Valid ones are below 2^30. */
static uint32_t v0_eat_delta(cgd_span *digits, uint32_t bias)
{
    uint64_t delta = 0;
    uint64_t weight = 1;

    for (uint32_t k = 36; digits->length > 0; k += 36) {
        const char c = digits->text[0];
        const uint32_t digit = (uint32_t)(cgd_is_digit(c) ? c - '0' + 26 : c - 'a');
        const uint32_t threshold = k <= bias ? 1 : k >= bias + 26 ? 26 : k - bias;

        *digits = cgd_after(*digits, 1);
        delta += digit * weight;
        if (digit >= 36 || delta >> 30 != 0) {
            break;
        }
        if (digit < threshold) {
            return (uint32_t)delta;
        }
        weight *= 36 - threshold;
    }
    return UINT32_MAX;
}

/* RFC 3492, section 6.1, for a delta that is already damped. */
static uint32_t v0_next_bias(uint32_t delta, uint32_t count)
{
    uint32_t bias = 0;

    for (delta += delta / count; delta > 455; delta /= 35) {
        bias += 36;
    }
    return bias + 36 * delta / (delta + 38);
}

/* The characters are put in order in the free part of the stack. False on failure. */
static bool v0_put_punycode(cgd_rust_v0 *v0, cgd_span coded)
{
    uint32_t *const characters = v0->stack + v0->height;
    const size_t room = CGD_RUST_V0_STACK - v0->height;
    const size_t split = cgd_past_last(coded, '_');
    cgd_span digits = cgd_after(coded, split);
    uint32_t count = 0;
    uint32_t code = 0x80;
    uint32_t index = 0;

    for (; count + 1 < split && count < room; count++) {
        characters[count] = (uint8_t)coded.text[count];
    }
    for (uint32_t bias = 72, damping = 700; digits.length > 0; damping = 2) {
        const uint32_t delta = v0_eat_delta(&digits, bias);

        count++;
        index += delta;
        code += index / count;
        index %= count;
        if (delta == UINT32_MAX || code > V0_LAST_CHARACTER || code >> 11 == 0xD800U >> 11 ||
            count > room) {
            return false;
        }
        memmove(characters + index + 1, characters + index, (count - 1 - index) * sizeof code);
        characters[index++] = code;
        bias = v0_next_bias(delta / damping, count);
    }
    for (uint32_t at = 0; at < count; at++) {
        char utf8[4];

        cgd_v0_put_span(v0, (cgd_span){utf8, cgd_put_utf8(utf8, characters[at])});
    }
    return index > 0;
}

void cgd_v0_identifier(cgd_rust_v0 *v0, const char *prefix)
{
    const bool is_punycode = cgd_v0_eat(v0, 'u');
    const cgd_span text = v0_bytes(v0);

    cgd_v0_put(v0, text.length > 0 ? prefix : "");
    if (is_punycode) {
        v0->has_failed |= !v0_put_punycode(v0, text);
    } else {
        cgd_v0_put_span(v0, text);
    }
}

void cgd_v0_segment(cgd_rust_v0 *v0, char space)
{
    const uint64_t number = cgd_v0_tagged_number(v0, 's');
    const char letter[2] = {space, '\0'};

    v0->has_failed |= !cgd_is_letter(space);
    if (space >= 'a') {
        cgd_v0_identifier(v0, "::");
        return;
    }
    cgd_v0_put(v0, "::{");
    cgd_v0_put(v0, space == 'C' ? "closure" : space == 'S' ? "shim" : letter);
    cgd_v0_identifier(v0, ":");
    cgd_v0_put_char(v0, '#');
    v0_put_decimal(v0, number);
    cgd_v0_put_char(v0, '}');
}

void cgd_v0_abi(cgd_rust_v0 *v0)
{
    const cgd_span abi = cgd_v0_eat(v0, 'C') ? cgd_span_of("C") : v0_bytes(v0);

    for (size_t at = 0; at < abi.length; at++) {
        cgd_v0_put_char(v0, (char)(abi.text[at] == '_' ? '-' : abi.text[at]));
    }
}

/* Hexadecimal digits, and the '_' that ends them. */
static cgd_span v0_hex(cgd_rust_v0 *v0)
{
    cgd_span hex = {v0->symbol.text + v0->at, 0};
    char digit = cgd_v0_next(v0);

    for (; cgd_is_hex(digit); digit = cgd_v0_next(v0)) {
        hex.length++;
    }
    v0->has_failed |= digit != '_';
    return hex;
}

static uint64_t v0_value_of(cgd_span hex)
{
    uint64_t value = 0;

    for (size_t at = 0; at < hex.length; at++) {
        value = value << 4 | cgd_hex_value(hex.text[at]);
    }
    return value;
}

static void v0_put_escaped(cgd_rust_v0 *v0, cgd_span hex)
{
    const uint64_t code = v0_value_of(hex);

    cgd_v0_put_char(v0, '\\');
    if (code == '\t' || code == '\n' || code == '\r') {
        cgd_v0_put_char(v0, "tnvfr"[code - '\t']);
    } else {
        cgd_v0_put(v0, "u{");
        cgd_v0_put_span(v0, cgd_after(hex, hex.length > 1 && hex.text[0] == '0'));
        cgd_v0_put_char(v0, '}');
    }
}

void cgd_v0_scalar(cgd_rust_v0 *v0)
{
    enum { BOOL = 1, CHAR, FIRST_SIGNED = 9 }; /* places among the tags below */
    const size_t type = cgd_past_last(cgd_span_of("bchtmyojaslxni"), cgd_v0_next(v0));

    if (type >= FIRST_SIGNED && cgd_v0_eat(v0, 'n')) {
        cgd_v0_put_char(v0, '-');
    }
    const cgd_span hex = v0_hex(v0);
    const uint64_t value = v0_value_of(hex);

    v0->has_failed |= type == 0 || hex.length == 0 || (type == BOOL && value > 1);
    if (type == BOOL) {
        cgd_v0_put(v0, value == 1 ? "true" : "false");
    } else if (type == CHAR) {
        cgd_v0_put_char(v0, '\'');
        if (value > ' ' && value < '~') {
            cgd_v0_put_char(v0, (char)value);
        } else {
            v0_put_escaped(v0, hex);
        }
        cgd_v0_put_char(v0, '\'');
    } else if (hex.length > 16) {
        cgd_v0_put(v0, "0x");
        cgd_v0_put_span(v0, hex);
    } else {
        v0_put_decimal(v0, value);
    }
}

void cgd_v0_string(cgd_rust_v0 *v0)
{
    cgd_span hex = v0_hex(v0);

    for (; hex.length >= 2; hex = cgd_after(hex, 2)) {
        const uint8_t byte = (uint8_t)v0_value_of(cgd_before(hex, 2));

        if (byte < ' ' || byte == 0x7F) {
            v0_put_escaped(v0, cgd_before(hex, 2));
        } else {
            cgd_v0_put(v0, byte == '"' || byte == '\\' ? "\\" : "");
            cgd_v0_put_char(v0, (char)byte);
        }
    }
    v0->has_failed |= hex.length > 0;
}
