/* The spelling of derived events: "NAME=SUM". */
#ifndef CGD_STORE_DEFINE_H
#define CGD_STORE_DEFINE_H

#include "base/fault.h"

#define CGD_MOST_DEFINES 250U

/* Refuses any that is misspelt. */
void cgd_check_defines(const cgd_list *defines, cgd_fault *fault);

/* Whether trimmed text is well spelt. */
bool cgd_is_definition(cgd_span text);

/* One term of a sum: EVENT, 10*EVENT, 10 EVENT or EVENT*10. */
bool cgd_eat_term(cgd_span *sum, cgd_span *event, uint64_t *weight);

#endif
