/* Splits s/pattern/replacement/flags into its parts, and applies the result to a text. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/mem.h"
#include "names/regex/byteset.h"
#include "names/regex/match.h"
#include "names/regex/parse.h"
#include "names/regex/regex.h"
#include "names/regex/replacement.h"
#include "names/regex/source.h"

struct cgd_rule {
    cgd_regex *regex;
    cgd_replacement replacement;
    bool global;
    bool ignore_case;
};

typedef struct {
    char *bytes;
    size_t capacity;
    size_t length; /* goes on counting past the capacity */
} output_buffer;

static char closer_of(char opener)
{
    static const char pairs[] = "()[]{}<>";

    for (size_t i = 0; pairs[i] != '\0'; i += 2U) {
        if (opener == pairs[i]) {
            return pairs[i + 1U];
        }
    }
    return opener;
}

static bool is_delimiter(char byte)
{
    return byte >= '!' && byte <= '~' && byte != '\\' && !cgd_byte_is_word(byte);
}

/* Narrows a source to the part that opens at `opening`. Brackets nest, as they do in Perl. */
static bool select_part(cgd_source *part, const char *opening)
{
    size_t depth = 0;

    part->token = opening;
    if (!is_delimiter(*opening)) {
        cgd_source_refuse(part, "not a substitution; write s/old/new/");
        return false;
    }
    part->opener = *opening;
    part->closer = closer_of(*opening);
    part->interpolates = *opening != '\'';
    part->next = opening + 1;
    for (const char *at = part->next; *at != '\0'; at++) {
        if (*at == '\\' && at[1] != '\0') {
            at++;
        } else if (*at == part->closer) {
            if (depth == 0U) {
                part->end = at;
                return true;
            }
            depth--;
        } else if (*at == part->opener) {
            depth++;
        }
    }
    cgd_source_refuse(part, "delimiter is not closed; write s/old/new/");
    return false;
}

/* Both sources start on the whole expression. */
static bool split(cgd_source *pattern, cgd_source *replacement)
{
    const char *const expression = pattern->expression;

    if (*expression != 's') {
        cgd_source_refuse(pattern, "not a substitution; write s/old/new/");
        return false;
    }
    if (!select_part(pattern, expression + 1)) {
        return false;
    }
    if (pattern->next == pattern->end) {
        /* Perl would use whichever pattern matched last. */
        cgd_source_refuse(pattern, "empty pattern; write ^ for the start");
    }

    const char *opening = pattern->end;

    if (pattern->opener != pattern->closer) {
        /* An escaped bracket keeps its backslash in a pattern, and so stays literal. */
        pattern->opener = '\0';
        pattern->closer = '\0';
        opening++;
        /* After a space, # would open a comment; the space is left to be refused. */
        while (*opening == ' ' && opening[1] != '#') {
            opening++;
        }
    }
    return select_part(replacement, opening);
}

static void read_flags(cgd_rule *rule, cgd_source *replacement)
{
    for (const char *flag = replacement->end + 1; *flag != '\0'; flag++) {
        if (*flag == 'g') {
            rule->global = true;
        } else if (*flag == 'i') {
            rule->ignore_case = true;
        } else {
            replacement->token = flag;
            cgd_source_refuse(replacement, "unsupported flag; use g or i, or escape the delimiter");
        }
    }
}

static void compile_parts(cgd_rule *rule, cgd_arena *arena, cgd_source *pattern,
                          cgd_source *replacement)
{
    *rule = (cgd_rule){0};
    read_flags(rule, replacement);

    /* The replacement comes first, because it says which groups the matcher must keep. */
    const uint16_t highest_group = cgd_replacement_read(&rule->replacement, arena, replacement);
    uint8_t kept_groups = (uint8_t)highest_group;

    rule->regex = cgd_parse_pattern(arena, pattern, rule->ignore_case, &kept_groups);
    if (kept_groups != highest_group) {
        cgd_source_refuse(replacement, "no such group; count the ( ), or write ${1}0 for $1 and 0");
    }
}

cgd_rule *cgd_rule_compile(cgd_arena *arena, const char *expression, cgd_regex_fault *fault)
{
    cgd_arena rest = *arena;
    cgd_rule *const rule = cgd_arena_take(&rest, sizeof *rule);
    cgd_source pattern;
    cgd_source replacement;

    cgd_source_open(&pattern, expression, fault);
    replacement = pattern;
    if (rule == NULL) {
        cgd_source_refuse_memory(&pattern);
    } else if (split(&pattern, &replacement)) {
        compile_parts(rule, &rest, &pattern, &replacement);
    }
    if (cgd_source_failed(&pattern)) {
        return NULL;
    }
    *arena = rest;
    return rule;
}

static void put(output_buffer *output, const char *text, size_t start, size_t end)
{
    const size_t count = end - start;
    const size_t before = output->length;

    output->length = count > SIZE_MAX - before ? SIZE_MAX : before + count;
    if (count != 0U && output->length <= output->capacity) {
        memcpy(output->bytes + before, text + start, count);
    }
}

static void put_replacement(output_buffer *output, const cgd_replacement *replacement,
                            const char *text, const cgd_offset *groups)
{
    for (size_t i = 0; i < replacement->count; i++) {
        const size_t piece = replacement->pieces[i];

        if (piece < CGD_PIECE_GROUP) {
            const uint8_t byte = (uint8_t)piece;

            put(output, (const char *)&byte, 0, 1);
        } else {
            const cgd_offset *const group = groups + 2U * (piece - CGD_PIECE_GROUP);

            put(output, text, group[0], group[1]);
        }
    }
}

size_t cgd_rule_apply(cgd_rule *rule, const char *text, size_t length, char *out, size_t capacity)
{
    output_buffer output = {.capacity = capacity};
    size_t done = 0;
    bool is_next = false;

    if ((cgd_offset)length != length) {
        return SIZE_MAX;
    }
    output.bytes = out;
    do {
        const cgd_offset *const match = cgd_match_find(rule->regex, text, length, is_next);

        if (match == NULL) {
            break;
        }
        put(&output, text, done, match[0]);
        put_replacement(&output, &rule->replacement, text, match);
        done = match[1];
        is_next = true;
    } while (rule->global);
    put(&output, text, done, length);
    return output.length;
}
