/* Turns the text of a pattern into a program, in one pass. A quantifier or a bar comes after what
 * it applies to, so its instructions are put in front of code that is already there. */
#include "base/mem.h"
#include "names/regex/program.h"

#define UNBOUNDED SIZE_MAX

/* The operand of a jump to the end of a construct, until join_jumps knows where that is. */
#define PENDING INT16_MIN

typedef struct {
    size_t least;
    size_t most;
    bool is_lazy;
} quantifier;

/* A group that is still open. The whole pattern is the outermost. */
typedef struct {
    const char *parenthesis;
    uint16_t start;
    uint16_t branch_start;
    uint8_t number;        /* 0 if it does not capture */
    bool has_empty_branch; /* an earlier one may match nothing */
    bool consumes;         /* the present one cannot */
} open_group;

typedef struct {
    cgd_program *program;
    cgd_source *source;
    size_t room;       /* for instructions */
    cgd_byteset *set;  /* the next that is free */
    open_group *group; /* the innermost; those around it come before it in memory */
    size_t depth;
    size_t group_count;
} compiler;

/* ---- Code ---- */

/* Lengthens the program by moving the code from `index` on. Gives the gap, or NULL on a fault. */
static cgd_instruction *open_gap(compiler *c, size_t index, size_t count)
{
    cgd_program *const program = c->program;
    cgd_instruction *const gap = program->code + index;

    if (program->length + count > CGD_REGEX_MAX_PROGRAM) {
        cgd_source_refuse_size(c->source, "pattern too large; shorten it or repeat less");
    } else if (program->length + count > c->room) {
        cgd_source_refuse_size(c->source, CGD_NO_REGEX_ROOM);
    }
    if (c->source->reason != NULL) {
        return NULL;
    }
    memmove(gap + count, gap, (program->length - index) * sizeof *gap);
    program->length += count;
    return gap;
}

/* No finished jump may cross the place. CGD_OP_BYTE takes its byte as the operand. */
static void insert_code(compiler *c, size_t index, cgd_opcode opcode, ptrdiff_t operand)
{
    cgd_instruction *const gap = open_gap(c, index, 1);

    if (gap != NULL) {
        const bool has_twin =
            opcode == CGD_OP_BYTE && c->program->ignores_case && cgd_is_letter((char)operand);

        gap->opcode = (uint8_t)opcode;
        gap->byte = (uint8_t)(has_twin ? operand ^ 0x20 : operand);
        gap->operand = (int16_t)operand;
    }
}

static void append_code(compiler *c, cgd_opcode opcode, ptrdiff_t operand)
{
    insert_code(c, c->program->length, opcode, operand);
}

/* Makes the pending jumps from `start` on continue at the code that comes next. */
static void join_jumps(const cgd_program *program, size_t start)
{
    for (size_t at = start; at < program->length; at++) {
        if (program->code[at].operand == PENDING) {
            program->code[at].operand = (int16_t)(program->length - at);
        }
    }
}

/* Repeats the code from `start` on. Counts are written out: x{2,4} becomes xx(x(x)?)?, and x{2,}
 * becomes xx+. */
static void repeat_code(compiler *c, size_t start, const quantifier *count, bool may_be_empty)
{
    const cgd_program *const program = c->program;
    const size_t size = program->length - start;
    size_t head = start;

    if (count->most == 0) {
        insert_code(c, start, CGD_OP_JUMP, PENDING);
    }
    for (size_t copy = 1; copy <= count->most && c->source->reason == NULL; copy++) {
        const bool may_be_last = copy >= count->least;
        const bool is_guarded = may_be_empty && may_be_last && copy < count->most;

        if (copy > count->least) {
            insert_code(c, head++, count->is_lazy ? CGD_OP_PREFER_TARGET : CGD_OP_PREFER_NEXT,
                        PENDING);
        }
        if (is_guarded) {
            insert_code(c, head, CGD_OP_ENTER, 0);
            append_code(c, CGD_OP_LEAVE, PENDING);
        }
        if (may_be_last && count->most == UNBOUNDED) {
            append_code(c, count->is_lazy ? CGD_OP_PREFER_NEXT : CGD_OP_PREFER_TARGET,
                        (ptrdiff_t)head - (ptrdiff_t)program->length);
            break;
        }
        cgd_instruction *const gap = copy < count->most ? open_gap(c, program->length, size) : NULL;

        if (gap != NULL) {
            memcpy(gap, program->code + head + is_guarded, size * sizeof *gap);
            head = program->length - size;
        }
    }
    join_jumps(program, start);
}

/* ---- Syntax ---- */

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
static void read_count(cgd_source *source, quantifier *count)
{
    const bool has_least = cgd_is_digit(cgd_source_peek(source));

    count->least = count->most = cgd_source_number(source);
    if (cgd_source_accept(source, ',')) {
        count->most = cgd_source_peek(source) == '}' ? UNBOUNDED : cgd_source_number(source);
    }
    if (!has_least || !cgd_source_accept(source, '}') || count->most < count->least) {
        cgd_source_refuse(source, "bad count; write {n}, {n,} or {n,m} with n <= m");
    }
    if ((count->most == UNBOUNDED ? count->least : count->most) > CGD_REGEX_MAX_REPEAT) {
        cgd_source_refuse_size(source, "count too large; use * or +");
    }
}

/* Applies any quantifier to the code from `start` on. */
static void finish_atom(compiler *c, size_t start, bool consumes)
{
    cgd_source *const source = c->source;

    if (sees_quantifier(source)) {
        const char sign = cgd_source_begin(source);
        quantifier count = {sign == '+', sign == '?' ? 1 : UNBOUNDED, false};

        if (sign == '{') {
            read_count(source, &count);
        }
        count.is_lazy = cgd_source_accept(source, '?');
        if (cgd_source_peek(source) == '+') {
            cgd_source_refuse_at(source, source->next, "possessive quantifier; drop the +");
        }
        repeat_code(c, start, &count, !consumes);
        consumes = consumes && count.least > 0;
    }
    c->group->consumes |= consumes;
}

static void add_atom(compiler *c, cgd_opcode opcode, ptrdiff_t operand)
{
    const size_t start = c->program->length;

    append_code(c, opcode, operand);
    finish_atom(c, start, true);
}

static void parse_bar(compiler *c)
{
    open_group *const group = c->group;

    append_code(c, CGD_OP_JUMP, PENDING);
    insert_code(c, group->branch_start, CGD_OP_PREFER_NEXT,
                (ptrdiff_t)(c->program->length - group->branch_start + 1));
    group->branch_start = (uint16_t)c->program->length;
    group->has_empty_branch |= !group->consumes;
    group->consumes = false;
}

static void parse_open(compiler *c)
{
    cgd_source *const source = c->source;
    const uint16_t start = (uint16_t)c->program->length;
    const bool captures = !cgd_source_accept(source, '?');

    if (!captures && !cgd_source_accept(source, ':')) {
        cgd_source_refuse(source, "look-around or other (? form; use ( ) or (?: )");
    } else if (captures && c->group_count++ == CGD_REGEX_MAX_GROUPS) {
        cgd_source_refuse_size(source, "too many groups; use (?: )");
    } else if (c->depth++ == CGD_REGEX_MAX_NESTING) {
        cgd_source_refuse_size(source, "groups nest too deeply; flatten them");
    } else {
        const uint8_t number = (uint8_t)(captures ? c->group_count : 0);

        *++c->group = (open_group){source->token, start, start, number, false, false};
    }
}

static void parse_close(compiler *c)
{
    const open_group *const group = c->group;
    const ptrdiff_t slot = 2 * (ptrdiff_t)group->number;

    if (c->depth == 0) {
        cgd_source_refuse(c->source, ") closes nothing; write \\)");
        return;
    }
    join_jumps(c->program, group->start);
    if (group->number != 0 && group->number <= c->program->kept_groups) {
        insert_code(c, group->start, CGD_OP_SAVE, slot);
        append_code(c, CGD_OP_SAVE, slot + 1);
    }
    c->depth--;
    c->group--;
    finish_atom(c, group->start, group->consumes && !group->has_empty_branch);
}

static void parse_escape(compiler *c)
{
    cgd_source *const source = c->source;
    const char escaped = cgd_source_take_escaped(source);
    const size_t anchor = cgd_place_in("AzZbB", escaped);

    /* Perl reserves a letter and a brace for forms such as \b{wb} and \p{L}. */
    if (cgd_is_letter(escaped) && cgd_source_peek(source) == '{' && !sees_count(source)) {
        cgd_source_refuse(source, "unsupported escape with {; for a brace write \\{");
    } else if (anchor != 0) {
        append_code(c, (cgd_opcode)(CGD_OP_START + anchor - 1), 0);
    } else if (cgd_add_shorthand(c->set, escaped)) {
        add_atom(c, CGD_OP_SET, c->set++ - c->program->sets);
    } else {
        add_atom(c, CGD_OP_BYTE, cgd_source_unescape(source, escaped));
    }
}

static void parse_token(compiler *c)
{
    cgd_source *const source = c->source;
    const bool is_quantifier = sees_quantifier(source);
    const char byte = cgd_source_begin(source);

    if (is_quantifier) {
        cgd_source_refuse(source, "nothing to repeat; put \\ before it");
    } else if (byte == '|') {
        parse_bar(c);
    } else if (byte == '(') {
        parse_open(c);
    } else if (byte == ')') {
        parse_close(c);
    } else if (byte == '[') {
        cgd_read_class(c->set, source, c->program->ignores_case);
        add_atom(c, CGD_OP_SET, c->set++ - c->program->sets);
    } else if (byte == '\\') {
        parse_escape(c);
    } else if (byte == '$' && cgd_source_peek(source) != '\0' &&
               !cgd_source_sees(source, "()| \t\r\n")) {
        cgd_source_refuse(source, CGD_PERL_VARIABLE);
    } else if (byte == '$' || byte == '^') {
        append_code(c, byte == '$' ? CGD_OP_LINE_END : CGD_OP_START, 0);
    } else {
        add_atom(c, byte == '.' ? CGD_OP_ANY : CGD_OP_BYTE, (uint8_t)byte);
    }
}

/* Takes room for as many sets and open groups as the pattern may have. The code gets the rest. */
static bool lay_out(compiler *c, cgd_arena *arena)
{
    size_t sets = 0;
    size_t levels = 1;

    for (const char *at = c->source->next; at != c->source->end; at++) {
        sets += *at == '[' || (*at == '\\' && cgd_place_in("dDsSwW", at[1]) != 0);
        levels += *at == '(' && levels <= CGD_REGEX_MAX_NESTING;
    }
    const size_t size = levels * sizeof *c->group + sets * sizeof *c->set;

    c->group = cgd_arena_take(arena, size);
    if (c->group == NULL) {
        return false;
    }
    memset(c->group, 0, size);
    c->set = c->program->sets = (cgd_byteset *)(c->group + levels);
    c->program->code = (cgd_instruction *)(void *)arena->next;
    c->room = cgd_arena_left(arena) / sizeof(cgd_instruction);
    return true;
}

size_t cgd_compile_pattern(cgd_program *program, cgd_source *source, cgd_arena *arena)
{
    compiler c = {.program = program, .source = source};

    if (!lay_out(&c, arena)) {
        cgd_source_refuse_size(source, CGD_NO_REGEX_ROOM);
        return 0;
    }
    while (cgd_source_peek(source) != '\0') {
        parse_token(&c);
    }
    if (c.depth != 0) {
        cgd_source_refuse_at(source, c.group->parenthesis, "( is not closed; add ) or write \\(");
    }
    join_jumps(program, 0);
    append_code(&c, CGD_OP_MATCH, 0);
    (void)cgd_arena_take(arena, program->length * sizeof *program->code);
    return c.group_count;
}
