#include "names/regex/class.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/mem.h"
#include "names/regex/byteset.h"
#include "names/regex/source.h"

/* What read_member gives for a whole set, such as \d, which cannot be the end of a range. */
#define NOT_ONE_BYTE (-1)

typedef struct {
    char name[7];
    uint8_t ranges[8]; /* first and last of each; a last of 0 ends the list */
} named_class;

enum { CLASS_DIGIT, CLASS_SPACE, CLASS_WORD };

static const named_class named_classes[] = {
    [CLASS_DIGIT] = {"digit", {'0', '9'}},
    [CLASS_SPACE] = {"space", {'\t', '\r', ' ', ' '}},
    [CLASS_WORD] = {"word", {'0', '9', 'A', 'Z', '_', '_', 'a', 'z'}},
    {"alnum", {'0', '9', 'A', 'Z', 'a', 'z'}},
    {"alpha", {'A', 'Z', 'a', 'z'}},
    {"ascii", {0x00, 0x7F}},
    {"blank", {'\t', '\t', ' ', ' '}},
    {"cntrl", {0x00, 0x1F, 0x7F, 0x7F}},
    {"graph", {'!', '~'}},
    {"lower", {'a', 'z'}},
    {"print", {' ', '~'}},
    {"punct", {'!', '/', ':', '@', '[', '`', '{', '~'}},
    {"upper", {'A', 'Z'}},
    {"xdigit", {'0', '9', 'A', 'F', 'a', 'f'}},
};

/* Case is folded before negation, so that [^a] with the i flag leaves out A as well. */
static void add_members(cgd_byteset *set, cgd_byteset *members, bool negated, bool ignore_case)
{
    for (uint8_t byte = 'A'; ignore_case && byte <= 'z'; byte++) {
        if (cgd_byteset_has(members, cgd_byte_other_case(byte))) {
            cgd_byteset_add(members, byte, byte);
        }
    }
    cgd_byteset_merge(set, members, negated);
}

static void add_named(cgd_byteset *set, const named_class *named, bool negated, bool ignore_case)
{
    cgd_byteset members = {{0}};

    for (size_t i = 0; i < sizeof named->ranges && named->ranges[i + 1U] != 0U; i += 2U) {
        cgd_byteset_add(&members, named->ranges[i], named->ranges[i + 1U]);
    }
    add_members(set, &members, negated, ignore_case);
}

bool cgd_class_shorthand(cgd_byteset *set, int letter)
{
    for (size_t i = CLASS_DIGIT; i <= CLASS_WORD; i++) {
        if ((letter | 0x20) == named_classes[i].name[0]) {
            add_named(set, &named_classes[i], letter < 'a', false);
            return true;
        }
    }
    return false;
}

/* Reads the ":name:]" or ":^name:]" after an inner [. */
static void read_posix_name(cgd_byteset *set, cgd_source *source, bool ignore_case)
{
    const bool has_colon = cgd_source_accept(source, ':');
    const bool negated = cgd_source_accept(source, '^');
    char name[sizeof named_classes[0].name] = {0};

    for (size_t i = 0; i < sizeof name && cgd_byte_is_letter(cgd_source_peek(source)); i++) {
        name[i] = (char)cgd_source_take(source);
    }
    if (has_colon && cgd_source_accept(source, ':') && cgd_source_accept(source, ']')) {
        for (size_t i = 0; i < CGD_COUNT(named_classes); i++) {
            if (memcmp(name, named_classes[i].name, sizeof name) == 0) {
                add_named(set, &named_classes[i], negated, ignore_case);
                return;
            }
        }
    }
    cgd_source_refuse(source, "unknown POSIX class; for a bracket write \\[");
}

/* Gives one byte, not yet added, or adds a whole set and gives NOT_ONE_BYTE. */
static int read_member(cgd_byteset *set, cgd_source *source, bool ignore_case)
{
    const int byte = cgd_source_begin(source);

    if (byte == '\\') {
        const int escaped = cgd_source_take_escaped(source);

        return cgd_class_shorthand(set, escaped) ? NOT_ONE_BYTE
                                                 : cgd_source_unescape(source, escaped);
    }
    if (byte == '[' && cgd_source_sees(source, ":.=")) {
        read_posix_name(set, source, ignore_case);
        return NOT_ONE_BYTE;
    }
    if (byte == '$' && source->interpolates && !cgd_source_sees(source, "()| ")) {
        cgd_source_refuse_variable(source);
    }
    cgd_source_check_array(source, byte);
    return byte == CGD_SOURCE_END ? NOT_ONE_BYTE : byte;
}

/* Reads a member or a range. A dash is itself when it comes last or stands next to a set. */
static void read_range(cgd_byteset *set, cgd_source *source, bool ignore_case)
{
    const int first = read_member(set, source, ignore_case);
    int last = first;

    if (cgd_source_accept(source, '-')) {
        const bool is_open = first == NOT_ONE_BYTE || cgd_source_peek(source) == ']';

        last = is_open ? NOT_ONE_BYTE : read_member(set, source, ignore_case);
        if (last == NOT_ONE_BYTE) {
            cgd_byteset_add(set, '-', '-');
            last = first;
            if (!is_open) {
                (void)cgd_source_accept(source, '-');
            }
        }
    }
    if (last < first) {
        cgd_source_refuse(source, "range runs backwards; swap its ends");
    } else if (first != NOT_ONE_BYTE) {
        cgd_byteset_add(set, (uint8_t)first, (uint8_t)last);
    }
}

void cgd_class_read(cgd_byteset *set, cgd_source *source, bool ignore_case)
{
    const char *const bracket = source->token;
    const bool negated = cgd_source_accept(source, '^');
    cgd_byteset members = {{0}};

    /* A ] that comes first is a member. */
    do {
        if (cgd_source_peek(source) == CGD_SOURCE_END) {
            source->token = bracket;
            cgd_source_refuse(source, "[ is not closed; add ] or write \\[");
            return;
        }
        read_range(&members, source, ignore_case);
    } while (!cgd_source_accept(source, ']'));
    add_members(set, &members, negated, ignore_case);
}
