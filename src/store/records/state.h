/* The inside of cgd_records, for the files of this folder and for its owner. */
#ifndef CGD_STORE_RECORDS_STATE_H
#define CGD_STORE_RECORDS_STATE_H

#include "store/graph/graph.h"
#include "store/graph/tree.h"
#include "store/lines/sheet.h"
#include "store/records/records.h"
#include "store/records/sides.h"

struct cgd_records {
    cgd_needs needs;
    cgd_fault *fault;
    cgd_ledger *ledger;
    cgd_arena arena; /* what is left of the block, until the ledger takes it all */
    bool is_roomy;
    bool has_pending;    /* the events' `pending` holds own cost that is not yet charged */
    bool counts_calls;   /* rows depend on calls */
    bool watches_blocks; /* see cgd_records_watch_block */
    bool is_new_block;   /* a function has been named since that was last called */
    uint8_t documents;   /* counts round */
    cgd_graph *graph;    /* or NULL */
    cgd_tree *tree;      /* or NULL */
    cgd_sheet *sheet;    /* or NULL */
    cgd_sides sides;
    cgd_place places[2]; /* by role */
    uint64_t checksum;
    cgd_namer namer;
};

/* The struct must be all zero. Takes all of the arena. */
void cgd_records_init(cgd_records *records, cgd_ledger *ledger, const cgd_arena *arena);

/* From now on, calls go into the graph, which must be all zero. */
void cgd_records_keep_calls(cgd_records *records, cgd_graph *graph);

/* An input begins. */
void cgd_records_begin(cgd_records *records, cgd_side input);

/* The last one has ended. */
void cgd_records_finish(cgd_records *records);

/* ---- Between the files of this folder ---- */

/* Charges the own cost that is pending, before its place changes. */
void cgd_records_flush(cgd_records *records);

/* Charges the events' values to the row that the place belongs to. */
void cgd_records_charge(cgd_records *records, cgd_role role);

/* Takes the sheet's room, once the ledger is laid out. */
void cgd_records_open_sheet(cgd_records *records);

/* Adds the events' values to the sheet. */
void cgd_records_charge_line(cgd_records *records);

/* Tells the graph of the own cost that has just been charged. */
void cgd_records_watch_block(cgd_records *records);

/* Updates `needs.calls`. */
void cgd_records_review_calls(cgd_records *records);

#endif
