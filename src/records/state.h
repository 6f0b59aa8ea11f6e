/* The inside of cgd_records, for the files of this folder and for its owner. */
#ifndef CGD_RECORDS_STATE_H
#define CGD_RECORDS_STATE_H

#include "ledger/ledger.h"
#include "records/records.h"
#include "records/sides.h"

struct cgd_records {
    cgd_needs needs;
    cgd_fault *fault;
    cgd_ledger *ledger;
    cgd_arena arena; /* what is left of the block, until the ledger takes it all */
    bool is_roomy;
    bool has_pending;  /* the events' `pending` holds own cost that is not yet charged */
    bool counts_calls; /* rows depend on calls */
    cgd_sides sides;
    cgd_place places[2]; /* by role */
    uint64_t checksum;
    cgd_namer namer;
};

/* The struct must be all zero. Takes all of the arena. */
void cgd_records_init(cgd_records *records, cgd_ledger *ledger, const cgd_arena *arena);

/* An input begins. */
void cgd_records_begin(cgd_records *records, cgd_side input);

/* The last one has ended. */
void cgd_records_finish(cgd_records *records);

/* ---- Between the files of this folder ---- */

/* Charges the own cost that is pending, before its place changes. */
void cgd_records_flush(cgd_records *records);

/* Charges the events' values to the row that the place belongs to. */
void cgd_records_charge(cgd_records *records, cgd_role role);

/* Updates `needs.calls`. */
void cgd_records_review_calls(cgd_records *records);

#endif
