/* Keeps the paths of stacks, for a flame graph. */
#ifndef CGD_STORE_RECORDS_PATHS_H
#define CGD_STORE_RECORDS_PATHS_H

#include "store/records/records.h"

/* Adds the figures to the path at `parent` (0 for a stack's root) and then the own function. Gives
 * that path, or 0 once it cannot be kept: the rest of the stack is then left out. */
uint32_t cgd_records_path(cgd_records *records, uint32_t parent);

#endif
