/* The calls as they were read, for those who store or draw them. */
#ifndef CGD_ANALYSE_ARCS_H
#define CGD_ANALYSE_ARCS_H

#include "analyse/result.h"
#include "analyse/rows.h"

/* As cgd_next_arc and its kin in cgdelta.h. The graph must be sealed. */
bool cgd_arcs_next(const cgd_rows *rows, cgd_arc *arc);
int64_t cgd_arcs_cost(const cgd_rows *rows, const cgd_arc *arc, size_t event, cgd_side side);
uint32_t cgd_arcs_function(const cgd_rows *rows, const cgd_row *row, bool *has_namesake);

#endif
