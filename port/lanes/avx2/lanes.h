/* ../portable/lanes.h with AVX2, BMI2 and POPCNT, which x86-64 has had since 2013. Only the second
 * copy of the skimmer is built with it, and that runs only where cgd_has_wide_lanes says it can. */
#ifndef CGD_LANES_H
#define CGD_LANES_H

#define CGD_LANE_COUNT 32U
#define CGD_MOVE_MASK __builtin_ia32_pmovmskb256

#include "../x86.h"

static inline uint32_t cgd_bit_count(uint64_t bits)
{
    return (uint32_t)__builtin_popcountll(bits);
}

/* Each lane looks up the only one that it could be. */
static inline cgd_lanes cgd_lanes_among(cgd_lanes bytes, const char *six)
{
    cgd_lanes table = ~(cgd_lanes){0};

#pragma GCC unroll 6
    for (int at = 0; at < 6; at++) {
        table[six[at] % 16] = table[six[at] % 16 + 16] = six[at];
    }
    return (cgd_lanes)(__builtin_ia32_pshufb256(table, bytes) == bytes);
}

/* GCC would load each constant into a register at each use. */
static inline uint32_t cgd_join_digits(uint64_t word)
{
    typedef char bytes __attribute__((vector_size(16)));
    typedef short shorts __attribute__((vector_size(16)));
    static const bytes values = {15, 15, 15, 15, 15, 15, 15, 15};
    static const bytes tens = {10, 1, 10, 1, 10, 1, 10, 1};
    static const shorts hundreds = {100, 1, 100, 1};
    static const shorts myriads = {10000, 1};
    uint32_t number = 0;

    __asm__("vpand %1, %0, %0; vpmaddubsw %2, %0, %0; vpmaddwd %3, %0, %0; vpackusdw %0, %0, %0"
            : "+x"(word)
            : "m"(values), "m"(tens), "m"(hundreds));
    __asm__("vpmaddwd %2, %1, %0" : "=x"(number) : "x"(word), "m"(myriads));
    return number;
}

#endif
