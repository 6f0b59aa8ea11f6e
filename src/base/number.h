#ifndef CGD_BASE_NUMBER_H
#define CGD_BASE_NUMBER_H

#include "cgdelta.h"

typedef struct {
    char text[26]; /* 20 digits and 6 commas */
} cgd_digits;

/* The value in decimal, perhaps with commas between its thousands. Lasts as long as `digits`. */
cgd_span cgd_format_number(cgd_digits *digits, uint64_t value, bool grouped);

#endif
