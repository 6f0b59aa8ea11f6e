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

#endif
