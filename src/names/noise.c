#include "names/noise.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "config.h"
#include "names/marks.h"

/* Each class of bytes includes those before it. */
typedef enum { DIGITS, HEX, ALNUM, WORD, ANY_BYTES } byte_class;

/* How suffixes start. */
#define SUFFIXES                                                                                   \
    "'| [clone |::h|.llvm.|@@GLIBC_|@GLIBC_|.constprop.|.isra.|.part.|.lto_priv.|.specialized.|"   \
    ".__uniq.|.cold|"

enum {
    RECURSION_MARK = 1,
    CLONE,
    RUST_HASH,
    LLVM,
    DEFAULT_VERSION,
    VERSION,
    COLD = 13
}; /* places in that list */

/* The folders that Rust's tempfile, mktemp, Go and Cargo make, wherever they are. */
#define TEMPORARY_FOLDERS ".tmp|tmp.|go-build|cargo-install|"

#define SHORTEST_PATH_NOISE (sizeof "/tmp/XXXXXX" - 1)

static byte_class class_of_byte(char byte)
{
    if (cgd_is_digit(byte)) {
        return DIGITS;
    }
    if (cgd_is_letter(byte)) {
        return cgd_is_hex(byte) ? HEX : ALNUM;
    }
    return byte == '.' || byte == '_' || byte == '-' ? WORD : ANY_BYTES;
}

static bool eat_run(cgd_span *text, byte_class bytes, size_t least, size_t most)
{
    size_t count = 0;

    while (count < most && class_of_byte(cgd_at(*text, count)) <= bytes) {
        count++;
    }
    *text = cgd_after(*text, count);
    return count >= least;
}

/* ---- Functions ---- */

static bool eat_suffix_end(cgd_span *text, uint32_t suffix)
{
    if (suffix == RUST_HASH) {
        return eat_run(text, HEX, 16, 16);
    }
    if (suffix != CLONE) {
        const bool is_version = suffix == DEFAULT_VERSION || suffix == VERSION;

        return eat_run(text, suffix == LLVM ? HEX : is_version ? WORD : DIGITS, 1, 40);
    }
    size_t count = 0;

    while (count < 60 && count < text->length && text->text[count] != ']') {
        count++;
    }
    *text = cgd_after(*text, count);
    return cgd_eat(text, "]");
}

/* A suffix is noise only before the end, another suffix, or the callers that follow a `'`. */
static bool eat_suffix(cgd_span *text, cgd_noise *noise)
{
    const uint32_t suffix = cgd_eat_one_of(text, SUFFIXES);

    if (suffix == COLD) { /* its number is optional */
        if (cgd_is_digit(cgd_at(*text, 1)) && cgd_eat(text, ".")) {
            (void)eat_suffix_end(text, suffix);
        }
    } else if (suffix == 0 || !eat_suffix_end(text, suffix)) {
        return false;
    }
    noise->is_recursion_mark = suffix == RECURSION_MARK;
    return text->length == 0 || cgd_starts_one_of(*text, SUFFIXES) != 0;
}

bool cgd_is_common_ending(cgd_span text, bool *is_deeper)
{
    if (text.length > 8 && cgd_word_from(text.text) == cgd_word_from(" [clone ")) {
        text = cgd_after(text, 8);
        if (!eat_suffix_end(&text, CLONE)) {
            return false;
        }
    }
    *is_deeper = text.length == 2 && text.text[0] == '\'' && cgd_is_digit(text.text[1]);
    return text.length == 0 || *is_deeper;
}

/* Other languages use '$' too, so only a "<" or a "{" shows that a name is Rust's. A segment cannot
 * start with an escape, so one that would is padded with "_". */
static bool eat_half_demangled(const cgd_noise_search *search, size_t from, cgd_span *text,
                               cgd_noise *noise)
{
    const cgd_span before = cgd_after(cgd_before(search->text, noise->start), from);
    const cgd_span escape = *text;
    const size_t length = search->has_escapes || cgd_starts_one_of(escape, "$LT$|$u7b$|") != 0
                              ? cgd_eat_escape(text, noise->meaning)
                              : 0;

    if (length == 0) {
        return false;
    }
    const bool is_first = search->starts_name && noise->start == 1 && cgd_is(before, "_");

    noise->is_escape = true;
    noise->meaning[length] = '\0';
    noise->stand_in = noise->meaning;
    /* Padding is a noise of its own, and the escape the next. */
    if (is_first || cgd_ends(before, "::_")) {
        noise->start -= is_first ? 1 : 3;
        noise->stand_in = is_first ? "" : "::";
        *text = escape;
    }
    return true;
}

/* `text` starts where `noise` has been made to. Noise may start just before its mark. */
static bool eat_function_noise(const cgd_noise_search *search, size_t from, cgd_span *text,
                               cgd_noise *noise)
{
    const char mark = text->text[0];

    if (CGD_WITH_NAMES && (mark == '$' || (mark == '.' && search->has_escapes)) &&
        eat_half_demangled(search, from, text, noise)) {
        return true;
    }
    if (mark == '[' && noise->start > from && text->text[-1] == ' ') {
        *text = cgd_after(search->text, --noise->start);
    } else if (mark == '[') { /* a Rust crate's hash */
        *text = cgd_after(*text, 1);
        return eat_run(text, HEX, 4, 16) && cgd_eat(text, "]") && cgd_starts(*text, "::");
    }
    /* The list is long. Each dotted suffix has a word of four letters or more, unlike "a.cpp", and
     * Rust's " [u8]" is no clone. */
    if (CGD_FULL && (mark == '$' || (mark == '.' && cgd_at(*text, 4) < '_') ||
                     (mark == '[' && cgd_at(*text, 2) != 'c'))) {
        return false;
    }
    return eat_suffix(text, noise);
}

static bool may_start_noise(char byte)
{
    return byte == '.' || byte == '\'' || byte == '@' || byte == '[' ||
           (CGD_WITH_NAMES && byte == '$');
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
    while (at < text.length && !may_start_noise(text.text[at])) {
        at++;
    }
    return at;
}

static bool is_noise_at(const cgd_noise_search *search, size_t from, size_t at, cgd_noise *noise)
{
    cgd_span rest = cgd_after(search->text, at);

    noise->start = at;
    noise->stand_in = "";
    noise->is_recursion_mark = noise->is_escape = false;
    if (!eat_function_noise(search, from, &rest, noise)) {
        return false;
    }
    noise->end = search->text.length - rest.length;
    /* Noise alone is a name. */
    return noise->start < search->limit &&
           (noise->start > 0 || !search->starts_name || (CGD_WITH_NAMES && noise->is_escape));
}

bool cgd_find_function_noise(const cgd_noise_search *search, size_t from, cgd_noise *noise)
{
    const cgd_span text = search->text;

    for (size_t at = CGD_FULL ? cgd_larger(from, search->unmarked) : from; at <= text.length;
         at++) {
        at = next_mark(text, at);
        /* Rust's hash has no mark, but comes before one or the end; or before " [clone". */
        const size_t end = at - (cgd_at(text, at - 1) == ' ');
        const size_t hash = end - CGD_RUST_HASH_LENGTH;

        if ((end >= from + CGD_RUST_HASH_LENGTH && text.text[hash + 2] == 'h' &&
             (!CGD_FULL || text.text[hash] == ':') && is_noise_at(search, from, hash, noise)) ||
            (at < text.length && is_noise_at(search, from, at, noise))) {
            return true;
        }
    }
    return false;
}

/* ---- Paths ---- */

/* The rest of a folder's name. Its slash is left. */
static bool eat_folder(cgd_span *text, byte_class bytes, size_t least, size_t most)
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

/* The first byte from `at` on at which eat_path_noise may find some; or the length. */
static size_t next_in_path(cgd_span path, size_t at)
{
    for (; CGD_FULL && at > 0 && at + SHORTEST_PATH_NOISE <= path.length; at++) {
        const char *const next = path.text + at;

        /* "/tmp", "/.tmp" and "/rustc" by their third bytes; "/go-build" and "/cargo-install". */
        if (next[0] == '/' ? next[2] == 'm' || next[2] == 't' || next[2] == 'u' || next[3] == '-' ||
                                 next[6] == '-'
                           : next[0] == '-' || next[8] == '-') {
            return at;
        }
    }
    return CGD_FULL && at > 0 ? path.length : at;
}

bool cgd_find_path_noise(const cgd_noise_search *search, size_t from, cgd_noise *noise)
{
    if (CGD_FULL && search->unmarked == search->text.length) {
        return false;
    }
    for (size_t at = from; (at = next_in_path(search->text, at)) < search->limit; at++) {
        cgd_span rest = cgd_after(search->text, at);
        const char *const stand_in = eat_path_noise(&rest, search->starts_name && at == 0);

        if (stand_in != NULL) {
            *noise = (cgd_noise){
                .start = at, .end = search->text.length - rest.length, .stand_in = stand_in};
            return true;
        }
    }
    return false;
}
