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

static inline uint32_t cgd_join_digits(uint64_t word)
{
    typedef char bytes __attribute__((vector_size(16)));
    typedef short shorts __attribute__((vector_size(16)));
    typedef int ints __attribute__((vector_size(16)));
    typedef unsigned long long words __attribute__((vector_size(16)));
    const bytes ones = (bytes)(words){word, 0} & (bytes){15, 15, 15, 15, 15, 15, 15, 15};
    const shorts twos = __builtin_ia32_pmaddubsw128(ones, (bytes){10, 1, 10, 1, 10, 1, 10, 1});
    const ints fours = __builtin_ia32_pmaddwd128(twos, (shorts){100, 1, 100, 1});

    return (uint32_t)__builtin_ia32_pmaddwd128(__builtin_ia32_packusdw128(fours, fours),
                                               (shorts){10000, 1})[0];
}

#endif
