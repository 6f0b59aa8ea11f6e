#include "analyse/pairing/edit.h"

#include "base/span.h"

static bool is_in_word(char byte)
{
    return cgd_is_alnum(byte) || byte == '$' || (uint8_t)byte >= 0x80;
}

/* A path is segments with separators between them, as in a::b, a.b or a\b. */
static bool is_separator(char byte)
{
    return byte == ':' || byte == '.' || byte == '\\' || byte == '/';
}

static bool is_in_path(char byte)
{
    return is_in_word(byte) || is_separator(byte) || byte == '_';
}

/* A segment is words, as in png_read or RowCursor. */
static bool splits_word(cgd_span name, size_t at)
{
    const char before = cgd_at(name, at - 1);
    const char after = cgd_at(name, at);

    return is_in_word(before) && is_in_word(after) &&
           !(before >= 'a' && after >= 'A' && after <= 'Z');
}

/* From `at` on, which leaves the name with what follows the path. */
static cgd_span eat_path(cgd_span *name, size_t at)
{
    cgd_span path = {name->text + at, 0};

    while (is_in_path(cgd_at(*name, at + path.length))) {
        path.length++;
    }
    *name = cgd_after(*name, at + path.length);
    return path;
}

/* Eats both names up to the end of the path in which they next differ. */
static bool eat_difference(cgd_span *was, cgd_span *now, cgd_edit *edit)
{
    size_t start = 0;
    size_t kept = 0;

    while (start < was->length && start < now->length && was->text[start] == now->text[start]) {
        start++;
    }
    while (splits_word(*was, start) || splits_word(*now, start)) {
        start--;
    }
    edit->has_context = is_in_path(cgd_at(*was, start - 1));
    const cgd_span from = eat_path(was, start);
    const cgd_span to = eat_path(now, start);

    for (size_t same = 1; same <= from.length && same <= to.length &&
                          from.text[from.length - same] == to.text[to.length - same];
         same++) {
        if (!splits_word(from, from.length - same) && !splits_word(to, to.length - same)) {
            kept = same;
        }
    }
    edit->words[CGD_BASE] = cgd_before(from, from.length - kept);
    edit->words[CGD_CAND] = cgd_before(to, to.length - kept);
    edit->has_context |= kept > 0;
    edit->kept_segments = 0;
    for (size_t at = from.length - kept; at < from.length; at++) {
        /* The first counts if it is whole on both sides. */
        const size_t there = at + to.length - from.length;

        edit->kept_segments += !is_separator(from.text[at]) &&
                               (at == 0 || is_separator(from.text[at - 1])) &&
                               (there == 0 || is_separator(to.text[there - 1]));
    }
    return from.length + to.length > 2 * kept;
}

bool cgd_find_edit(cgd_span was, cgd_span now, cgd_edit *edit)
{
    cgd_edit next;

    if (!eat_difference(&was, &now, edit)) {
        return false;
    }
    while (!cgd_equal(was, now)) {
        if (!eat_difference(&was, &now, &next) ||
            !cgd_equal(next.words[CGD_BASE], edit->words[CGD_BASE]) ||
            !cgd_equal(next.words[CGD_CAND], edit->words[CGD_CAND])) {
            return false;
        }
    }
    return true;
}

static bool ends_folder(cgd_span path)
{
    return path.length == 0 || path.text[path.length - 1] == '/' ||
           path.text[path.length - 1] == '\\';
}

bool cgd_find_root_edit(cgd_span was, cgd_span now, cgd_edit *edit)
{
    edit->kept_segments = 0;
    while (was.length > 0 && now.length > 0 && was.text[--was.length] == now.text[--now.length]) {
        if (ends_folder(was) && ends_folder(now)) {
            edit->words[CGD_BASE] = was;
            edit->words[CGD_CAND] = now;
            edit->kept_segments++;
        }
    }
    return edit->kept_segments > 0;
}

/* Eats "1_2_13" or "1.2", and gives how many numbers it has. */
static size_t eat_version(cgd_span *text)
{
    size_t numbers = 0;
    uint64_t number = 0;

    while (cgd_eat_number(text, &number) != CGD_NO_NUMBER) {
        numbers++;
        if (!cgd_is_digit(cgd_at(*text, 1)) || cgd_eat_one_of(text, "_|.|") == 0) {
            break;
        }
    }
    return numbers;
}

bool cgd_differ_in_version(cgd_span was, cgd_span now, size_t least)
{
    while (was.length > 0 && now.length > 0) {
        const cgd_span from = was;
        const cgd_span to = now;
        const size_t numbers = eat_version(&was);

        if (numbers < least || eat_version(&now) < least) {
            if (from.text[0] != to.text[0]) {
                return false;
            }
            was = cgd_after(from, 1);
            now = cgd_after(to, 1);
        }
    }
    return was.length == now.length;
}
