#include "names/regex/parse.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/mem.h"
#include "names/regex/bounds.h"
#include "names/regex/byteset.h"
#include "names/regex/class.h"
#include "names/regex/emit.h"
#include "names/regex/match.h"
#include "names/regex/program.h"
#include "names/regex/regex.h"
#include "names/regex/source.h"

/* How many bytes a part of the pattern matches. Each needs an instruction, so `least` is small. */
typedef struct {
    uint16_t least;
    bool varies;
} match_width;

/* What a quantifier applies to: the code from `start` to the end of the program so far. */
typedef struct {
    uint16_t start;
    match_width width;
    uint8_t sole_group; /* its number, if it is a capturing group with no other inside */
} pattern_atom;

/* A group that is still open. The whole pattern is the outermost. */
typedef struct {
    const char *parenthesis;
    uint16_t start;
    uint16_t branch_start;
    match_width width; /* of the branches before this one */
    match_width branch_width;
    uint8_t number; /* 0 if it does not capture */
} open_group;

typedef struct {
    cgd_emitter emitter;
    cgd_source *source;
    open_group *group; /* the innermost; those around it come before it in memory */
    uint8_t depth;
    uint8_t group_count;
    bool ignore_case;
} pattern_parser;

/* Whether the { that comes next is meant as a count. In {lambda} or {} it is itself. */
static bool sees_count(const cgd_source *source)
{
    cgd_source ahead = *source;

    if (!cgd_source_accept(&ahead, '{') || cgd_source_peek(&ahead) == '}') {
        return false;
    }
    while (cgd_source_sees(&ahead, "0123456789, \t")) {
        (void)cgd_source_take(&ahead);
    }
    return cgd_source_peek(&ahead) == '}';
}

static bool sees_quantifier(const cgd_source *source)
{
    return cgd_source_sees(source, "*+?") || sees_count(source);
}

/* Blanks and {,m} are refused because their meaning depends on the version of Perl. */
static void read_count(cgd_source *source, cgd_quantifier *count)
{
    const bool has_least = cgd_byte_is_digit(cgd_source_peek(source));

    count->least = cgd_source_number(source);
    count->most = count->least;
    if (cgd_source_accept(source, ',')) {
        count->most = cgd_source_peek(source) == '}' ? CGD_UNBOUNDED : cgd_source_number(source);
    }
    if (!has_least || !cgd_source_accept(source, '}') || count->most < count->least) {
        cgd_source_refuse(source, "bad count; write {n}, {n,} or {n,m} with n <= m");
    }
    if ((count->most == CGD_UNBOUNDED ? count->least : count->most) > CGD_REGEX_MAX_REPEAT) {
        cgd_source_refuse_size(source, "count too large; use * or +");
    }
}

static cgd_quantifier read_quantifier(cgd_source *source)
{
    const int sign = cgd_source_begin(source);
    cgd_quantifier count = {sign == '+' ? 1U : 0U, sign == '?' ? 1U : CGD_UNBOUNDED, false};

    if (sign == '{') {
        read_count(source, &count);
    }
    count.lazy = cgd_source_accept(source, '?');
    if (cgd_source_peek(source) == '+') {
        source->token = source->next;
        cgd_source_refuse(source, "possessive quantifier; drop the +");
    }
    return count;
}

typedef enum { EDGE_OPEN, EDGE_CLOSE } group_edge;

static void emit_save(pattern_parser *parser, uint16_t index, uint8_t group, group_edge edge)
{
    if (group != 0U && group <= parser->emitter.program.kept_groups) {
        cgd_emit_at(&parser->emitter, index, CGD_OP_SAVE, 2 * group + (int)edge);
    }
}

static void repeat_atom(pattern_parser *parser, pattern_atom *atom)
{
    const cgd_quantifier count = read_quantifier(parser->source);
    match_width *const width = &atom->width;

    cgd_emit_repeat(&parser->emitter, atom->start, &count, width->least == 0U);

    /* Perl forgets what a group of fixed width held when a later turn of a loop skips it. */
    if (count.least == 0U && width->least != 0U && !width->varies) {
        emit_save(parser, atom->start, atom->sole_group, EDGE_CLOSE);
        emit_save(parser, atom->start, atom->sole_group, EDGE_OPEN);
    }
    width->varies = width->varies || (width->least != 0U && count.least != count.most);
    width->least = (uint16_t)(width->least * count.least);
}

static void finish_atom(pattern_parser *parser, pattern_atom *atom)
{
    match_width *const total = &parser->group->branch_width;

    if (sees_quantifier(parser->source)) {
        repeat_atom(parser, atom);
    }
    total->least = (uint16_t)(total->least + atom->width.least);
    total->varies = total->varies || atom->width.varies;
}

/* For the instruction just emitted, which consumes a byte. */
static void finish_byte(pattern_parser *parser)
{
    const uint16_t start = (uint16_t)(parser->emitter.program.length - 1U);

    finish_atom(parser, &(pattern_atom){start, {1, false}, 0});
}

static void finish_branch(open_group *group)
{
    const match_width branch = group->branch_width;
    match_width *const width = &group->width;

    if (group->branch_start == group->start) {
        *width = branch;
    }
    width->varies = width->varies || branch.varies || branch.least != width->least;
    if (branch.least < width->least) {
        width->least = branch.least;
    }
}

static void parse_bar(pattern_parser *parser)
{
    open_group *const group = parser->group;

    finish_branch(group);
    cgd_emit_alternative(&parser->emitter, group->branch_start);
    group->branch_start = parser->emitter.program.length;
    group->branch_width = (match_width){0, false};
}

static void parse_open(pattern_parser *parser)
{
    cgd_source *const source = parser->source;
    const uint16_t start = parser->emitter.program.length;
    uint8_t number = 0;

    if (cgd_source_accept(source, '?')) {
        if (!cgd_source_accept(source, ':')) {
            cgd_source_refuse(source, "look-around or other (? form; use ( ) or (?: )");
        }
    } else if (parser->group_count < CGD_REGEX_MAX_GROUPS) {
        number = ++parser->group_count;
    } else {
        cgd_source_refuse_size(source, "too many groups; use (?: )");
    }
    if (parser->depth == CGD_REGEX_MAX_NESTING) {
        cgd_source_refuse_size(source, "groups nest too deeply; flatten them");
        return;
    }
    parser->depth++;
    parser->group++;
    *parser->group = (open_group){source->token, start, start, {0, false}, {0, false}, number};
}

static void parse_close(pattern_parser *parser)
{
    open_group *const group = parser->group;
    const uint8_t sole_group = group->number == parser->group_count ? group->number : 0U;

    if (parser->depth == 0U) {
        cgd_source_refuse(parser->source, ") closes nothing; write \\)");
        return;
    }
    finish_branch(group);
    cgd_emit_join(&parser->emitter, group->start);
    emit_save(parser, group->start, group->number, EDGE_OPEN);
    emit_save(parser, parser->emitter.program.length, group->number, EDGE_CLOSE);
    parser->depth--;
    parser->group--;
    finish_atom(parser, &(pattern_atom){group->start, group->width, sole_group});
}

static void parse_class(pattern_parser *parser)
{
    cgd_byteset set = {{0}};

    cgd_class_read(&set, parser->source, parser->ignore_case);
    cgd_emit_set(&parser->emitter, &set);
    finish_byte(parser);
}

/* The position test that a backslash and `letter` stand for, or else CGD_OP_BYTE. */
static cgd_opcode anchor_of(int letter)
{
    static const struct {
        char letter;
        uint8_t opcode;
    } anchors[] = {{'A', CGD_OP_START},
                   {'z', CGD_OP_END},
                   {'Z', CGD_OP_LINE_END},
                   {'b', CGD_OP_BOUNDARY},
                   {'B', CGD_OP_NO_BOUNDARY}};

    for (size_t i = 0; i < CGD_COUNT(anchors); i++) {
        if (letter == anchors[i].letter) {
            return (cgd_opcode)anchors[i].opcode;
        }
    }
    return CGD_OP_BYTE;
}

static void parse_escape(pattern_parser *parser)
{
    cgd_source *const source = parser->source;
    const int escaped = cgd_source_take_escaped(source);
    const cgd_opcode anchor = anchor_of(escaped);
    cgd_byteset set = {{0}};

    /* Perl reserves a letter and a brace for forms such as \b{wb} and \p{L}. */
    if (cgd_byte_is_letter(escaped) && cgd_source_peek(source) == '{' && !sees_count(source)) {
        cgd_source_refuse(source, "unsupported escape with {; for a brace write \\{");
    }
    if (anchor != CGD_OP_BYTE) {
        cgd_emit(&parser->emitter, anchor);
        return;
    }
    if (cgd_class_shorthand(&set, escaped)) {
        cgd_emit_set(&parser->emitter, &set);
    } else {
        cgd_emit_byte(&parser->emitter, cgd_source_unescape(source, escaped), parser->ignore_case);
    }
    finish_byte(parser);
}

static void parse_dollar(pattern_parser *parser)
{
    cgd_source *const source = parser->source;

    if (cgd_source_peek(source) != CGD_SOURCE_END && !cgd_source_sees(source, "()| \t\r\n")) {
        cgd_source_refuse_variable(source);
    }
    cgd_emit(&parser->emitter, CGD_OP_LINE_END);
}

static void parse_token(pattern_parser *parser)
{
    cgd_source *const source = parser->source;
    const bool is_quantifier = sees_quantifier(source);
    const int byte = cgd_source_begin(source);

    if (is_quantifier) {
        cgd_source_refuse(source, "nothing to repeat; put \\ before it");
    } else if (byte == '|') {
        parse_bar(parser);
    } else if (byte == '(') {
        parse_open(parser);
    } else if (byte == ')') {
        parse_close(parser);
    } else if (byte == '[') {
        parse_class(parser);
    } else if (byte == '\\') {
        parse_escape(parser);
    } else if (byte == '$') {
        parse_dollar(parser);
    } else if (byte == '^') {
        cgd_emit(&parser->emitter, CGD_OP_START);
    } else if (byte == '.') {
        cgd_emit(&parser->emitter, CGD_OP_ANY);
        finish_byte(parser);
    } else {
        cgd_source_check_array(source, byte);
        cgd_emit_byte(&parser->emitter, (uint8_t)byte, parser->ignore_case);
        finish_byte(parser);
    }
}

/* The stack of open groups borrows the far end of the arena; the program gets the rest. */
static bool lay_out(pattern_parser *parser, const cgd_arena *arena)
{
    const cgd_source *const source = parser->source;
    size_t levels = 1;

    for (const char *at = source->next; at != source->end; at++) {
        if (*at == '(' && levels <= CGD_REGEX_MAX_NESTING) {
            levels++;
        }
    }
    if (levels * sizeof(open_group) > cgd_arena_left(arena)) {
        cgd_source_refuse_memory(parser->source);
        return false;
    }
    parser->group = (open_group *)(void *)arena->end - levels;
    *parser->group = (open_group){0};
    parser->emitter.program.code = (cgd_instruction *)(void *)arena->next;
    parser->emitter.program.sets_end = (cgd_byteset *)parser->group;
    return true;
}

cgd_regex *cgd_parse_pattern(cgd_arena *arena, cgd_source *source, bool ignore_case,
                             uint8_t *kept_groups)
{
    pattern_parser parser = {.emitter = {{.kept_groups = *kept_groups}, source},
                             .source = source,
                             .ignore_case = ignore_case};
    cgd_regex *regex = NULL;

    if (!lay_out(&parser, arena)) {
        return NULL;
    }
    while (cgd_source_peek(source) != CGD_SOURCE_END) {
        parse_token(&parser);
    }
    if (parser.depth != 0U) {
        source->token = parser.group->parenthesis;
        cgd_source_refuse(source, "( is not closed; add ) or write \\(");
    }
    if (parser.group_count < *kept_groups) {
        *kept_groups = parser.group_count;
    }
    cgd_emit_join(&parser.emitter, 0);
    cgd_emit_finish(&parser.emitter, arena);
    if (!cgd_source_failed(source)) {
        regex = cgd_match_prepare(arena, &parser.emitter.program);
    }
    if (regex == NULL) {
        source->token = source->expression;
        cgd_source_refuse_memory(source);
    }
    return regex;
}

cgd_regex *cgd_regex_compile(cgd_arena *arena, const char *pattern, cgd_regex_fault *fault)
{
    cgd_arena rest = *arena;
    cgd_source source;
    uint8_t kept_groups = 0;

    cgd_source_open(&source, pattern, fault);

    cgd_regex *const regex = cgd_parse_pattern(&rest, &source, false, &kept_groups);

    if (regex != NULL) {
        *arena = rest;
    }
    return regex;
}
