#include "names/short/parts.h"

#include "base/mem.h"
#include "base/span.h"
#include "lanes.h"

#define PARTS_ANONYMOUS "(anonymous namespace)"
#define SCAN_OPERATOR_LENGTH (sizeof "operator" - 1)

/* ---- Words and brackets ---- */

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

/* ---- Segments ---- */

bool cgd_starts_closure(cgd_span text)
{
    return cgd_at(text, 0) < 'A' ? cgd_starts_one_of(text, "$_|'lambda|") != 0
                                 : text.text[0] == '{';
}

/* A name does not say which namespaces are inline, so these are known by their version numbers. */
static bool parts_is_silent_namespace(cgd_span stem)
{
    const char first = cgd_at(stem, 0);

    if (first != '_' && first != 'v' && first != 'l') {
        return (first == '(' || first == 'j') &&
               cgd_starts_one_of(stem, PARTS_ANONYMOUS "|json_abi|") != 0;
    }
    if (cgd_eat_one_of(&stem, "__cxx|__ndk|__|_V|v|lts_|") == 0 || !cgd_is_digit(cgd_at(stem, 0))) {
        return false;
    }
    while (cgd_is_digit(cgd_at(stem, 0)) || cgd_at(stem, 0) == '_') {
        stem = cgd_after(stem, 1);
    }
    return stem.length == 0;
}

/* The rest of "operator new[]" or "operator std::function<void ()>", up to its parameters. */
static size_t parts_past_conversion(cgd_span name, size_t at)
{
    while (at < name.length && name.text[at] != '(' && name.text[at] != '\'') {
        if (cgd_word_here(name, at, " (|") != 0) { /* to a function pointer */
            at = cgd_past_brackets(name, at + 1);
            at = cgd_at(name, at) == '(' ? cgd_past_brackets(name, at) : at;
        } else {
            at = cgd_is_opener(name.text[at]) ? cgd_past_brackets(name, at) : at + 1;
        }
    }
    return at;
}

static size_t parts_past_stem(cgd_span name, size_t at)
{
    const char first = cgd_at(name, at);

    if (cgd_is_opener(first)) {
        return cgd_past_brackets(name, at);
    }
    if (first == '\'' && cgd_starts_closure(cgd_after(name, at))) {
        at = cgd_past_word(name, at + 1);
        return at + (cgd_at(name, at) == '\'');
    }
    if (first == 'o' && cgd_word_here(name, at, "operator |operator\"|") != 0) {
        return parts_past_conversion(name, at);
    }
    return cgd_past_word(name, at);
}

void cgd_read_segment(cgd_span name, size_t at, cgd_segment *segment)
{
    size_t end = parts_past_stem(name, at);
    const cgd_span stem = {name.text + at, end - at};

    segment->stem_end = segment->parameters = end;
    while (stem.length > 0) {
        const size_t next = cgd_past_attachment(name, end);

        if (next == end) {
            break;
        }
        if (name.text[end] != '(') {
            segment->parameters = next;
        }
        end = next;
    }
    segment->end = end;
    segment->is_scope = name.length - end > 2 && name.text[end] == ':' && name.text[end + 1] == ':';
    if ((segment->kind == CGD_SEGMENT_CLOSURE && cgd_is(stem, "operator()")) ||
        (segment->is_scope && end == segment->stem_end && parts_is_silent_namespace(stem))) {
        segment->kind = CGD_SEGMENT_SILENT;
    } else {
        segment->kind = cgd_starts_closure(stem) ? CGD_SEGMENT_CLOSURE : CGD_SEGMENT_NAMED;
    }
}

/* Reads one qualified name. False if a segment of it is not one that a function's name has. */
static bool parts_read_path(cgd_span name, size_t at, cgd_name_parts *parts)
{
    cgd_segment segment = {0};
    bool is_regular = true;

    parts->start = at;
    parts->named = 0;
    parts->own_name = cgd_before(name, 0);
    do {
        const char first = cgd_at(name, at);

        cgd_read_segment(name, at, &segment);
        /* "<a::T>" needs a name after it, unless that was cut off. */
        is_regular &= segment.stem_end > at && first != '[' &&
                      (first != '(' || segment.kind == CGD_SEGMENT_SILENT) &&
                      (first != '<' || segment.is_scope || at > parts->start ||
                       (name.length - segment.end <= 2 && cgd_contains(name, "::")));
        if (segment.kind == CGD_SEGMENT_NAMED) {
            parts->named++;
            parts->own_name = cgd_after(cgd_before(name, segment.stem_end), at);
        }
        parts->leaf = at;
        at = segment.end + 2;
    } while (segment.is_scope);
    parts->parameters = segment.parameters;
    parts->tail = segment.end;
    return is_regular;
}

/* If the path just read is part of a return type, where the next one starts; or else 0. */
static size_t parts_past_return_type(cgd_span name, const cgd_name_parts *parts)
{
    cgd_span rest = cgd_after(name, parts->tail);

    if (rest.length == 0 || cgd_starts(rest, " [") ||
        (parts->parameters < parts->tail && cgd_word_here(name, parts->start, "decltype|") == 0)) {
        return 0;
    }
    /* "void (*f(int))(char)" is a function f that returns a function pointer. */
    while (cgd_eat_one_of(&rest, " (*| (&| |*|&|") != 0) {
    }
    const size_t next = name.length - rest.length;

    return next > parts->tail && rest.length > 0 ? next : 0;
}

bool cgd_parse_name(cgd_span name, cgd_name_parts *parts)
{
    bool is_regular;
    size_t at = 0;

    do {
        is_regular = parts_read_path(name, at, parts);
        at = parts_past_return_type(name, parts);
    } while (at > 0);
    /* Words before it are a return type only if it has parameters, or is a template that was cut
     * off. Otherwise they are prose, as in "vtable for a::b", or part of a file's name. */
    if (is_regular &&
        (parts->start == 0 || parts->parameters < parts->tail || cgd_contains(name, "<")) &&
        (parts->tail == name.length || parts->leaf > parts->start ||
         cgd_word_here(name, parts->tail, "'| [|)|@|:|") != 0)) {
        return true;
    }
    parts->start = parts->leaf = 0;
    parts->parameters = parts->tail = name.length;
    parts->named = 1;
    parts->own_name = name;
    return false;
}

size_t cgd_past_silent_scope(cgd_span name, size_t at)
{
    const size_t end = cgd_word_here(name, at, PARTS_ANONYMOUS "|") != 0
                           ? cgd_past_brackets(name, at)
                       : cgd_is_word_byte(name.text[at]) ? cgd_past_word(name, at)
                                                         : at;

    return parts_is_silent_namespace(cgd_after(cgd_before(name, end), at)) &&
                   cgd_word_here(name, end, "::|") != 0
               ? end + 2
               : at;
}
