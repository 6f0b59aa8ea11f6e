#include "read/diff/text.h"

#include "base/hash.h"
#include "base/path.h"

/* Languages with C's comments, in which blanks mean nothing. */
#define LIKE_C ".c|.cc|.cpp|.cxx|.h|.hh|.hpp|.hxx|.cu|.ino|.inc|.inl|.ipp|.tcc|.rs|.go|.zig|"
/* Besides these, any number but 0 and 1 may be a bound or a stride. */
#define STEERING "(|{|}|?|&&|< |> |<=|>=|==|!=|=>|return|break|continue|goto|case|"
#define DEFINITIONS "#define|const |constexpr |static const|enum |typedef |type |macro_rules!|"

/* A change seldom shows where its comment began, so a star in the margin is taken for the inside of
 * one: "* words" or "** words", but not "*p = 1" or a product's last "* factor;". */
static bool continues_comment(cgd_span line)
{
    size_t stars = 0;

    while (cgd_at(line, stars) == '*') {
        stars++;
    }
    return stars > 0 && !cgd_ends(line, ";") &&
           (stars == line.length || line.text[stars] == ' ' || line.text[stars] == '/');
}

static bool is_in_word(char byte)
{
    return cgd_is_alnum(byte) || byte == '_';
}

/* Of the word that starts there, if it looks like a variable: not "f(", "list<", "int x" or "MAX".
 */
static size_t variable_length(cgd_span line, size_t start)
{
    size_t end = start;

    if ((start > 0 && is_in_word(line.text[start - 1])) || line.text[start] < 'a' ||
        line.text[start] > 'z') {
        return 0;
    }
    while (is_in_word(cgd_at(line, end))) {
        end++;
    }
    const cgd_span rest = cgd_after(line, end);

    return cgd_starts_one_of(rest, "(|<|::|!|") == 0 && !is_in_word(cgd_at(cgd_trim(rest), 0))
               ? end - start
               : 0;
}

static void hash_code(cgd_changed_text *text, size_t side, cgd_span line)
{
    const bool has_margin = !text->in_comment[side] && continues_comment(line);
    bool in_comment = text->in_comment[side] || has_margin;
    bool in_string = false;
    size_t variable_end = 0;
    uint64_t word = 0;

    for (size_t at = 0; at < line.length; at++) {
        const char byte = line.text[at];
        const char next = cgd_at(line, at + 1);

        if (in_comment) {
            in_comment = byte != '*' || next != '/';
            at += !in_comment;
        } else if (!in_string && byte == '/' && next == '/') {
            break;
        } else if (!in_string && byte == '/' && next == '*') {
            in_comment = true;
            at++;
        } else if (in_string || !cgd_is_blank(byte)) {
            text->code[side] = cgd_hash_pair(text->code[side], (uint8_t)byte);
            if (at >= variable_end) {
                variable_end = at + (in_string ? 0 : variable_length(line, at));
                text->shape[side] =
                    cgd_hash_pair(text->shape[side], at < variable_end ? 0U : (uint8_t)byte);
            }
            text->calls[side] += byte == '(' && !in_string ? word : 0;
            word = is_in_word(byte) ? cgd_hash_pair(word, (uint8_t)byte) : 0;
            text->has_statement |= byte == ';';
            text->steers = text->steers || byte == '|' || (byte >= '2' && byte <= '9') ||
                           cgd_starts_one_of(cgd_after(line, at), STEERING) != 0;
            in_string ^= byte == '"' && (at == 0 || line.text[at - 1] != '\\');
        } else {
            word = 0;
        }
    }
    text->in_comment[side] = in_comment && !has_margin;
}

void cgd_add_changed_line(cgd_changed_text *text, size_t side, const cgd_piece *line)
{
    cgd_span unindented = line->text;

    text->all[side] = cgd_hash_pair(text->all[side], cgd_hash(line->text));
    text->is_partial |= !line->last;
    hash_code(text, side, cgd_trim(line->text));
    (void)cgd_eat_one_of(&unindented, "pub |pub(crate) |");
    text->defines |= cgd_starts_one_of(unindented, DEFINITIONS) != 0 || cgd_ends(unindented, "\\");
}

uint32_t cgd_traits_of_text(const cgd_changed_text *text, cgd_span path)
{
    /* No diff replaces lines by themselves, unless its text was blanked out. */
    const bool is_like_c = cgd_path_ends_in(path, LIKE_C);
    const bool defines = text->defines && (is_like_c || cgd_ends(path, ".S"));
    const bool is_known = !text->is_partial && text->all[CGD_BASE] != text->all[CGD_CAND] &&
                          text->in_comment[CGD_BASE] == text->in_comment[CGD_CAND] && is_like_c;

    if (is_known && text->code[CGD_BASE] == text->code[CGD_CAND]) {
        return 0;
    }
    const bool is_code = is_known && text->has_statement;

    return CGD_HUNK_ALTERS |
           (is_known && text->calls[CGD_BASE] != text->calls[CGD_CAND] ? CGD_HUNK_CALLS_OTHERS
                                                                       : 0U) |
           (is_code && text->shape[CGD_BASE] == text->shape[CGD_CAND] ? 0U : CGD_HUNK_RESHAPES) |
           (is_code && !text->steers ? 0U : CGD_HUNK_STEERS) | (defines ? CGD_HUNK_DEFINES : 0U);
}
