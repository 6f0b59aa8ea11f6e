#include "names/rust_v0.h"

#include "base/mem.h"
#include "base/number.h"
#include "base/span.h"
#include "base/utf8.h"

/* ---- The parts that do not nest. Bad input sets `has_failed`, and can be read on. ---- */

#define V0_LAST_CHARACTER UINT32_C(0x10FFFF)

static char v0_next(cgd_rust_v0 *v0)
{
    v0->work++;
    if (v0->at >= v0->symbol.length) {
        v0->has_failed = true;
        return '\0';
    }
    return v0->symbol.text[v0->at++];
}

static bool v0_eat(cgd_rust_v0 *v0, char tag)
{
    return cgd_at(v0->symbol, v0->at) == tag && v0_next(v0) == tag;
}

/* "_" is 0, "0_" is 1, and so on in base 62. */
static uint64_t v0_number(cgd_rust_v0 *v0)
{
    uint64_t value = 0;

    if (v0_eat(v0, '_')) {
        return 0;
    }
    while (!v0->has_failed && !v0_eat(v0, '_')) {
        const char c = v0_next(v0);

        v0->has_failed |= value > UINT64_MAX / 62U;
        value = value * 62U + (uint8_t)(c >= 'a'   ? c - 'a' + 10
                                        : c >= 'A' ? c - 'A' + 36
                                                   : c - '0');
    }
    return value + 1;
}

/* 0 without the tag, or else one more than the number after it. */
static uint64_t v0_tagged_number(cgd_rust_v0 *v0, char tag)
{
    return v0_eat(v0, tag) ? v0_number(v0) + 1 : 0;
}

/* A length, and that many bytes. */
static cgd_span v0_bytes(cgd_rust_v0 *v0)
{
    uint32_t length = (uint32_t)(v0_next(v0) - '0');

    v0->has_failed |= length > 9;
    while (length > 0 && length <= CGD_RUST_V0_WORK && cgd_is_digit(cgd_at(v0->symbol, v0->at))) {
        length = length * 10U + (uint32_t)(v0_next(v0) - '0');
    }
    (void)v0_eat(v0, '_');
    const cgd_span rest = cgd_after(v0->symbol, v0->at);

    if (length > rest.length) {
        v0->has_failed = true;
        length = 0;
    }
    v0->at += (size_t)length;
    v0->work += length;
    return cgd_before(rest, (size_t)length);
}

static void v0_put_span(cgd_rust_v0 *v0, cgd_span text)
{
    v0->work += (uint32_t)text.length;
    if (v0->sink != NULL && v0->muted == 0) {
        v0->sink->write(v0->sink->context, text.text, text.length);
    }
}

static void v0_put(cgd_rust_v0 *v0, const char *string)
{
    v0_put_span(v0, cgd_span_of(string));
}

static void v0_put_char(cgd_rust_v0 *v0, char byte)
{
    const cgd_span text = {&byte, 1};

    v0_put_span(v0, text);
}

static void v0_put_decimal(cgd_rust_v0 *v0, uint64_t value)
{
    cgd_digits digits;

    v0_put_span(v0, cgd_format_number(&digits, value, false));
}

/* `index` counts outward from the innermost bound lifetime, which is 1. */
static void v0_put_lifetime(cgd_rust_v0 *v0, uint64_t index)
{
    const uint32_t depth = (uint32_t)(v0->lifetimes - index);

    v0->has_failed |= index > v0->lifetimes && v0->muted == 0;
    v0_put_char(v0, '\'');
    v0_put_char(v0, (char)(index > 0 && depth < 26 ? 'a' + depth : '_'));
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

        v0_put_span(v0, (cgd_span){utf8, cgd_put_utf8(utf8, characters[at])});
    }
    return index > 0;
}

/* An empty one is written without its `prefix`. */
static void v0_identifier(cgd_rust_v0 *v0, const char *prefix)
{
    const bool is_punycode = v0_eat(v0, 'u');
    const cgd_span text = v0_bytes(v0);

    v0_put(v0, text.length > 0 ? prefix : "");
    if (is_punycode) {
        v0->has_failed |= !v0_put_punycode(v0, text);
    } else {
        v0_put_span(v0, text);
    }
}

/* "::grind" or "::{closure#0}". */
static void v0_segment(cgd_rust_v0 *v0, char space)
{
    const uint64_t number = v0_tagged_number(v0, 's');
    const char letter[2] = {space, '\0'};

    v0->has_failed |= !cgd_is_letter(space);
    if (space >= 'a') {
        v0_identifier(v0, "::");
        return;
    }
    v0_put(v0, "::{");
    v0_put(v0, space == 'C' ? "closure" : space == 'S' ? "shim" : letter);
    v0_identifier(v0, ":");
    v0_put_char(v0, '#');
    v0_put_decimal(v0, number);
    v0_put_char(v0, '}');
}

static void v0_abi(cgd_rust_v0 *v0)
{
    const cgd_span abi = v0_eat(v0, 'C') ? cgd_span_of("C") : v0_bytes(v0);

    for (size_t at = 0; at < abi.length; at++) {
        v0_put_char(v0, (char)(abi.text[at] == '_' ? '-' : abi.text[at]));
    }
}

/* Hexadecimal digits, and the '_' that ends them. */
static cgd_span v0_hex(cgd_rust_v0 *v0)
{
    cgd_span hex = {v0->symbol.text + v0->at, 0};
    char digit = v0_next(v0);

    for (; cgd_is_hex(digit); digit = v0_next(v0)) {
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

    v0_put_char(v0, '\\');
    if (code == '\t' || code == '\n' || code == '\r') {
        v0_put_char(v0, "tnvfr"[code - '\t']);
    } else {
        v0_put(v0, "u{");
        v0_put_span(v0, cgd_after(hex, hex.length > 1 && hex.text[0] == '0'));
        v0_put_char(v0, '}');
    }
}

/* An integer, a bool or a char, with its type's tag. */
static void v0_scalar(cgd_rust_v0 *v0)
{
    enum { BOOL = 1, CHAR, FIRST_SIGNED = 9 }; /* places among the tags below */
    const size_t type = cgd_past_last(cgd_span_of("bchtmyojaslxni"), v0_next(v0));

    if (type >= FIRST_SIGNED && v0_eat(v0, 'n')) {
        v0_put_char(v0, '-');
    }
    const cgd_span hex = v0_hex(v0);
    const uint64_t value = v0_value_of(hex);

    v0->has_failed |= type == 0 || hex.length == 0 || (type == BOOL && value > 1);
    if (type == BOOL) {
        v0_put(v0, value == 1 ? "true" : "false");
    } else if (type == CHAR) {
        v0_put_char(v0, '\'');
        if (value > ' ' && value < '~') {
            v0_put_char(v0, (char)value);
        } else {
            v0_put_escaped(v0, hex);
        }
        v0_put_char(v0, '\'');
    } else if (hex.length > 16) {
        v0_put(v0, "0x");
        v0_put_span(v0, hex);
    } else {
        v0_put_decimal(v0, value);
    }
}

static void v0_string(cgd_rust_v0 *v0)
{
    cgd_span hex = v0_hex(v0);

    for (; hex.length >= 2; hex = cgd_after(hex, 2)) {
        const uint8_t byte = (uint8_t)v0_value_of(cgd_before(hex, 2));

        if (byte < ' ' || byte == 0x7F) {
            v0_put_escaped(v0, cgd_before(hex, 2));
        } else {
            v0_put(v0, byte == '"' || byte == '\\' ? "\\" : "");
            v0_put_char(v0, (char)byte);
        }
    }
    v0->has_failed |= hex.length > 0;
}

/* ---- The grammar ----
 *
 * It is a text of rules. For example,
 *
 *     V0_TYPE "S" "[" V0_TYPE "]" V0_END
 *
 * says that a type with the tag S is written as "[", the type that follows the tag, and "]". What
 * is left of a rule waits on a stack while a part of it is read, so nothing recurses. */

/* Parts, which have rules. Those up to V0_CONSTANT may be back references. */
#define V0_VALUE_PATH "\200"
#define V0_TYPE "\201"
#define V0_TYPE_PATH "\202"
#define V0_TRAIT_PATH "\203"
#define V0_CONSTANT_ARGUMENT "\204"
#define V0_CONSTANT "\205"
#define V0_ROOT_PATH "\206"
#define V0_ARGUMENT "\207"
#define V0_MORE_ARGUMENTS "\210"
#define V0_ARGUMENTS "\211"
#define V0_TUPLE "\212"
#define V0_TUPLE_REST "\213"
#define V0_SAFETY "\214"
#define V0_LINKAGE "\215"
#define V0_RESULT "\216"
#define V0_MORE_TRAITS "\217"
#define V0_TRAITS "\220"
#define V0_BINDINGS "\221"
#define V0_MORE_BINDINGS "\222"
#define V0_BINDING "\223"
#define V0_REFERENT "\224"
#define V0_MORE_VALUES "\225"
#define V0_VALUES "\226"
#define V0_VALUE_TUPLE "\227"
#define V0_VALUE_TUPLE_REST "\230"
#define V0_FIELDS "\231"
#define V0_MORE_NAMED "\232"
#define V0_NAMED "\233"

/* Steps, which v0_perform knows. */
#define V0_END "\0"
#define V0_RETURN "\1" /* from a back reference */
#define V0_SPACE "\2"  /* keeps a namespace's tag for V0_SEGMENT */
#define V0_SEGMENT "\3"
#define V0_SKIP_NUMBER "\4" /* that tells two of one name apart */
#define V0_IDENTIFIER "\5"
#define V0_MUTE "\6"
#define V0_UNMUTE "\7"
#define V0_BIND "\10" /* "for<'a> " */
#define V0_UNBIND "\11"
#define V0_LIFETIME "\12"
#define V0_BORROW_LIFETIME "\13" /* if there is one */
#define V0_OBJECT_LIFETIME "\14" /* likewise */
#define V0_LEAVE_OPEN "\15"      /* the trait's arguments */
#define V0_LEAVE_CLOSED "\16"
#define V0_TRAIT_END "\17"
#define V0_ABI "\20"
#define V0_SCALAR "\21"
#define V0_STRING "\22"
#define V0_FAIL "\23"

#define V0_ELSE "*" /* in place of a tag: this fits anything, and consumes nothing */

/* A part's rules are tried in order, and where none fits, those of the next part. */
/* clang-format off */
static const char v0_grammar[] =
    V0_RETURN V0_END /* no rule: what a back reference leaves to do */

    V0_VALUE_PATH "I" V0_VALUE_PATH "::<" V0_ARGUMENTS ">" V0_END
    V0_VALUE_PATH "N" V0_SPACE V0_VALUE_PATH V0_SEGMENT V0_END
    V0_VALUE_PATH V0_ELSE V0_ROOT_PATH V0_END

    V0_TYPE "R" "&" V0_BORROW_LIFETIME V0_TYPE V0_END
    V0_TYPE "Q" "&" V0_BORROW_LIFETIME "mut " V0_TYPE V0_END
    V0_TYPE "P" "*const " V0_TYPE V0_END
    V0_TYPE "O" "*mut " V0_TYPE V0_END
    V0_TYPE "A" "[" V0_TYPE "; " V0_CONSTANT "]" V0_END
    V0_TYPE "S" "[" V0_TYPE "]" V0_END
    V0_TYPE "T" "(" V0_TUPLE ")" V0_END
    V0_TYPE "F" V0_BIND V0_SAFETY V0_LINKAGE "fn(" V0_ARGUMENTS ")" V0_RESULT V0_UNBIND V0_END
    V0_TYPE "D" "dyn " V0_BIND V0_TRAITS V0_UNBIND V0_OBJECT_LIFETIME V0_END
    V0_TYPE_PATH "I" V0_TYPE_PATH "<" V0_ARGUMENTS ">" V0_END
    V0_TYPE_PATH "N" V0_SPACE V0_TYPE_PATH V0_SEGMENT V0_END
    V0_ROOT_PATH "C" V0_SKIP_NUMBER V0_IDENTIFIER V0_END
    V0_ROOT_PATH "M" V0_SKIP_NUMBER V0_MUTE V0_TYPE_PATH V0_UNMUTE "<" V0_TYPE ">" V0_END
    V0_ROOT_PATH "X" V0_SKIP_NUMBER V0_MUTE V0_TYPE_PATH V0_UNMUTE
        "<" V0_TYPE " as " V0_TYPE_PATH ">" V0_END
    V0_ROOT_PATH "Y" "<" V0_TYPE " as " V0_TYPE_PATH ">" V0_END
    V0_ROOT_PATH V0_ELSE V0_FAIL V0_END

    V0_ARGUMENT "L" V0_LIFETIME V0_END
    V0_ARGUMENT "K" V0_CONSTANT_ARGUMENT V0_END
    V0_ARGUMENT V0_ELSE V0_TYPE V0_END
    V0_ARGUMENTS "E" V0_END
    V0_ARGUMENTS V0_ELSE V0_ARGUMENT V0_MORE_ARGUMENTS V0_END
    V0_TUPLE "E" V0_END
    V0_TUPLE V0_ELSE V0_TYPE V0_TUPLE_REST V0_END
    V0_TUPLE_REST "E" "," V0_END
    V0_MORE_ARGUMENTS "E" V0_END
    V0_MORE_ARGUMENTS V0_ELSE ", " V0_ARGUMENTS V0_END

    V0_SAFETY "U" "unsafe " V0_END
    V0_SAFETY V0_ELSE V0_END
    V0_LINKAGE "K" "extern \"" V0_ABI "\" " V0_END
    V0_LINKAGE V0_ELSE V0_END
    V0_RESULT "u" V0_END
    V0_RESULT V0_ELSE " -> " V0_TYPE V0_END

    /* "dyn Fn<(u8,), Output = u8> + Send": bindings go among a trait's arguments. */
    V0_TRAITS "E" V0_END
    V0_TRAITS V0_ELSE V0_TRAIT_PATH V0_TRAIT_END V0_MORE_TRAITS V0_END
    V0_MORE_TRAITS "E" V0_END
    V0_MORE_TRAITS V0_ELSE " + " V0_TRAITS V0_END
    V0_TRAIT_PATH "I" V0_TYPE_PATH "<" V0_ARGUMENTS V0_LEAVE_OPEN V0_END
    V0_TRAIT_PATH V0_ELSE V0_TYPE_PATH V0_LEAVE_CLOSED V0_END
    V0_BINDINGS "p" "<" V0_BINDING V0_END
    V0_BINDINGS V0_ELSE V0_END
    V0_MORE_BINDINGS "p" ", " V0_BINDING V0_END
    V0_MORE_BINDINGS V0_ELSE ">" V0_END
    V0_BINDING V0_ELSE V0_IDENTIFIER " = " V0_ARGUMENT V0_MORE_BINDINGS V0_END

    /* As an argument, a literal goes without these braces: see v0_find_rule. */
    V0_CONSTANT_ARGUMENT V0_ELSE "{" V0_CONSTANT "}" V0_END
    V0_CONSTANT "p" "_" V0_END
    V0_CONSTANT "e" "*\"" V0_STRING "\"" V0_END
    V0_CONSTANT "R" V0_REFERENT V0_END
    V0_CONSTANT "Q" "&mut " V0_CONSTANT V0_END
    V0_CONSTANT "A" "[" V0_VALUES "]" V0_END
    V0_CONSTANT "T" "(" V0_VALUE_TUPLE ")" V0_END
    V0_CONSTANT "V" V0_VALUE_PATH V0_FIELDS V0_END
    V0_CONSTANT V0_ELSE V0_SCALAR V0_END
    V0_REFERENT "e" "\"" V0_STRING "\"" V0_END
    V0_REFERENT V0_ELSE "&" V0_CONSTANT V0_END
    V0_VALUES "E" V0_END
    V0_VALUES V0_ELSE V0_CONSTANT V0_MORE_VALUES V0_END
    V0_VALUE_TUPLE "E" V0_END
    V0_VALUE_TUPLE V0_ELSE V0_CONSTANT V0_VALUE_TUPLE_REST V0_END
    V0_VALUE_TUPLE_REST "E" "," V0_END
    V0_MORE_VALUES "E" V0_END
    V0_MORE_VALUES V0_ELSE ", " V0_VALUES V0_END
    V0_FIELDS "U" V0_END
    V0_FIELDS "T" "(" V0_VALUES ")" V0_END
    V0_FIELDS "S" " { " V0_NAMED " }" V0_END
    V0_FIELDS V0_ELSE V0_FAIL V0_END
    V0_NAMED "E" V0_END
    V0_NAMED V0_ELSE V0_SKIP_NUMBER V0_IDENTIFIER ": " V0_CONSTANT V0_MORE_NAMED V0_END
    V0_MORE_NAMED "E" V0_END
    V0_MORE_NAMED V0_ELSE ", " V0_NAMED V0_END;
/* clang-format on */

/* By their tags, from 'a' to 'z'. */
#define V0_BASIC_TYPES                                                                             \
    "i8|bool|char|f64|str|f32||u8|isize|usize||i32|u32|i128|u128|_|||i16|u16|()|...||i64|u64|!|"

#define V0_FIRST_PART 0x80U

static bool v0_is(uint8_t symbol, const char *wanted)
{
    return symbol == (uint8_t)wanted[0];
}

static void v0_push(cgd_rust_v0 *v0, size_t value)
{
    if (v0->height == CGD_RUST_V0_STACK) {
        v0->has_failed = true;
    } else {
        v0->stack[v0->height++] = (uint32_t)value;
    }
}

static size_t v0_past_rule(size_t at)
{
    while (v0_grammar[at++] != '\0') {
    }
    return at;
}

/* Consumes the tag. Gives where the rest of the rule starts in the grammar. */
static size_t v0_find_rule(cgd_rust_v0 *v0, uint8_t part)
{
    const cgd_span rest = cgd_after(v0->symbol, v0->at);
    const char tag = cgd_at(rest, 0);

    if (v0_is(part, V0_TYPE) && tag >= 'a') {
        const cgd_span basic = cgd_word_at(V0_BASIC_TYPES, (size_t)(v0_next(v0) - 'a'));

        v0->has_failed |= basic.length == 0;
        v0_put_span(v0, basic);
        return sizeof v0_grammar - 1;
    }
    if (v0_is(part, V0_CONSTANT_ARGUMENT) &&
        ((tag >= 'a' && tag != 'e') || cgd_starts(rest, "Re"))) {
        part = (uint8_t)V0_CONSTANT[0];
    }
    size_t rule = v0->first_rules[part - V0_FIRST_PART];

    while (v0_grammar[rule + 1] != V0_ELSE[0] && !v0_eat(v0, v0_grammar[rule + 1])) {
        rule = v0_past_rule(rule);
    }
    return rule + 2;
}

/* Begins a part, after which the grammar is read on at `resume`. Gives where it is read now. */
static size_t v0_begin_part(cgd_rust_v0 *v0, uint8_t part, size_t resume)
{
    if (v0_grammar[resume] != '\0') { /* so a list takes no more of the stack than one item */
        v0_push(v0, resume);
    }
    while (part <= (uint8_t)V0_CONSTANT[0] && !v0->has_failed && v0_eat(v0, 'B')) {
        const size_t tag_at = v0->at - 1;
        const uint64_t target = v0_number(v0);

        v0->has_failed |= target >= tag_at;
        if (v0->muted > 0 || v0->has_failed) {
            return sizeof v0_grammar - 1;
        }
        v0_push(v0, v0->at);
        v0_push(v0, 0); /* the grammar's V0_RETURN */
        v0->at = (size_t)target;
    }
    return v0_find_rule(v0, part);
}

static void v0_bind_lifetimes(cgd_rust_v0 *v0)
{
    const uint64_t count = v0_tagged_number(v0, 'G');

    v0_push(v0, v0->lifetimes);
    for (uint32_t done = 0; done < count && v0->work <= CGD_RUST_V0_WORK; done++) {
        v0_put(v0, done == 0 ? "for<" : ", ");
        v0->lifetimes++;
        v0_put_lifetime(v0, 1);
    }
    v0_put(v0, count > 0 ? "> " : "");
}

/* "'a " in a reference, or " + 'a" in a trait object, where the tag must be. */
static void v0_tagged_lifetime(cgd_rust_v0 *v0, bool is_of_object)
{
    const uint64_t lifetime = v0_tagged_number(v0, 'L');

    v0->has_failed |= is_of_object && lifetime == 0;
    if (lifetime > 1) {
        v0_put(v0, is_of_object ? " + " : "");
        v0_put_lifetime(v0, lifetime - 1);
        v0_put(v0, is_of_object ? "" : " ");
    }
}

static void v0_perform(cgd_rust_v0 *v0, uint8_t step)
{
    if (step >= ' ') {
        v0_put_char(v0, (char)step);
    } else if (v0_is(step, V0_RETURN)) {
        v0->at = v0->stack[--v0->height];
    } else if (v0_is(step, V0_SPACE)) {
        v0_push(v0, (uint8_t)v0_next(v0));
    } else if (v0_is(step, V0_SEGMENT)) {
        v0_segment(v0, (char)v0->stack[--v0->height]);
    } else if (v0_is(step, V0_SKIP_NUMBER)) {
        (void)v0_tagged_number(v0, 's');
    } else if (v0_is(step, V0_IDENTIFIER)) {
        v0_identifier(v0, "");
    } else if (v0_is(step, V0_MUTE)) {
        v0->muted++;
    } else if (v0_is(step, V0_UNMUTE)) {
        v0->muted--;
    } else if (v0_is(step, V0_BIND)) {
        v0_bind_lifetimes(v0);
    } else if (v0_is(step, V0_UNBIND)) {
        v0->lifetimes = v0->stack[--v0->height];
    } else if (v0_is(step, V0_LIFETIME)) {
        v0_put_lifetime(v0, v0_number(v0));
    } else if (v0_is(step, V0_BORROW_LIFETIME) || v0_is(step, V0_OBJECT_LIFETIME)) {
        v0_tagged_lifetime(v0, v0_is(step, V0_OBJECT_LIFETIME));
    } else if (v0_is(step, V0_LEAVE_OPEN) || v0_is(step, V0_LEAVE_CLOSED)) {
        v0->is_open = v0_is(step, V0_LEAVE_OPEN);
    } else if (v0_is(step, V0_ABI)) {
        v0_abi(v0);
    } else if (v0_is(step, V0_SCALAR)) {
        v0_scalar(v0);
    } else if (v0_is(step, V0_STRING)) {
        v0_string(v0);
    } else {
        v0->has_failed = true;
    }
}

static void v0_read_path(cgd_rust_v0 *v0)
{
    size_t next = v0_begin_part(v0, (uint8_t)V0_VALUE_PATH[0], sizeof v0_grammar - 1);

    while (!v0->has_failed && (v0_grammar[next] != '\0' || v0->height > 0)) {
        uint8_t symbol = (uint8_t)v0_grammar[next++];

        if (v0_is(symbol, V0_TRAIT_END)) {
            symbol = (uint8_t)(v0->is_open ? V0_MORE_BINDINGS[0] : V0_BINDINGS[0]);
        }
        if (symbol >= V0_FIRST_PART) {
            next = v0_begin_part(v0, symbol, next);
        } else if (v0_is(symbol, V0_END)) {
            next = v0->stack[--v0->height];
        } else {
            v0_perform(v0, symbol);
        }
        v0->has_failed |= v0->work > CGD_RUST_V0_WORK;
    }
}

static bool v0_read_symbol(cgd_rust_v0 *v0, const cgd_sink *sink)
{
    v0->sink = sink;
    v0->at = v0->height = 0;
    v0->work = v0->lifetimes = v0->muted = 0;
    v0->is_open = v0->has_failed = false;
    v0_read_path(v0);
    if (v0->at < v0->symbol.length) { /* the crate that instantiated it */
        v0->muted++;
        v0_read_path(v0);
    }
    return !v0->has_failed && v0->at == v0->symbol.length;
}

static void v0_index_grammar(cgd_rust_v0 *v0)
{
    char part = '\0';

    for (size_t rule = v0_past_rule(0); rule < sizeof v0_grammar - 1; rule = v0_past_rule(rule)) {
        if (v0_grammar[rule] != part) {
            part = v0_grammar[rule];
            v0->first_rules[(uint8_t)part - V0_FIRST_PART] = (uint16_t)rule;
        }
    }
}

bool cgd_rust_v0_demangle(cgd_rust_v0 *scratch, cgd_span *name, const cgd_sink *sink)
{
    cgd_span rest = *name;
    size_t length = 0;

    if (cgd_eat_one_of(&rest, "_R|__R|") == 0) {
        return false;
    }
    while (cgd_is_alnum(cgd_at(rest, length)) || cgd_at(rest, length) == '_') {
        length++;
    }
    scratch->symbol = cgd_before(rest, length);
    v0_index_grammar(scratch);
    if (!v0_read_symbol(scratch, NULL)) {
        return false;
    }
    *name = cgd_after(rest, length);
    return v0_read_symbol(scratch, sink);
}
