#include "names/noise.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "config.h"
#include "names/marks.h"

/* Classes of bytes. Each has the digits, and what its bits add. */
enum { WITH_HEX = 1, WITH_LETTERS = 2, WITH_JOINERS = 4, WITH_ALL = 8 };
enum {
    DIGITS = 0,
    HEX = WITH_HEX,
    ALNUM = WITH_LETTERS,
    WORD = WITH_LETTERS | WITH_JOINERS,
    NOT_BRACKET = WITH_ALL
};

/* What follows a suffix's lead. */
typedef struct {
    uint8_t bytes; /* their class */
    uint8_t least;
    uint8_t most;
} run_shape;

enum { RECURSION_MARK = 1, CLONE = 2 };

#define SUFFIXES                                                                                   \
    "'| [clone |::h|.llvm.|@@GLIBC_|@GLIBC_|.constprop.|.isra.|.part.|.lto_priv.|.specialized.|"   \
    ".__uniq.|.cold.|.cold|"

static const run_shape suffix_shapes[] = {
    {DIGITS, 1, 10}, {NOT_BRACKET, 1, 60}, {HEX, 16, 16},   {HEX, 1, 32},    {WORD, 1, 32},
    {WORD, 1, 32},   {DIGITS, 1, 10},      {DIGITS, 1, 10}, {DIGITS, 1, 10}, {DIGITS, 1, 10},
    {DIGITS, 1, 10}, {DIGITS, 1, 40},      {DIGITS, 1, 10}, {DIGITS, 0, 0},
};

/* The folders that Rust's tempfile, mktemp, Go and Cargo make, wherever they are. */
#define TEMPORARY_FOLDERS ".tmp|tmp.|go-build|cargo-install|"

static bool is_in_class(char byte, uint8_t bytes)
{
    if (CGD_FULL && bytes == NOT_BRACKET) {
        return byte != ']' && byte != '\0';
    }
    if (CGD_FULL && cgd_is_digit(byte)) {
        return true;
    }
    const int needs = cgd_is_letter(byte) ? WITH_LETTERS | (cgd_is_hex(byte) ? WITH_HEX : 0)
                      : byte == '.' || byte == '_' || byte == '-' ? WITH_JOINERS
                                                                  : 0;

    return cgd_is_digit(byte) || (byte != ']' && byte != '\0' && (bytes & (needs | WITH_ALL)) != 0);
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

/* Other languages use '$' too, so only a "<" or a "{" shows that a name is Rust's. A segment cannot
 * start with an escape, so one that would is padded with "_". Gives its stand-in, or NULL. */
static const char *eat_escape(const cgd_noise_search *search, bool starts_name, cgd_span *text,
                              cgd_noise *noise)
{
    cgd_span rest = *text;
    const bool is_padded = cgd_eat(&rest, starts_name ? "_" : "::_");
    const cgd_span escape = rest;
    const size_t length = search->has_escapes || cgd_starts_one_of(rest, "$LT$|$u7b$|") != 0
                              ? cgd_eat_escape(&rest, noise->meaning)
                              : 0;

    if (length == 0) {
        return NULL;
    }
    noise->meaning[length] = '\0';
    *text = is_padded ? escape : rest;
    return !is_padded ? noise->meaning : starts_name ? "" : "::";
}

static bool eat_function_noise(cgd_span *text, cgd_noise *noise)
{
    if (cgd_eat(text, "[")) { /* a Rust crate's hash */
        return eat_run(text, HEX, 4, 16) && cgd_eat(text, "]") && cgd_starts(*text, "::");
    }
    return eat_suffix(text, noise);
}

/* The rest of a folder's name. Its slash is left. */
static bool eat_folder(cgd_span *text, uint8_t bytes, size_t least, size_t most)
{
    return eat_run(text, bytes, least, most) && cgd_at(*text, 0) == '/';
}

/* Right under /tmp, a name that ends as mkdtemp's do: six letters and digits in no likely order. */
static bool eat_random_folder(cgd_span *text)
{
    const cgd_span start = *text;
    size_t changes = 0;

    if (!eat_folder(text, WORD, 6, 64)) {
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
    bool is_uuid = eat_run(text, HEX, 8, 8);

    for (size_t group = 0; is_uuid && group < 4; group++) {
        is_uuid = cgd_eat(text, "-") && eat_run(text, HEX, 4, 4);
    }
    return is_uuid && eat_run(text, HEX, 8, 8); /* the last group has twelve */
}

/* Gives what stands in for it, or NULL if there is none. */
static const char *eat_path_noise(cgd_span *text, bool starts_name)
{
    if (cgd_eat(text, "/tmp/")) {
        return eat_random_folder(text) ? "/tmp/<tmp>" : NULL;
    }
    if (cgd_eat(text, "/rustc/")) {
        return eat_folder(text, HEX, 7, 40) ? "/rustc" : NULL;
    }
    if (cgd_eat(text, "-")) { /* Cargo's name-hash */
        return eat_run(text, HEX, 16, 16) && !eat_run(text, ALNUM, 1, 1) ? "" : NULL;
    }
    const bool has_slash = cgd_eat(text, "/");

    if ((has_slash || starts_name) && cgd_eat_one_of(text, TEMPORARY_FOLDERS) != 0) {
        return eat_folder(text, ALNUM, 6, 12) ? &"/<tmp>"[!has_slash] : NULL;
    }
    return !has_slash && eat_uuid(text) ? "<uuid>" : NULL;
}

static bool may_start_path_noise(cgd_span path, size_t at)
{
    return at == 0 || path.text[at] == '/' || path.text[at] == '-' || cgd_at(path, at + 8) == '-';
}

static uint32_t find_marks(const char *text)
{
    return cgd_lanes_bits(cgd_marks(cgd_lanes_load(text)));
}

/* Gives the length if there is none. */
static size_t next_mark(cgd_span text, size_t at)
{
    if (CGD_FULL && text.length >= CGD_LANE_COUNT) {
        const size_t last = text.length - CGD_LANE_COUNT;
        uint32_t marks = 0;

        while (at < last && (marks = find_marks(text.text + at)) == 0) {
            at += CGD_LANE_COUNT;
        }
        marks = at < last ? marks : find_marks(text.text + last) >> (at - last);
        return marks != 0 ? at + (size_t)cgd_lowest_bit(marks) : text.length;
    }
    while (at < text.length && !cgd_is_mark(text.text[at])) {
        at++;
    }
    return at;
}

static bool may_start_escape(const cgd_noise_search *search, cgd_span text)
{
    return !CGD_FULL || search->has_escapes || cgd_at(text, 0) == '$' || cgd_at(text, 1) == '$' ||
           cgd_at(text, 3) == '$';
}

static bool is_noise_at(const cgd_noise_search *search, size_t at, cgd_noise *noise)
{
    const bool starts_name = search->starts_name && at == 0;
    cgd_span rest = cgd_after(search->text, at);
    const char *stand_in = NULL;

    noise->is_recursion_mark = noise->is_escape = false;
    if (search->kind != CGD_FUNCTION) {
        stand_in = eat_path_noise(&rest, starts_name);
    } else if (CGD_WITH_NAMES && may_start_escape(search, rest) &&
               (stand_in = eat_escape(search, starts_name, &rest, noise)) != NULL) {
        noise->is_escape = true;
    } else if (!starts_name && eat_function_noise(&rest, noise)) { /* noise alone is a name */
        stand_in = "";
    }
    noise->start = at;
    noise->end = search->text.length - rest.length;
    noise->stand_in = stand_in;
    return stand_in != NULL;
}

/* How far before its mark noise starts: " [clone", and the "::_$" or "_$" of an escape. */
static size_t lead_before(const cgd_noise_search *search, size_t from, size_t mark)
{
    const cgd_span text = search->text;

    if (CGD_WITH_NAMES && cgd_at(text, mark) == '$') {
        if (mark >= from + 3 && cgd_starts(cgd_after(text, mark - 3), "::_")) {
            return 3;
        }
        return search->starts_name && from == 0 && mark == 1 && text.text[0] == '_';
    }
    return mark > from && cgd_at(text, mark) == '[' && text.text[mark - 1] == ' ';
}

bool cgd_find_noise(const cgd_noise_search *search, size_t from, cgd_noise *noise)
{
    const cgd_span text = search->text;
    const size_t limit = search->limit;
    const cgd_name_kind kind = search->kind;

    for (size_t at = CGD_FULL ? cgd_larger(from, search->unmarked) : from; at <= text.length;
         at++) {
        size_t start = at;

        if (kind == CGD_FUNCTION) {
            start = at = next_mark(text, at);
            start -= lead_before(search, from, at);
            if (start >= from + CGD_RUST_HASH_LENGTH && start - CGD_RUST_HASH_LENGTH < limit &&
                text.text[start - CGD_RUST_HASH_LENGTH + 2] == 'h' &&
                is_noise_at(search, start - CGD_RUST_HASH_LENGTH, noise)) {
                return true;
            }
        }
        if (start >= limit) {
            break;
        }
        if ((!CGD_FULL || kind == CGD_FUNCTION || may_start_path_noise(text, at)) &&
            is_noise_at(search, start, noise)) {
            return true;
        }
    }
    return false;
}
