/* The verdicts of the limits. A limit fails only on proof: it is exceeded if the least possible
 * growth passes it, passed if the most possible does not, and otherwise undecided. */
#ifndef CGD_ANALYSE_GATE_H
#define CGD_ANALYSE_GATE_H

#include "analyse/causes.h"
#include "analyse/gated.h"

/* What there is to judge. */
typedef struct {
    cgd_rows *rows;
    cgd_causes *causes; /* or NULL */
    cgd_gated *gated;   /* or NULL */
} cgd_gate;

/* Sets the summary's `noise`, `significant` and `outcome`. */
void cgd_judge(const cgd_gate *gate, cgd_summary *summary);

/* As cgd_gated_total and cgd_next_verdict. */
void cgd_gate_total(const cgd_gate *gate, size_t event, cgd_figures *figures);
bool cgd_gate_next(const cgd_gate *gate, cgd_verdict *verdict);

#endif
