#include "names/short/scan.h"

#include "base/mem.h"
#include "base/span.h"
#include "lanes.h"

#define SCAN_OPERATOR_LENGTH (sizeof "operator" - 1)

typedef enum { SCAN_WORD, SCAN_OTHER, SCAN_LESS, SCAN_GREATER, SCAN_OPEN, SCAN_CLOSE } scan_class;

static const uint8_t scan_classes[128] = {
    [0] = SCAN_OTHER,     [' '] = SCAN_OTHER, [','] = SCAN_OTHER,  ['*'] = SCAN_OTHER,
    ['&'] = SCAN_OTHER,   [':'] = SCAN_OTHER, ['\''] = SCAN_OTHER, ['<'] = SCAN_LESS,
    ['>'] = SCAN_GREATER, ['('] = SCAN_OPEN,  ['['] = SCAN_OPEN,   ['{'] = SCAN_OPEN,
    [')'] = SCAN_CLOSE,   [']'] = SCAN_CLOSE, ['}'] = SCAN_CLOSE};

static scan_class scan_class_of(char c)
{
    return (uint8_t)c < sizeof scan_classes ? (scan_class)scan_classes[(uint8_t)c] : SCAN_WORD;
}

bool cgd_is_word_byte(char c)
{
    return scan_class_of(c) == SCAN_WORD;
}

bool cgd_is_opener(char c)
{
    return c == '<' || scan_class_of(c) == SCAN_OPEN;
}

uint32_t cgd_word_here(cgd_span name, size_t at, const char *words)
{
    return cgd_starts_one_of(cgd_after(name, at), words);
}

static size_t scan_past_symbol(cgd_span name, size_t at)
{
    cgd_span rest = cgd_after(name, at);

    if (cgd_eat_one_of(&rest, "()|[]|<=>|<<|<|>>|>|->*|->|&&|&|*|,|") != 0) {
        (void)cgd_eat(&rest, "=");
    }
    return name.length - rest.length;
}

static bool scan_follows_operator(cgd_span name, size_t from, size_t at)
{
    const size_t word = at - SCAN_OPERATOR_LENGTH;

    return at - from >= SCAN_OPERATOR_LENGTH && name.text[word + 1] == 'p' &&
           memcmp(name.text + word, "operator", SCAN_OPERATOR_LENGTH) == 0 &&
           (word == from || !cgd_is_word_byte(name.text[word - 1]));
}

/* The first byte from `at` that is not a word's. */
static size_t scan_word(cgd_span name, size_t at)
{
    while (at < name.length && scan_class_of(name.text[at]) == SCAN_WORD) {
        at++;
    }
    return at;
}

/* The first bracket from `at` whose class is at least `least`. */
static size_t scan_to_bracket(cgd_span name, size_t at, scan_class least)
{
    while (name.length - at >= CGD_LANE_COUNT) {
        const cgd_lanes bytes = cgd_lanes_load(name.text + at);
        const cgd_lanes likely =
            cgd_lanes_between(bytes, '(', ')') | cgd_lanes_between(bytes, '<', '>') |
            cgd_lanes_between(bytes, '[', ']') | cgd_lanes_between(bytes, '{', '}');

        if (!cgd_lanes_any(likely)) {
            at += CGD_LANE_COUNT;
        } else if (scan_class_of(name.text[at += cgd_lanes_first(likely)]) < least) {
            at++;
        } else {
            return at;
        }
    }
    while (at < name.length && scan_class_of(name.text[at]) < least) {
        at++;
    }
    return at;
}

size_t cgd_past_word(cgd_span name, size_t at)
{
    const size_t start = at;

    /* A lone colon is part of the word, as in "shim:vtable" or "file.c:f". */
    while (cgd_at(name, at = scan_word(name, at)) == ':' && cgd_at(name, at + 1) != ':') {
        at++;
    }
    if (cgd_at(name, at) == '>' && cgd_at(name, at - 1) == '-' &&
        cgd_word_here(name, start, "operator->|") != 0) {
        at--;
    }
    return scan_follows_operator(name, start, at) ? scan_past_symbol(name, at) : at;
}

/* Within other brackets '<' and '>' may be comparisons, so there they are not counted. */
size_t cgd_past_brackets(cgd_span name, size_t at)
{
    const size_t start = at++;
    size_t angles = name.text[start] == '<';
    size_t others = 1 - angles;

    while ((at = scan_to_bracket(name, at, others > 0 ? SCAN_OPEN : SCAN_LESS)) < name.length) {
        const scan_class kind = scan_class_of(name.text[at++]);

        if (kind == SCAN_OPEN) {
            others++;
        } else if (others > 0) {
            others--;
        } else if (scan_follows_operator(name, start, at - 1) ||
                   (name.text[at - 2] == ')' && cgd_word_here(name, at - 1, "<(|<=|<<|>=|") != 0)) {
            const size_t end = scan_past_symbol(name, at - 1);

            at = end > at ? end : at;
        } else if (kind == SCAN_LESS) {
            angles++;
        } else if (kind == SCAN_GREATER && name.text[at - 2] != '-') {
            angles--;
        }
        if (angles + others == 0) {
            break;
        }
    }
    return at;
}

size_t cgd_past_attachment(cgd_span name, size_t at)
{
    const char c = cgd_at(name, at);
    const size_t opener = at + (c == ':' ? 2U : c == ' '); /* "f::<T>", "operator< <T>" */
    const bool is_arguments =
        cgd_at(name, opener) == '<' && (c != ':' || cgd_word_here(name, opener, "<impl |") == 0);

    if (!is_arguments && c != '(' && (c != '[' || cgd_word_here(name, at, "[abi:|") == 0)) {
        return at;
    }
    cgd_span rest = cgd_after(name, cgd_past_brackets(name, opener));

    while (c == '(' && cgd_at(rest, 0) == ' ' &&
           cgd_eat_one_of(&rest, " const| volatile| restrict| noexcept| &&| &|") != 0) {
    }
    return name.length - rest.length;
}

size_t cgd_argument_end(cgd_span name, size_t at)
{
    while (at < name.length) {
        const char c = name.text[at];

        if (c == ',' || c == '>' || scan_class_of(c) == SCAN_CLOSE) {
            break;
        }
        if (cgd_is_opener(c)) {
            at = cgd_past_brackets(name, at);
        } else if (c == '-' && cgd_at(name, at + 1) == '>') {
            at += 2;
        } else {
            at = cgd_is_word_byte(c) ? cgd_past_word(name, at) : at + 1;
        }
    }
    return at;
}
