/* Whether the books of two sides can be compared, and how exactly. Failures go to the fault. */
#ifndef CGD_ANALYSE_CHECKS_H
#define CGD_ANALYSE_CHECKS_H

#include "store/ledger.h"

void cgd_check_sides(const cgd_ledger *ledger);

/* Sets `exact` and `gave_up_figures`. */
void cgd_check_exactness(cgd_summary *summary, cgd_ledger *ledger);

#endif
