/* The records that a program hands over by itself: cgd_begin_records and its kin in cgdelta.h. */
#ifndef CGD_READ_DIRECT_H
#define CGD_READ_DIRECT_H

#include "base/fault.h"
#include "store/records/records.h"

void cgd_direct_begin(cgd_records *records, const char *const *events, size_t event_count,
                      cgd_fault *fault);
void cgd_direct_place(cgd_records *records, const char *file, const char *object);
void cgd_direct_cost(cgd_records *records, const char *function, const int64_t *costs,
                     cgd_fault *fault);
void cgd_direct_call(cgd_records *records, const char *caller, const char *callee, uint64_t count,
                     const int64_t *costs, cgd_fault *fault);

#endif
