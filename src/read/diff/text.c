#include "read/diff/text.h"

#include "base/hash.h"
#include "base/path.h"

/* Languages with C's comments, in which blanks mean nothing. */
#define LIKE_C ".c|.cc|.cpp|.cxx|.h|.hh|.hpp|.hxx|.inc|.inl|.ipp|.tcc|.rs|.go|.zig|"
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

static void hash_code(cgd_changed_text *text, size_t side, cgd_span line)
{
    const bool has_margin = !text->in_comment[side] && continues_comment(line);
    bool in_comment = text->in_comment[side] || has_margin;
    bool in_string = false;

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
            in_string ^= byte == '"' && (at == 0 || line.text[at - 1] != '\\');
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

cgd_hunk_kind cgd_kind_of_text(const cgd_changed_text *text, cgd_span path)
{
    /* No diff replaces lines by themselves, unless its text was blanked out. */
    const bool is_known = !text->is_partial && text->all[CGD_BASE] != text->all[CGD_CAND];

    if (is_known && text->code[CGD_BASE] == text->code[CGD_CAND] &&
        text->in_comment[CGD_BASE] == text->in_comment[CGD_CAND] &&
        cgd_path_ends_in(path, LIKE_C)) {
        return CGD_HUNK_LAYOUT;
    }
    return text->defines ? CGD_HUNK_DEFINITION : CGD_HUNK_CODE;
}
