/* A document of samples, whose events are not listed but turn up one by one.
 *
 * The ledger settles its events at the first document. So that one is opened with its first event,
 * those that the options name, and some spares, which only "all" and snapshots keep. A spare takes
 * the name of the next new event, and is dropped if none comes. */
#ifndef CGD_STORE_RECORDS_SAMPLES_H
#define CGD_STORE_RECORDS_SAMPLES_H

#include "store/records/records.h"

/* All zero at first. */
typedef struct {
    char *names; /* of the events that this document has had, with blanks between */
    size_t length;
    size_t count;
    bool is_first; /* of the comparison */
    bool has_spares;
} cgd_samples;

void cgd_samples_open(cgd_samples *samples, cgd_records *records, cgd_span first_event);

typedef struct {
    size_t column; /* for cgd_records_figure */
    bool is_kept;
    bool is_lead; /* its samples are to be counted, with cgd_records_samples */
} cgd_sample_event;

/* An event's name is one word, and starts with a letter. */
cgd_sample_event cgd_samples_event(cgd_samples *samples, cgd_records *records, cgd_span name);

/* Before cgd_records_close. Fails if an event that is needed never came. */
void cgd_samples_close(const cgd_samples *samples, cgd_records *records);

#endif
