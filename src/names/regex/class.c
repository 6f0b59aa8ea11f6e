/* Reads the parts of a pattern that stand for a set of bytes. Letters, digits and spaces are those
 * of ASCII, as in Perl without a locale. */
#include "names/regex/program.h"

/* What read_member gives for a whole set, such as \d, which cannot be the end of a range. */
#define NOT_ONE_BYTE (-1)

#define CLASS_NAMES                                                                                \
    "digit|space|word|lower|upper|alpha|alnum|ascii|blank|cntrl|graph|print|punct|xdigit|"

enum { CLASS_LOWER = 3, CLASS_UPPER, CLASS_ALPHA };

/* The first and last byte of each range; a last of 0 ends the list. */
static const uint8_t class_ranges[][8] = {
    {'0', '9'},
    {'\t', '\r', ' ', ' '},
    {'0', '9', 'A', 'Z', '_', '_', 'a', 'z'},
    {'a', 'z'},
    {'A', 'Z'},
    {'A', 'Z', 'a', 'z'},
    {'0', '9', 'A', 'Z', 'a', 'z'},
    {0x00, 0x7F},
    {'\t', '\t', ' ', ' '},
    {0x00, 0x1F, 0x7F, 0x7F},
    {'!', '~'},
    {' ', '~'},
    {'!', '/', ':', '@', '[', '`', '{', '~'},
    {'0', '9', 'A', 'F', 'a', 'f'},
};

static void add_named(cgd_byteset *set, size_t named, bool is_negated)
{
    const uint8_t *const ranges = class_ranges[named];

    for (size_t byte = 0; byte <= UINT8_MAX; byte++) {
        bool is_member = false;

        for (size_t at = 0; at < sizeof class_ranges[0] && ranges[at + 1] != 0; at += 2) {
            is_member |= byte >= ranges[at] && byte <= ranges[at + 1];
        }
        if (is_member != is_negated) {
            cgd_byteset_add(set, byte);
        }
    }
}

bool cgd_add_shorthand(cgd_byteset *set, char letter)
{
    const size_t place = cgd_place_in("dDsSwW", letter);

    if (place != 0) {
        add_named(set, (place - 1) / 2, place % 2 == 0);
    }
    return place != 0;
}

/* Reads the ":name:]" or ":^name:]" after an inner [. */
static void read_posix_name(cgd_byteset *set, cgd_source *source, bool ignores_case)
{
    const bool has_colon = cgd_source_accept(source, ':');
    const bool is_negated = cgd_source_accept(source, '^');
    cgd_span rest = {source->next, (size_t)(source->end - source->next)};
    const size_t named = cgd_eat_one_of(&rest, CLASS_NAMES) - (size_t)1;

    source->next = rest.text;
    if (named == SIZE_MAX || !has_colon || !cgd_source_accept(source, ':') ||
        !cgd_source_accept(source, ']')) {
        cgd_source_refuse(source, "unknown POSIX class; for a bracket write \\[");
        return;
    }
    const bool is_one_case = named == CLASS_LOWER || named == CLASS_UPPER;

    add_named(set, ignores_case && is_one_case ? CLASS_ALPHA : named, is_negated);
}

/* Gives one byte, not yet added, or adds a whole set and gives NOT_ONE_BYTE. */
static int read_member(cgd_byteset *set, cgd_source *source, bool ignores_case)
{
    const char byte = cgd_source_begin(source);

    if (byte == '\\') {
        const char escaped = cgd_source_take_escaped(source);

        return cgd_add_shorthand(set, escaped) ? NOT_ONE_BYTE
                                               : cgd_source_unescape(source, escaped);
    }
    if (byte == '[' && cgd_source_sees(source, ":.=")) {
        read_posix_name(set, source, ignores_case);
        return NOT_ONE_BYTE;
    }
    if (byte == '$' && source->interpolates && !cgd_source_sees(source, "()| ")) {
        cgd_source_refuse(source, CGD_PERL_VARIABLE);
    }
    return byte == '\0' ? NOT_ONE_BYTE : (uint8_t)byte;
}

/* Reads a member or a range. A dash is itself when it comes last or stands next to a set. */
static void read_range(cgd_byteset *set, cgd_source *source, bool ignores_case)
{
    const int first = read_member(set, source, ignores_case);
    int last = first;

    if (cgd_source_accept(source, '-')) {
        const bool is_open = first == NOT_ONE_BYTE || cgd_source_peek(source) == ']';

        last = is_open ? NOT_ONE_BYTE : read_member(set, source, ignores_case);
        if (last == NOT_ONE_BYTE) {
            cgd_byteset_add(set, '-');
            last = first;
            if (!is_open) {
                (void)cgd_source_accept(source, '-');
            }
        }
    }
    if (last < first) {
        cgd_source_refuse(source, "range runs backwards; swap its ends");
    }
    for (int byte = first; first != NOT_ONE_BYTE && byte <= last; byte++) {
        cgd_byteset_add(set, (size_t)byte);
        if (ignores_case && cgd_is_letter((char)byte)) {
            cgd_byteset_add(set, (size_t)byte ^ 0x20U);
        }
    }
}

void cgd_read_class(cgd_byteset *set, cgd_source *source, bool ignores_case)
{
    const char *const bracket = source->token;
    const bool is_negated = cgd_source_accept(source, '^');

    /* A ] that comes first is a member. */
    do {
        if (cgd_source_peek(source) == '\0') {
            cgd_source_refuse_at(source, bracket, "[ is not closed; add ] or write \\[");
            return;
        }
        read_range(set, source, ignores_case);
    } while (!cgd_source_accept(source, ']'));
    for (size_t at = 0; is_negated && at < sizeof set->bits; at++) {
        set->bits[at] = (uint8_t)~set->bits[at];
    }
}
