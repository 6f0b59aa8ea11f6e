/* Splits s/pattern/replacement/flags into its parts, and applies the result to a text. The
 * replacement is checked once, and read again for each match. */
#include "names/regex/regex.h"

#include "base/mem.h"
#include "names/regex/program.h"

#define NOT_A_RULE "not a substitution; write s/old/new/"

/* A piece of a replacement that is below this is a byte. This plus n stands for group n, where
 * group 0 is the match. */
#define GROUP_PIECE 256U

struct cgd_regex {
    cgd_program program;
    cgd_matcher *matcher;
    cgd_source replacement;
    bool is_global;
};

/* Perl reads $1[0], $1{key} and $1->[0] as elements of other variables. */
static size_t unless_subscripted(cgd_source *source, size_t group)
{
    cgd_source ahead = *source;

    if ((!cgd_source_accept(&ahead, '-') || cgd_source_accept(&ahead, '>')) &&
        cgd_source_sees(&ahead, "[{")) {
        cgd_source_refuse(source, "Perl subscript; put \\ before the bracket");
    }
    return GROUP_PIECE + group;
}

static size_t read_dollar(cgd_source *source)
{
    if (cgd_source_accept(source, '&')) {
        return unless_subscripted(source, 0);
    }
    const bool is_braced = cgd_source_accept(source, '{');
    const bool is_number = cgd_source_sees(source, "123456789");
    const size_t group = cgd_source_number(source);

    if (!is_number || (is_braced && !cgd_source_accept(source, '}'))) {
        cgd_source_refuse(source, CGD_PERL_VARIABLE);
    }
    return is_braced ? GROUP_PIECE + group : unless_subscripted(source, group);
}

static size_t read_piece(cgd_source *source)
{
    const char byte = cgd_source_begin(source);

    if (!source->interpolates) {
        /* Between single quotes the only escape left is the doubled backslash. */
        if (byte == '\\' && *source->next == '\\') {
            (void)cgd_source_take_escaped(source);
        }
    } else if (byte == '$') {
        return read_dollar(source);
    } else if (byte == '\\') {
        const char escaped = cgd_source_take_escaped(source);

        /* With a second digit it would be an octal escape. */
        return escaped >= '1' && escaped <= '9' && !cgd_is_digit(cgd_source_peek(source))
                   ? unless_subscripted(source, (size_t)(escaped - '0'))
                   : cgd_source_unescape(source, escaped);
    } else if (byte == '@' && cgd_source_sees(source, "+-")) {
        cgd_source_refuse(source, CGD_PERL_VARIABLE);
    }
    return (uint8_t)byte;
}

/* Narrows the source to the part that opens at `opening`. Brackets nest, as they do in Perl. */
static bool select_part(cgd_source *part, const char *opening)
{
    const char opener = *opening;
    const size_t bracket = cgd_place_in("([{<", opener);
    size_t depth = 0;

    if (opener < '!' || opener > '~' || opener == '\\' || cgd_is_perl_word(opener)) {
        cgd_source_refuse_at(part, opening, NOT_A_RULE);
        return false;
    }
    part->opener = opener;
    part->closer = (char)(bracket != 0 ? ")]}>"[bracket - 1] : opener);
    part->interpolates = opener != '\'';
    part->next = opening + 1;
    for (part->end = part->next; *part->end != '\0'; part->end++) {
        if (part->end[0] == '\\' && part->end[1] != '\0') {
            part->end++;
        } else if (*part->end != part->closer) {
            depth += *part->end == opener;
        } else if (depth-- == 0) {
            return true;
        }
    }
    cgd_source_refuse_at(part, opening, "delimiter is not closed; write s/old/new/");
    return false;
}

static void read_flags(cgd_regex *rule, cgd_source *replacement)
{
    for (const char *flag = replacement->end + 1; *flag != '\0'; flag++) {
        if (*flag == 'g') {
            rule->is_global = true;
        } else if (*flag == 'i') {
            rule->program.ignores_case = true;
        } else {
            cgd_source_refuse_at(replacement, flag,
                                 "unsupported flag; use g or i, or escape the delimiter");
        }
    }
}

/* Leaves the source on the pattern, or with a fault. The replacement comes first, because it says
 * which groups the matcher must keep. Gives where it uses the highest of them. */
static const char *read_rule(cgd_regex *rule, cgd_source *source)
{
    const char *highest_use = NULL;

    if (*source->next != 's') {
        cgd_source_refuse(source, NOT_A_RULE);
    } else if (select_part(source, source->next + 1) && source->next == source->end) {
        /* Perl would use whichever pattern matched last. */
        cgd_source_refuse_at(source, source->next - 1, "empty pattern; write ^ for the start");
    }
    cgd_source pattern = *source;
    const char *opening = pattern.end;

    if (pattern.reason == NULL && pattern.opener != pattern.closer) {
        /* An escaped bracket keeps its backslash in a pattern, and so stays literal. */
        pattern.opener = pattern.closer = '\0';
        /* After a space, # would open a comment; the space is left to be refused. */
        do {
            opening++;
        } while (opening[0] == ' ' && opening[1] != '#');
    }
    if (select_part(source, opening)) {
        read_flags(rule, source);
    }
    rule->replacement = *source;
    while (cgd_source_peek(source) != '\0') {
        const size_t piece = read_piece(source);

        if (piece > GROUP_PIECE + rule->program.kept_groups) {
            rule->program.kept_groups = piece - GROUP_PIECE;
            highest_use = source->token;
        }
    }
    if (source->reason == NULL) {
        *source = pattern;
    }
    return highest_use;
}

cgd_regex *cgd_regex_compile(cgd_arena *arena, const char *expression, bool is_rule,
                             cgd_regex_fault *fault)
{
    cgd_arena rest = *arena;
    cgd_regex *const regex = cgd_arena_take(&rest, sizeof *regex);
    cgd_source source = {.next = expression,
                         .end = expression + cgd_span_of(expression).length,
                         .token = expression};

    if (regex != NULL) {
        memset(regex, 0, sizeof *regex);
        const char *const highest_use = is_rule ? read_rule(regex, &source) : NULL;

        if (cgd_compile_pattern(&regex->program, &source, &rest) < regex->program.kept_groups) {
            cgd_source_refuse_at(&source, highest_use,
                                 "no such group; count the ( ), or write ${1}0 for $1 and 0");
        }
        regex->matcher = source.reason == NULL ? cgd_prepare_matcher(&regex->program, &rest) : NULL;
        if (regex->matcher != NULL) {
            *arena = rest;
            return regex;
        }
    }
    cgd_source_refuse_size(&source, CGD_NO_REGEX_ROOM);
    fault->reason = source.reason;
    fault->position = (size_t)(source.token - expression) + 1;
    fault->too_big = source.too_big;
    return NULL;
}

bool cgd_regex_search(cgd_regex *regex, const char *text, size_t length)
{
    return cgd_find_match(regex->matcher, (cgd_span){text, length}, false) != NULL;
}

typedef struct {
    char *bytes;
    size_t capacity;
    size_t length; /* goes on counting past the capacity */
} rewritten_text;

static void append_text(rewritten_text *out, const char *text, size_t start, size_t end)
{
    const size_t count = end - start;
    const size_t before = out->length;

    out->length = count > SIZE_MAX - before ? SIZE_MAX : before + count;
    if (count != 0 && out->length <= out->capacity) {
        memcpy(out->bytes + before, text + start, count);
    }
}

static void append_replacement(rewritten_text *out, cgd_source replacement, const char *text,
                               const cgd_offset *groups)
{
    while (cgd_source_peek(&replacement) != '\0') {
        const size_t piece = read_piece(&replacement);
        const char byte = (char)piece;

        if (piece < GROUP_PIECE) {
            append_text(out, &byte, 0, 1);
        } else {
            const cgd_offset *const group = groups + 2 * (piece - GROUP_PIECE);

            append_text(out, text, group[0], group[1]);
        }
    }
}

size_t cgd_rule_apply(cgd_regex *rule, const char *text, size_t length, char *out, size_t capacity)
{
    rewritten_text result = {.capacity = capacity};
    size_t done = 0;

    if ((cgd_offset)length != length) {
        return SIZE_MAX;
    }
    result.bytes = out;
    for (bool is_next = false; !is_next || rule->is_global; is_next = true) {
        const cgd_offset *const match =
            cgd_find_match(rule->matcher, (cgd_span){text, length}, is_next);

        if (match == NULL) {
            break;
        }
        append_text(&result, text, done, match[0]);
        append_replacement(&result, rule->replacement, text, match);
        done = match[1];
    }
    append_text(&result, text, done, length);
    return result.length;
}
