/* An Arm Linux program. With -DPLANTED, a shift has become a division, which a Cortex-M0 does in
 * software. */
#include <stdint.h>

#define NOT_INLINED __attribute__((noinline))

void start(void);

static NOT_INLINED uint32_t scale(uint32_t value)
{
#ifdef PLANTED
    volatile uint32_t divisor = 16;

    return value / divisor;
#else
    return value >> 4;
#endif
}

static NOT_INLINED uint32_t mix(uint32_t value)
{
    for (int round = 0; round < 8; round++) {
        value = value >> 1 ^ (value & 1U) * 0xEDB88320U;
    }
    return value;
}

void start(void)
{
    volatile uint32_t sum = 1;

    for (int sample = 0; sample < 100; sample++) {
        sum += scale(mix(sum));
    }
    __asm__ volatile("movs r0, #0; movs r7, #1; svc 0"); /* exit(0) */
}
