#include "runtime/aeabi.h"

static uint64_t join(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/* The quotient goes in r0 and the remainder in r1, which is how a 64-bit value is returned. */
uint64_t divide_with_remainder(uint32_t value, uint32_t divisor)
{
    uint32_t quotient = 0;

    for (uint32_t bit = 32; bit-- > 0;) {
        if (value >> bit >= divisor) {
            value -= divisor << bit;
            quotient |= 1U << bit;
        }
    }
    return join(value, quotient);
}

uint32_t divide(uint32_t value, uint32_t divisor)
{
    return (uint32_t)divide_with_remainder(value, divisor);
}

/* A Cortex-M0 keeps only the low word of a product, so the high one is built from halves. */
static uint32_t high_word_of_product(uint32_t left, uint32_t right)
{
    const uint32_t low = (left & UINT16_MAX) * (right & UINT16_MAX);
    const uint32_t first = (left >> 16) * (right & UINT16_MAX) + (low >> 16);
    const uint32_t second = (left & UINT16_MAX) * (right >> 16) + (first & UINT16_MAX);

    return (left >> 16) * (right >> 16) + (first >> 16) + (second >> 16);
}

uint64_t multiply(uint64_t left, uint64_t right)
{
    const uint32_t left_low = (uint32_t)left;
    const uint32_t right_low = (uint32_t)right;

    return join(high_word_of_product(left_low, right_low) + (uint32_t)(left >> 32) * right_low +
                    left_low * (uint32_t)(right >> 32),
                left_low * right_low);
}

uint64_t shift_left(uint64_t value, uint32_t count)
{
    const uint32_t high = (uint32_t)(value >> 32);
    const uint32_t low = (uint32_t)value;

    return count >= 32 ? join(low << (count - 32), 0)
                       : join(high << count | low >> 1 >> (31 - count), low << count);
}

uint64_t shift_right(uint64_t value, uint32_t count)
{
    const uint32_t high = (uint32_t)(value >> 32);
    const uint32_t low = (uint32_t)value;

    return count >= 32 ? high >> (count - 32)
                       : join(high >> count, low >> count | high << 1 << (31 - count));
}

uint64_t shift_right_signed(uint64_t value, uint32_t count)
{
    return value >> 63 != 0 ? ~shift_right(~value, count) : shift_right(value, count);
}
