/* ../portable/lanes.h with SSE2, which every x86-64 has. */
#ifndef CGD_LANES_H
#define CGD_LANES_H

#define CGD_LANE_COUNT 16U
#define CGD_MOVE_MASK __builtin_ia32_pmovmskb128

#include "../words.h"
#include "../x86.h"
#include "base/arith.h"

static inline uint32_t cgd_bit_count(uint64_t bits)
{
    return cgd_count_bits(bits);
}

static inline cgd_lanes cgd_lanes_among(cgd_lanes bytes, const char *six)
{
    return cgd_lanes_equal(bytes, six[0]) | cgd_lanes_equal(bytes, six[1]) |
           cgd_lanes_equal(bytes, six[2]) | cgd_lanes_equal(bytes, six[3]) |
           cgd_lanes_equal(bytes, six[4]) | cgd_lanes_equal(bytes, six[5]);
}

#endif
