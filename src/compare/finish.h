#ifndef CGD_COMPARE_FINISH_H
#define CGD_COMPARE_FINISH_H

#include "cgdelta.h"

/* Checks that the sides can be compared, then makes the rows and the summary. */
void cgd_compare(cgd *d);

#endif
