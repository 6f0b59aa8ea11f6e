/* Sets of bytes. Letters, digits and spaces are those of ASCII, as in Perl without a locale. */
#ifndef CGD_NAMES_REGEX_BYTESET_H
#define CGD_NAMES_REGEX_BYTESET_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t bits[32];
} cgd_byteset;

static inline bool cgd_byteset_has(const cgd_byteset *set, uint8_t byte)
{
    return (((unsigned)set->bits[byte / 8U] >> (byte % 8U)) & 1U) != 0U;
}

static inline bool cgd_byte_is_digit(int byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool cgd_byte_is_letter(int byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

/* Whether \w matches the byte. */
bool cgd_byte_is_word(int byte);

/* A letter in its other case; any other byte unchanged. */
uint8_t cgd_byte_other_case(uint8_t byte);

/* Adds the bytes from `first` to `last`, both included. */
void cgd_byteset_add(cgd_byteset *set, uint8_t first, uint8_t last);

/* Adds the members of `other`, or with `negated` the bytes that are not its members. */
void cgd_byteset_merge(cgd_byteset *set, const cgd_byteset *other, bool negated);

#endif
