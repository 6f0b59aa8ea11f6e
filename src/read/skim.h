/* The fast way through a profile's body. It gives the results of the byte-by-byte way, to which it
 * leaves any line that is not plain. */
#ifndef CGD_READ_SKIM_H
#define CGD_READ_SKIM_H

#include "cgdelta.h"

/* Reads whole lines in place from the front of the text, and gives what is left. */
cgd_span cgd_skim(cgd *d, cgd_span text);

/* The bytes before the first line feed, or all of them. */
size_t cgd_line_length(cgd_span text);

#endif
