/* What is done with a call: it is kept, it hints at its callee, and it may count in a row. */
#ifndef CGD_STORE_RECORDS_CALLS_H
#define CGD_STORE_RECORDS_CALLS_H

#include "store/records/state.h"

/* After a document: charges the allocations that had to wait for its end. */
void cgd_settle_allocs(cgd_records *records);

#endif
