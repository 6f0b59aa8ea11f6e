/* The verdicts of the limits. A limit fails only on proof: it is exceeded if the least possible
 * growth passes it, passed if the most possible does not, and otherwise undecided. */
#ifndef CGD_COMPARE_GATE_H
#define CGD_COMPARE_GATE_H

#include "compare/rows.h"

/* Sets the summary's `noise`, `significant` and `outcome`. */
void cgd_judge(cgd_rows *rows, cgd_summary *summary);

/* As cgd_next_verdict. */
bool cgd_gate_next(cgd_rows *rows, cgd_verdict *verdict);

#endif
