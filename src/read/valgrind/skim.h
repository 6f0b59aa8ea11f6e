/* The fast way through a profile's body. It gives the results of the line-by-line way, to which it
 * leaves any line that is not plain. */
#ifndef CGD_READ_VALGRIND_SKIM_H
#define CGD_READ_VALGRIND_SKIM_H

#include "read/valgrind/profile.h"

/* Reads whole lines in place from the front of the text, and gives how many bytes they took. */
size_t cgd_skim(cgd_profile *profile, cgd_span text);

/* With CGD_WIDE_LANES: the same code built for wider lanes, and whether this CPU has them. */
size_t cgd_skim_wide(cgd_profile *profile, cgd_span text);
bool cgd_has_wide_lanes(void);

#endif
