/* What the lanes of SSE2 and AVX2 share. The compiler's own vector types stand in for
 * <immintrin.h>, which would pull in the C library's headers. */
#ifndef CGD_LANES_X86_H
#define CGD_LANES_X86_H

#include <stdbool.h>
#include <stdint.h>

typedef char cgd_lanes __attribute__((vector_size(CGD_LANE_COUNT)));
typedef unsigned char cgd_unsigned_lanes __attribute__((vector_size(CGD_LANE_COUNT)));
typedef signed char cgd_signed_lanes __attribute__((vector_size(CGD_LANE_COUNT)));

#define CGD_ALWAYS_INLINE static inline __attribute__((always_inline))
#define CGD_LIKELY(condition) __builtin_expect(condition, 1)
#define CGD_NEVER_INLINE static __attribute__((noinline))

static inline uint64_t cgd_word_from(const char *text)
{
    uint64_t word = 0;

    __builtin_memcpy(&word, text, sizeof word);
    return word;
}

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

    return low == high ? (cgd_lanes)(bytes == low)
                       : (cgd_lanes)((cgd_signed_lanes)slid > (signed char)(126 - (high - low)));
}

static inline cgd_lanes cgd_lanes_equal(cgd_lanes bytes, char byte)
{
    return (cgd_lanes)(bytes == byte);
}

static inline uint32_t cgd_lanes_bits(cgd_lanes outcome)
{
    return (uint32_t)CGD_MOVE_MASK(outcome);
}

static inline bool cgd_lanes_any(cgd_lanes outcome)
{
    return cgd_lanes_bits(outcome) != 0;
}

static inline uint32_t cgd_lanes_first(cgd_lanes outcome)
{
    return (uint32_t)__builtin_ctz(cgd_lanes_bits(outcome));
}

/* GCC would build these constants anew at each use, in three instructions each. */
static inline uint32_t cgd_digit_bits(const char *text)
{
    typedef char sixteen __attribute__((vector_size(16)));
    static const sixteen slide = {70, 70, 70, 70, 70, 70, 70, 70, 70, 70, 70, 70, 70, 70, 70, 70};
    static const sixteen below = {117, 117, 117, 117, 117, 117, 117, 117,
                                  117, 117, 117, 117, 117, 117, 117, 117};
    sixteen bytes;

    __builtin_memcpy(&bytes, text, sizeof bytes);
#ifdef __AVX__
    __asm__("vpaddb %1, %0, %0; vpcmpgtb %2, %0, %0" : "+x"(bytes) : "m"(slide), "m"(below));
#else
    __asm__("paddb %1, %0; pcmpgtb %2, %0" : "+x"(bytes) : "m"(slide), "m"(below));
#endif
    return (uint32_t)__builtin_ia32_pmovmskb128(bytes);
}

static inline uint64_t cgd_bytes_between(const char *text, char low, char high)
{
    uint64_t bits = 0;

#pragma GCC unroll 4
    for (uint32_t at = 0; at < 64; at += CGD_LANE_COUNT) {
        bits |= (uint64_t)cgd_lanes_bits(cgd_lanes_between(cgd_lanes_load(text + at), low, high))
                << at;
    }
    return bits;
}

/* GCC wraps its own in two more instructions, which are 3% of reading a callgrind file. */
static inline uint32_t cgd_lowest_bit(uint64_t bits)
{
    uint64_t place = 0;

    __asm__("rep bsf %1, %0" : "=r"(place) : "r"(bits) : "cc");
    if (place > 63) {
        __builtin_unreachable();
    }
    return (uint32_t)place;
}

static inline uint32_t cgd_highest_bit(uint64_t bits)
{
    return 63U ^ (uint32_t)__builtin_clzll(bits);
}

static inline void cgd_prefetch(const void *start, uint32_t offset)
{
    __asm__ volatile("prefetcht0 (%0,%1)" : : "r"(start), "r"((uintptr_t)offset));
}

static inline uint64_t cgd_fold_product(uint64_t left, uint64_t right)
{
    __extension__ const unsigned __int128 product = (unsigned __int128)left * right;

    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

#endif
