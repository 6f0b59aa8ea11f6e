/* ../portable/lanes.h with SSE2, which every x86-64 has. The compiler's own vector types stand in
 * for <emmintrin.h>, which would pull in the C library's headers. */
#ifndef CGD_LANES_H
#define CGD_LANES_H

#include <stdint.h>

#define CGD_LANE_COUNT 16U

typedef char cgd_lanes __attribute__((vector_size(16)));
typedef unsigned char cgd_unsigned_lanes __attribute__((vector_size(16)));
typedef signed char cgd_signed_lanes __attribute__((vector_size(16)));

static inline cgd_lanes cgd_lanes_load(const char *text)
{
    cgd_lanes bytes;

    __builtin_memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

static inline cgd_lanes cgd_lanes_between(cgd_lanes bytes, char low, char high)
{
    /* Slides the range to the top of the signed bytes, where one comparison finds it. */
    const cgd_unsigned_lanes slid = (cgd_unsigned_lanes)bytes + (unsigned char)(127 - high);

    return (cgd_lanes)((cgd_signed_lanes)slid > (signed char)(126 - (high - low)));
}

static inline cgd_lanes cgd_lanes_equal(cgd_lanes bytes, char byte)
{
    return (cgd_lanes)(bytes == byte);
}

static inline uint32_t cgd_lanes_bits(cgd_lanes outcome)
{
    return (uint32_t)__builtin_ia32_pmovmskb128(outcome);
}

static inline uint32_t cgd_lowest_bit(uint64_t bits)
{
    return (uint32_t)__builtin_ctzll(bits);
}

#endif
