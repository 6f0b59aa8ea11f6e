/* A scenario's threshold of noise, from its earlier totals. Noise is what comes back: a step that
 * stayed was somebody's change, and is set aside. docs/command-line.md gives the rule. */
#ifndef CGD_CLI_NOISE_H
#define CGD_CLI_NOISE_H

#include "cgdelta.h"

/* Fewer totals say nothing of the noise. */
#define CGD_FEWEST_TOTALS 10U

typedef struct {
    uint64_t key; /* says whose total it is */
    int64_t total;
} cgd_history_line;

/* The totals of one scenario and event, oldest first. */
typedef struct {
    const cgd_history_line *lines;
    uint32_t *places; /* in `lines`, each below 2^31 */
    size_t count;
} cgd_track;

/* 0 if there is too little to go by. It uses up `places`. */
cgd_ratio cgd_noise_of(const cgd_track *track);

#endif
