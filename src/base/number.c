#include "base/number.h"

/* Divides by ten in 32-bit steps, which need no helper from the compiler's library. */
static uint32_t take_digit(uint64_t *value)
{
    const uint32_t high = (uint32_t)(*value >> 32);
    const uint32_t middle = high % 10U << 16 | (uint32_t)*value >> 16;
    const uint32_t low = middle % 10U << 16 | ((uint32_t)*value & 0xFFFFU);

    *value = (uint64_t)(high / 10U) << 32 | middle / 10U << 16 | low / 10U;
    return low % 10U;
}

cgd_span cgd_format_number(cgd_digits *digits, uint64_t value, bool grouped)
{
    char *const end = digits->text + sizeof digits->text;
    char *first = end;

    do {
        if (grouped && (size_t)(end - first) % 4U == 3) {
            *--first = ',';
        }
        *--first = (char)('0' + take_digit(&value));
    } while (value != 0);

    const cgd_span text = {first, (size_t)(end - first)};
    return text;
}
