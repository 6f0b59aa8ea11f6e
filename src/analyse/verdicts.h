/* The verdicts of the limits. A limit fails only on proof: it is exceeded if the least possible
 * growth passes it, passed if the most possible does not, and otherwise undecided. */
#ifndef CGD_ANALYSE_VERDICTS_H
#define CGD_ANALYSE_VERDICTS_H

#include "analyse/causes.h"

/* What there is to judge. */
typedef struct {
    cgd_listing *listing;
    cgd_causes *causes; /* NULL in a build without them */
    cgd_doubt *doubt;   /* all zero at first; NULL without limits */
    const cgd_summary *summary;
} cgd_judge;

/* Sets the summary's `noise`, `significant`, `is_absorbed`, `outcome` and `doubt`. */
void cgd_give_verdicts(const cgd_judge *judge, cgd_summary *summary);

/* As cgd_gated_total and cgd_next_verdict. */
void cgd_judged_total(const cgd_judge *judge, size_t event, cgd_figures *figures);
bool cgd_judge_next(const cgd_judge *judge, cgd_verdict *verdict);

#endif
