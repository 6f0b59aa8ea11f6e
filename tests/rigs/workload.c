/* A firmware for the micro:bit, or with -DLINUX an ARM Linux program. With -DPLANTED, a shift has
 * become a division, which these CPUs do in software. */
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
#ifdef LINUX
    __asm__ volatile("movs r0, #0; movs r7, #1; svc 0"); /* exit(0) */
#else
    __asm__ volatile("movs r0, #0x18; ldr r1, =0x20026; bkpt 0xAB"); /* SYS_EXIT */
#endif
}

#ifndef LINUX
/* The top of the stack, and where to start. */
__attribute__((section(".vectors"), used)) static const struct {
    uint32_t stack;
    void (*reset)(void);
} vectors = {0x20004000, start};
#endif
