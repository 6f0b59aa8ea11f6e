/* Lets a reader try the comparison's first document, and give it up without a trace. */
#ifndef CGD_STORE_RECORDS_CHECKPOINT_H
#define CGD_STORE_RECORDS_CHECKPOINT_H

#include "store/records/records.h"

typedef struct cgd_checkpoint cgd_checkpoint;

/* Whether an earlier document has settled the events, and none of them can be this one's. */
bool cgd_records_rule_out(const cgd_records *records, cgd_span event);

/* NULL if a document has been opened before, or after a failure. */
cgd_checkpoint *cgd_records_save(cgd_records *records);

/* Undoes all records since, and takes back all memory that was given out since. */
void cgd_records_restore(cgd_records *records, const cgd_checkpoint *checkpoint);

#endif
