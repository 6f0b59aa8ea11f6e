#include "names/regex/byteset.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool cgd_byte_is_word(int byte)
{
    return cgd_byte_is_letter(byte) || cgd_byte_is_digit(byte) || byte == '_';
}

uint8_t cgd_byte_other_case(uint8_t byte)
{
    return (uint8_t)(cgd_byte_is_letter(byte) ? byte ^ 0x20U : byte);
}

void cgd_byteset_add(cgd_byteset *set, uint8_t first, uint8_t last)
{
    for (unsigned byte = first; byte <= last; byte++) {
        set->bits[byte / 8U] |= (uint8_t)(1U << (byte % 8U));
    }
}

void cgd_byteset_merge(cgd_byteset *set, const cgd_byteset *other, bool negated)
{
    const uint8_t flip = negated ? UINT8_MAX : 0U;

    for (size_t i = 0; i < sizeof set->bits; i++) {
        set->bits[i] |= (uint8_t)(other->bits[i] ^ flip);
    }
}
