/* The fast way through a profile's body. It takes the lines that are plain, just as profile.c
 * would, and takes apart those that the records must see one by one. It calls nothing, so that its
 * state stays in registers. */
#ifndef CGD_READ_VALGRIND_SKIM_H
#define CGD_READ_VALGRIND_SKIM_H

#include "read/valgrind/body.h"

/* Why the skimmer stopped. */
typedef enum {
    CGD_AT_OTHER, /* a line that it does not know, or too little text */
    CGD_AT_NAME,  /* `key`, `label` and `found` are set */
    CGD_AT_COSTS  /* `found` starts the figures: decimal, of up to 8 digits, with spaces between */
} cgd_skim_stop;

/* Bytes are read this far past the start of a line: an id, a count, and the longest line of costs.
 */
#define CGD_SKIM_REACH 200U

typedef struct {
    cgd_body body; /* which must have one or two positions */
    cgd_records *records;
    const char *next; /* the first line that has not been taken */
    const char *last; /* lines start before this, which is CGD_SKIM_REACH before the end */
    const char *end;
    size_t lines; /* that the latest call took */
    bool sums;    /* if not, it stops at each line of costs */
    bool has_sum;
    uint64_t sum; /* of own costs, in the lone column; the caller clears it */
    /* Of the line at which it stopped: */
    const char *after;
    cgd_name_key key;
    cgd_label label;
    cgd_span found;
} cgd_skimmer;

cgd_skim_stop cgd_skim(cgd_skimmer *skim);

/* With CGD_WIDE_LANES: the same code built for wider lanes, and whether this CPU has them. */
cgd_skim_stop cgd_skim_wide(cgd_skimmer *skim);
bool cgd_has_wide_lanes(void);

#endif
