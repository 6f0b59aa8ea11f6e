#include "names/noise.h"

#include "base/mem.h"
#include "base/span.h"
#include "config.h"
#include "lanes.h"

typedef enum { DIGITS, HEX, ALNUM, WORD, NOT_BRACKET } byte_class;

/* What follows a suffix's lead. */
typedef struct {
    uint8_t bytes; /* a byte_class */
    uint8_t least;
    uint8_t most;
} run_shape;

enum { RECURSION_MARK = 1, CLONE = 2 };

#define SUFFIXES                                                                                   \
    "'| [clone |::h|.llvm.|@@GLIBC_|@GLIBC_|.constprop.|.isra.|.part.|.lto_priv.|.cold.|.cold|"

static const run_shape suffix_shapes[] = {
    {DIGITS, 1, 10}, {NOT_BRACKET, 1, 60}, {HEX, 16, 16},   {HEX, 1, 32},
    {WORD, 1, 32},   {WORD, 1, 32},        {DIGITS, 1, 10}, {DIGITS, 1, 10},
    {DIGITS, 1, 10}, {DIGITS, 1, 10},      {DIGITS, 1, 10}, {DIGITS, 0, 0},
};

/* The folders that Rust's tempfile, mktemp, Go and Cargo make, wherever they are. */
#define TEMPORARY_FOLDERS ".tmp|tmp.|go-build|cargo-install|"

static bool is_in_class(char byte, uint8_t bytes)
{
    switch ((byte_class)bytes) {
    case DIGITS:
        return cgd_is_digit(byte);
    case HEX:
        return cgd_is_hex(byte);
    case ALNUM:
        return cgd_is_alnum(byte);
    case WORD:
        return cgd_is_alnum(byte) || byte == '.' || byte == '_' || byte == '-';
    default:
        return byte != ']' && byte != '\0';
    }
}

static bool eat_run(cgd_span *text, uint8_t bytes, size_t least, size_t most)
{
    size_t count = 0;

    while (count < most && is_in_class(cgd_at(*text, count), bytes)) {
        count++;
    }
    *text = cgd_after(*text, count);
    return count >= least;
}

/* A suffix is noise only before the end, another suffix, or the callers that follow a `'`. */
static bool eat_suffix(cgd_span *text, cgd_noise *noise)
{
    const cgd_span start = *text;
    const uint32_t suffix = cgd_eat_one_of(text, SUFFIXES);

    if (suffix == 0) {
        return false;
    }
    const run_shape *const shape = &suffix_shapes[suffix - 1];

    if (!eat_run(text, shape->bytes, shape->least, shape->most)) {
        *text = start;
        if (!cgd_eat(text, ".cold")) { /* its dot may be the next suffix's */
            return false;
        }
    }
    noise->is_recursion_mark = suffix == RECURSION_MARK;
    return (suffix != CLONE || cgd_eat(text, "]")) &&
           (text->length == 0 || cgd_starts_one_of(*text, SUFFIXES) != 0);
}

static bool eat_function_noise(cgd_span *text, cgd_noise *noise)
{
    if (cgd_eat(text, "[")) { /* a Rust crate's hash */
        return eat_run(text, HEX, 4, 16) && cgd_eat(text, "]") && cgd_starts(*text, "::");
    }
    return eat_suffix(text, noise);
}

/* Right under /tmp, a name that ends as mkdtemp's do: six letters and digits in no likely order. */
static bool eat_random_folder(cgd_span *text)
{
    const cgd_span start = *text;
    size_t changes = 0;

    if (!eat_run(text, WORD, 6, 64) || cgd_at(*text, 0) != '/') {
        return false;
    }
    for (const char *byte = text->text - 5; byte < text->text; byte++) {
        /* Digits, capitals and small letters differ in these two bits. */
        changes +=
            ((byte[0] ^ byte[-1]) & 0x60) != 0 && cgd_is_alnum(byte[0]) && cgd_is_alnum(byte[-1]);
    }
    return changes >= 2 || (cgd_starts(start, "tmp") && text->text - start.text == 11);
}

static bool eat_uuid(cgd_span *text)
{
    static const uint8_t groups[] = {8, 4, 4, 4, 12};

    for (size_t group = 0; group < CGD_COUNT(groups); group++) {
        if ((group > 0 && !cgd_eat(text, "-")) ||
            !eat_run(text, HEX, groups[group], groups[group])) {
            return false;
        }
    }
    return true;
}

static bool eat_path_noise(cgd_span *text, bool starts_name, cgd_noise *noise)
{
    const cgd_span start = *text;
    const bool has_slash = cgd_eat(text, "/");

    noise->stand_in = cgd_after(cgd_span_of("/<tmp>"), !has_slash);
    if ((has_slash || starts_name) && cgd_eat_one_of(text, TEMPORARY_FOLDERS) != 0 &&
        eat_run(text, ALNUM, 6, 12) && cgd_at(*text, 0) == '/') {
        return true;
    }
    *text = start;
    if (cgd_eat(text, "/tmp/") && eat_random_folder(text)) {
        noise->stand_in = cgd_span_of("/tmp/<tmp>");
        return true;
    }
    *text = start;
    if (cgd_eat(text, "/rustc/") && eat_run(text, HEX, 7, 40) && cgd_at(*text, 0) == '/') {
        noise->stand_in = cgd_span_of("/rustc");
        return true;
    }
    *text = start;
    if (cgd_eat(text, "-") && eat_run(text, HEX, 16, 16) && !cgd_is_alnum(cgd_at(*text, 0))) {
        noise->stand_in.length = 0; /* Cargo's name-hash */
        return true;
    }
    *text = start;
    noise->stand_in = cgd_span_of("<uuid>");
    return eat_uuid(text);
}

/* Skips bytes at which no function's noise can start. */
static size_t skip_plain(cgd_span text, size_t at)
{
    for (; CGD_WITH_FAST_PATH && at + CGD_LANE_COUNT + 2 <= text.length; at += CGD_LANE_COUNT) {
        const cgd_lanes here = cgd_lanes_load(text.text + at);
        const uint32_t suspects = cgd_lanes_bits(
            cgd_lanes_equal(here, '.') | cgd_lanes_equal(here, '\'') | cgd_lanes_equal(here, '@') |
            cgd_lanes_equal(here, '[') | cgd_lanes_equal(cgd_lanes_load(text.text + at + 1), '[') |
            (cgd_lanes_equal(here, ':') &
             cgd_lanes_equal(cgd_lanes_load(text.text + at + 2), 'h')));

        if (suspects != 0) {
            return at + cgd_lowest_bit(suspects);
        }
    }
    for (; at < text.length; at++) {
        const char here = text.text[at];

        if (here == '.' || here == '\'' || here == '@' || here == '[' ||
            cgd_at(text, at + 1) == '[' || (here == ':' && cgd_at(text, at + 2) == 'h')) {
            break;
        }
    }
    return at;
}

bool cgd_find_noise(cgd_name_kind kind, cgd_span text, size_t from, size_t limit, bool starts_name,
                    cgd_noise *noise)
{
    /* A function that is nothing but noise keeps it as its name. */
    size_t at = kind == CGD_FUNCTION && starts_name && from == 0 ? 1 : from;

    noise->is_recursion_mark = false;
    noise->stand_in = cgd_before(text, 0);
    for (; (at = kind == CGD_FUNCTION ? skip_plain(text, at) : at) < limit; at++) {
        cgd_span rest = cgd_after(text, at);

        if (kind == CGD_FUNCTION ? eat_function_noise(&rest, noise)
                                 : eat_path_noise(&rest, starts_name && at == 0, noise)) {
            noise->start = at;
            noise->end = text.length - rest.length;
            return true;
        }
        noise->is_recursion_mark = false;
    }
    return false;
}
