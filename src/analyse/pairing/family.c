#include "analyse/pairing/family.h"

#include "analyse/pairing/edit.h"
#include "base/hash.h"
#include "base/span.h"
#include "config.h"
#include "names/short/parts.h"

/* How glibc's names for a CPU's variant start. */
#define CPU_WORDS                                                                                  \
    "sse|ssse|avx|evex|erms|fma|xsave|fxsave|generic|neon|simd|asimd|advsimd|sve|mops|a64fx|"      \
    "thunderx|falkor|kunpeng|emag|nosimd|zva|power|ppc|z1|z9|vx|"

/* The length of the made-up number that starts with the digit at `at`; 0 if it is not one. */
static size_t made_up_number(cgd_span name, size_t at)
{
    if (at == 0) {
        return 0;
    }
    const cgd_span before = cgd_before(name, at);
    const char lead = name.text[at - 1];
    const bool is_address =
        name.text[at] == '0' && cgd_at(name, at + 1) == 'x' && !cgd_is_alnum(lead);
    size_t end = is_address ? at + 2 : at;

    if (!is_address && lead != ':' && lead != '#' && lead != '$' &&
        !(lead == '_' && at > 1 && name.text[at - 2] == '$') &&
        !(lead == 'a' && cgd_ends(before, "lambda")) &&
        !(lead == 'c' && cgd_ends(before, ".func"))) {
        return 0;
    }
    while (is_address ? cgd_is_hex(cgd_at(name, end)) : cgd_is_digit(cgd_at(name, end))) {
        end++;
    }
    return lead == ':' && cgd_is_alnum(cgd_at(name, end)) ? 0 : end - at;
}

/* Every changed row's name is searched, so this passes over eight bytes at a time. Digits become 0
 * to 9, which alone gain a top bit when 10 is taken away. */
static size_t next_digit(cgd_span name, size_t at)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);

    for (; at + 8 <= name.length; at += 8) {
        const uint64_t word = cgd_load_word(name.text + at) ^ ones * '0';

        if (((word - ones * 10) & ~word & ones * 0x80) != 0) {
            break;
        }
    }
    while (at < name.length && (uint8_t)(name.text[at] - '0') > 9) {
        at++;
    }
    return at;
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
    const size_t start = cgd_at(*name, 1) == '_' ? 2 : 1;

    for (size_t at = start + 1; at < name->length && name->text[0] == '_'; at++) {
        if (name->text[at] == '_' && cgd_starts_one_of(cgd_after(*name, at + 1), CPU_WORDS) != 0) {
            *name = cgd_after(cgd_before(*name, at), start);
            return CGD_VARIANT;
        }
        if (name->text[at] == ':' || name->text[at] == '(') {
            break;
        }
    }
    for (size_t at = 0; (at = next_digit(*name, at)) < name->length;) {
        if (made_up_number(*name, at) > 0) {
            return CGD_NUMBERED;
        }
        while (at < name->length && (uint8_t)(name->text[at] - '0') <= 9) {
            at++;
        }
    }
    return CGD_UNMARKED;
}

bool cgd_is_routine(cgd_span name)
{
    return name.length <= sizeof "strncasecmp" && cgd_starts_one_of(name, "mem|str|stp|wmem|wcs|");
}

cgd_name_mark cgd_hash_family(cgd_span name, char *scratch, uint32_t *hashes)
{
    const cgd_name_mark mark = cgd_find_mark(&name);
    cgd_span masked = {scratch, 0};

    hashes[CGD_NUMBERS] = 0;
    for (size_t at = 0; at < name.length;) {
        const size_t skipped = cgd_is_digit(name.text[at]) ? made_up_number(name, at) : 0;

        if (skipped == 0) {
            scratch[masked.length++] = name.text[at++];
        } else {
            hashes[CGD_NUMBERS] = (uint32_t)cgd_hash_seeded(
                cgd_before(cgd_after(name, at), skipped), hashes[CGD_NUMBERS]);
        }
        at += skipped;
    }
    const cgd_span leaf = cgd_find_leaf(masked);

    hashes[CGD_OWN_NAME] = cgd_is_common_leaf(leaf) ? 0 : (uint32_t)cgd_hash(leaf);
    for (size_t level = CGD_NAME_AND_SCOPE; level <= CGD_NAME_AND_ARGUMENTS; level++) {
        hashes[level] =
            (uint32_t)(CGD_WITH_NAMES
                           ? cgd_hash_without_signature(masked, level == CGD_NAME_AND_ARGUMENTS)
                           : cgd_hash(masked));
    }
    return mark;
}
