/* The verdicts of the limits. A limit fails only on proof: it is exceeded if the least possible
 * growth passes it, passed if the most possible does not, and otherwise undecided. */
#ifndef CGD_COMPARE_GATE_H
#define CGD_COMPARE_GATE_H

#include "cgdelta.h"

/* Sets the summary's `significant` and `outcome`. */
void cgd_judge(cgd *d);

#endif
