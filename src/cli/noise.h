/* A benchmark's threshold of noise, from its earlier totals. Noise is the jitter about a level. A
 * move to another level was somebody's change, even if it was reverted, and is set aside. */
#ifndef CGD_CLI_NOISE_H
#define CGD_CLI_NOISE_H

#include "cgdelta.h"

/* Fewer totals say nothing of the noise, and older ones nothing of today's. */
#define CGD_FEWEST_TOTALS 10U
#define CGD_MOST_TOTALS 64U

/* The totals are above 0, and in order of time. 0 if there is too little to go by. */
cgd_ratio cgd_noise_of(const uint64_t *totals, size_t count);

#endif
