#include "names/family.h"

#include "base/hash.h"
#include "base/span.h"
#include "names/short/parts.h"
#include "names/short/scan.h"

/* How the routines start of which glibc has a variant for each kind of CPU. */
#define ROUTINES                                                                                   \
    "mem|str|stp|wmem|wcs|wcp|rawmem|bzero|dl_|ieee754_|sin|cos|tan|atan|exp|log|pow|fma|floor|"   \
    "ceil|trunc|rint|nearbyint|"

/* The words that it puts after their names, less any digits. */
#define CPU_WORDS                                                                                  \
    "sse|ssse|avx|evex|erms|fma|xsavec|xsave|fxsave|rtm|movbe|unaligned|aligned|back|no|bsf|"      \
    "vzeroupper|generic|neon|vfp|asimd|advsimd|sve|mops|a64fx|thunderx|falkor|kunpeng|emag|"       \
    "zva|simd|power|ppc|vx|z|"

static size_t past_digits(cgd_span name, size_t at)
{
    while (cgd_is_digit(cgd_at(name, at))) {
        at++;
    }
    return at;
}

/* Past the made-up number that starts with the digit at `at`; or `at`, if there is none. */
static size_t past_made_up_number(cgd_span name, size_t at)
{
    const cgd_span before = cgd_before(name, at);
    const char lead = cgd_at(name, at - 1);
    size_t end = past_digits(name, at);

    if (cgd_at(name, at + 1) == 'x' && name.text[at] == '0' && at > 0 && !cgd_is_alnum(lead)) {
        for (end = at + 2; cgd_is_hex(cgd_at(name, end));) {
            end++;
        }
        return end;
    }
    const bool is_made_up =
        lead == '#' || lead == '$' || (lead == ':' && !cgd_is_alnum(cgd_at(name, end))) ||
        (lead == '_' && cgd_at(name, at - 2) == '$') ||
        (lead == 'a' && cgd_ends(before, "lambda")) || (lead == 'c' && cgd_ends(before, ".func"));

    return is_made_up ? end : at;
}

/* Where the first made-up number from `at` on starts; or the length. */
static size_t find_made_up_number(cgd_span name, size_t at)
{
    for (; at < name.length; at++) {
        if (cgd_is_digit(name.text[at]) && past_made_up_number(name, at) > at) {
            break;
        }
    }
    return at;
}

static bool is_cpu_word(cgd_span word)
{
    while (cgd_eat_one_of(&word, CPU_WORDS) != 0) { /* "nosimd" is two */
    }
    return past_digits(word, 0) == word.length;
}

/* A user's `_read_power_level` is none: it takes a routine of glibc's, and then its words alone. */
static bool cut_to_routine(cgd_span *name)
{
    cgd_span stem = *name;
    bool is_variant = false;

    if (cgd_at(stem, 0) != '_' || (!cgd_starts(stem, "_dl_") && cgd_at(stem, 1) != '_')) {
        return false;
    }
    (void)cgd_eat_one_of(&stem, "__|_|");
    for (size_t word;
         (word = cgd_past_last(stem, '_')) > 0 && is_cpu_word(cgd_after(stem, word));) {
        is_variant = cgd_is_letter(cgd_at(stem, word)); /* as is not the "2" of "sse4_2" */
        stem.length = word - 1;
    }
    if (!is_variant || cgd_starts_one_of(stem, ROUTINES) == 0) {
        return false;
    }
    *name = stem;
    return true;
}

cgd_name_mark cgd_find_mark(cgd_span *name)
{
    size_t end = name->length;

    while (cgd_is_digit(cgd_at(*name, end - 1))) {
        end--;
    }
    if (end > 1 && end < name->length && name->text[end - 1] == '.') {
        name->length = end - 1;
        return CGD_SUFFIXED;
    }
    if (cut_to_routine(name)) {
        return CGD_VARIANT;
    }
    if (find_made_up_number(*name, 0) < name->length) {
        return CGD_NUMBERED;
    }
    return name->length < sizeof "strncasecmp_l" && cgd_starts_one_of(*name, ROUTINES) != 0
               ? CGD_ROUTINE
               : CGD_UNMARKED;
}

/* Hashes from `at` to the end. Made-up numbers go to the second hasher. */
static void hash_text(cgd_hasher hashers[2], cgd_span name, size_t at)
{
    while (at < name.length) {
        const size_t number = find_made_up_number(name, at);
        const size_t end = number < name.length ? past_made_up_number(name, number) : number;

        cgd_hash_add(&hashers[0], cgd_after(cgd_before(name, number), at));
        cgd_hash_add(&hashers[1], cgd_after(cgd_before(name, end), number));
        at = end;
    }
}

/* Likewise, without silent namespaces, tags, parameters and unwanted template arguments. */
static void hash_path(cgd_hasher hashers[2], cgd_span path, size_t at, bool with_arguments)
{
    size_t unhashed = at;
    bool follows_word = false;

    while (at < path.length) {
        const char c = path.text[at];
        const size_t next = !follows_word ? cgd_past_silent_scope(path, at)
                            : !with_arguments || c == '(' || c == '['
                                ? cgd_past_attachment(path, at)
                                : at;

        if (next > at) {
            hash_text(hashers, cgd_before(path, at), unhashed);
            at = unhashed = next;
        } else {
            follows_word = cgd_is_word_byte(c);
            at = follows_word ? cgd_past_word(path, at) : at + 1;
        }
    }
    hash_text(hashers, path, unhashed);
}

/* The name parser knows only "::". Other languages part their scopes with dots or slashes. */
static cgd_span last_dotted_part(cgd_span text)
{
    size_t start = 0;
    size_t end = 0;

    for (; end < text.length && text.text[end] != ' '; end++) {
        const char c = text.text[end];

        if (c == '(' && end > start) {
            break;
        }
        start = c == '.' || c == '/' || c == '\\' ? end + 1 : start;
    }
    return cgd_after(cgd_before(text, end), start);
}

cgd_span cgd_hash_family(cgd_span name, cgd_family *family)
{
    cgd_name_parts parts;
    cgd_hasher hashers[2];
    const bool is_regular = cgd_parse_name(name, &parts);

    for (size_t with_arguments = 0; with_arguments < 2; with_arguments++) {
        cgd_hash_begin(&hashers[0], 0);
        cgd_hash_begin(&hashers[1], 0);
        if (is_regular) {
            hash_path(hashers, cgd_before(name, parts.parameters), parts.start, with_arguments);
        } else {
            hash_text(hashers, name, 0);
        }
        *(with_arguments ? &family->instance : &family->path) = (uint32_t)cgd_hash_end(&hashers[0]);
    }
    family->numbers = (uint32_t)cgd_hash_end(&hashers[1]);
    return last_dotted_part(parts.own_name);
}
