#include "names/family.h"

#include "base/hash.h"
#include "base/span.h"
#include "config.h"
#include "lanes.h"
#include "names/short/parts.h"

/* How the routines start of which glibc has a variant for each kind of CPU. */
#define ROUTINES                                                                                   \
    "mem|str|stp|wmem|wcs|wcp|rawmem|bzero|dl_|ieee754_|sin|cos|tan|atan|exp|log|pow|fma|floor|"   \
    "ceil|trunc|rint|round|nearbyint|"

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

static inline uint32_t find_digits(const char *text, bool or_brackets)
{
    const cgd_lanes bytes = cgd_lanes_load(text);
    const cgd_lanes digits = cgd_lanes_between(bytes, '0', '9');

    return cgd_lanes_bits(
        or_brackets ? digits | cgd_lanes_equal(bytes, '(') | cgd_lanes_equal(bytes, '[') : digits);
}

/* The first digit from `at` on, or with `or_bracket` the first digit, '(' or '['; or the length.
 * Every changed row's name is searched. */
static inline size_t find_digit(cgd_span name, size_t at, bool or_bracket)
{
    if (CGD_FULL && name.length >= CGD_LANE_COUNT) {
        const size_t last = name.length - CGD_LANE_COUNT;
        uint32_t found = 0;

        while (at < last && (found = find_digits(name.text + at, or_bracket)) == 0) {
            at += CGD_LANE_COUNT;
        }
        found = at < last ? found : find_digits(name.text + last, or_bracket) >> (at - last);
        return found != 0 ? at + (size_t)cgd_lowest_bit(found) : name.length;
    }
    while (at < name.length && !cgd_is_digit(name.text[at]) &&
           !(or_bracket && (name.text[at] == '(' || name.text[at] == '['))) {
        at++;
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
    for (size_t at = 0; (at = find_digit(*name, at, false)) < name->length;
         at = past_digits(*name, at)) {
        if (past_made_up_number(*name, at) > at) {
            return CGD_NUMBERED;
        }
    }
    return name->length < sizeof "strncasecmp_l" && cgd_starts_one_of(*name, ROUTINES) != 0
               ? CGD_ROUTINE
               : CGD_UNMARKED;
}

/* The end of the made-up number, tag, parameters or silent namespace that has the digit or bracket
 * at `start`; or `start` if there is none. A namespace moves `start` back, no further than `from`.
 */
static size_t past_incidental(cgd_span name, size_t from, size_t *start)
{
    const size_t at = *start;
    size_t word = at;

    if (cgd_is_digit(name.text[at])) {
        const size_t end = past_made_up_number(name, at);

        if (end > at) {
            return end;
        }
        if (cgd_word_here(name, past_digits(name, at), "::|") == 0) {
            return at;
        }
        while (word > from && cgd_is_word_byte(name.text[word - 1])) {
            word--;
        }
    } else if (at > 0 && (cgd_is_alnum(name.text[at - 1]) || name.text[at - 1] == ']')) {
        return cgd_past_attachment(name, at);
    }
    const size_t end = cgd_past_silent_scope(name, word);

    *start = end > word ? word : at;
    return end > word ? end : at;
}

static void hash_instance(cgd_span name, size_t from, cgd_family *family)
{
    cgd_hasher hasher;

    cgd_hash_begin(&hasher, 0);
    family->numbers = 1;
    for (size_t at = from; (at = find_digit(name, at, true)) < name.length;) {
        const size_t end = past_incidental(name, from, &at);

        if (end == at) {
            at = past_digits(name, at + 1);
            continue;
        }
        if (cgd_is_digit(name.text[at])) {
            family->numbers =
                (uint32_t)cgd_hash_seeded(cgd_after(cgd_before(name, end), at), family->numbers);
        }
        cgd_hash_add(&hasher, cgd_after(cgd_before(name, at), from));
        at = from = end;
    }
    cgd_hash_add(&hasher, cgd_after(name, from));
    family->instance = cgd_hash_end(&hasher);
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

void cgd_find_family(cgd_span name, cgd_family *family)
{
    cgd_name_parts parts;

    (void)cgd_parse_name(name, &parts);
    hash_instance(cgd_before(name, parts.parameters), parts.start, family);
    family->own_name = last_dotted_part(parts.own_name);
}
