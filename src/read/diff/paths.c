#include "read/diff/paths.h"

#include "base/mem.h"
#include "base/path.h"
#include "base/span.h"

/* The byte that follows a backslash stands for: "\303", "\t" or "\"". */
static char eat_escape(cgd_span *text)
{
    uint32_t code = 0;
    size_t digits = 0;

    for (; digits < 3 && cgd_is_digit(cgd_at(*text, digits)); digits++) {
        code = code * 8 + (uint32_t)(text->text[digits] - '0');
    }
    if (digits == 0) {
        const uint32_t control = cgd_starts_one_of(*text, "a|b|t|n|v|f|r|");

        code = control != 0 ? '\a' + control - 1 : (uint8_t)text->text[0];
    }
    *text = cgd_after(*text, digits > 0 ? digits : 1);
    return (char)code;
}

cgd_span cgd_read_diff_path(cgd_span text, char *out)
{
    const bool is_quoted = cgd_eat(&text, "\"");
    cgd_span path = {out, 0};

    while (text.length > 0 && text.text[0] != (is_quoted ? '"' : '\t')) {
        const char byte = text.text[0];

        text = cgd_after(text, 1);
        out[path.length++] =
            (char)(is_quoted && byte == '\\' && text.length > 0 ? eat_escape(&text) : byte);
    }
    return cgd_is(path, "/dev/null") ? cgd_before(path, 0) : path;
}

static bool has_letter_folder(cgd_span path)
{
    return path.length == 0 || (cgd_is_alnum(path.text[0]) && cgd_at(path, 1) == '/');
}

void cgd_strip_diff_prefixes(cgd_span *paths)
{
    cgd_span *const base = &paths[CGD_BASE];
    cgd_span *const cand = &paths[CGD_CAND];

    if (has_letter_folder(*base) && has_letter_folder(*cand) &&
        cgd_at(*base, 0) != cgd_at(*cand, 0)) {
        *base = cgd_after(*base, base->length > 0 ? 2 : 0);
        *cand = cgd_after(*cand, cand->length > 0 ? 2 : 0);
    }
    cgd_span base_folder = *base;
    cgd_span cand_folder = *cand;

    if (cgd_eat_shared_end(&base_folder, &cand_folder) > 0) {
        *cand = cgd_after(*cand, cand_folder.length + (cand_folder.length > 0));
        *base = *cand;
    } else if (cand->length > 0 && base->length > cand->length &&
               memcmp(base->text, cand->text, cand->length) == 0) {
        *base = *cand; /* "x.c.orig" or "x.c~" */
    }
}
