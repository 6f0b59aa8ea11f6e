/* Decides which side each document belongs to, and which documents make up one run. */
#ifndef CGD_STORE_RECORDS_SIDES_H
#define CGD_STORE_RECORDS_SIDES_H

#include "store/records/state.h"

/* Sets the needs' side. Gives whether the document may be a further part of the one before, in this
 * input, and so use its ids. */
bool cgd_sides_choose(cgd_records *records, const cgd_document *document);

/* After the last input. Refuses rows by a place that only one side names. */
void cgd_sides_finish(cgd_records *records);

#endif
