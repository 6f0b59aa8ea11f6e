/* The fast way through a profile's body. It gives the results of the byte-by-byte way, to which it
 * leaves any line that is not plain. */
#ifndef CGD_READ_SKIM_H
#define CGD_READ_SKIM_H

#include "cgdelta.h"

/* Reads whole lines in place from the front of the text, and gives what is left. */
cgd_span cgd_skim(cgd *d, cgd_span text);

/* With CGD_WITH_WIDE_LANES: the same code built for wider lanes, and whether this CPU has them. */
cgd_span cgd_skim_wide(cgd *d, cgd_span text);
bool cgd_has_wide_lanes(void);

#endif
