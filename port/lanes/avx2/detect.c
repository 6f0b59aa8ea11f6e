/* Built for any x86-64, unlike the code that it guards. */
#include <cpuid.h>

#include "read/valgrind/profile.h"

#define BASIC_FEATURES (bit_OSXSAVE | bit_AVX | bit_POPCNT)
#define EXTENDED_FEATURES (bit_AVX2 | bit_BMI | bit_BMI2)

/* The system must save both halves of the vector registers. */
#define SAVED_STATE 6U

bool cgd_has_wide_lanes(void)
{
    unsigned int a = 0;
    unsigned int b = 0;
    unsigned int c = 0;
    unsigned int d = 0;

    __cpuid(1, a, b, c, d);
    if ((c & BASIC_FEATURES) != BASIC_FEATURES) {
        return false;
    }
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & SAVED_STATE) == SAVED_STATE && __get_cpuid_count(7, 0, &a, &b, &c, &d) != 0 &&
           (b & EXTENDED_FEATURES) == EXTENDED_FEATURES;
}
