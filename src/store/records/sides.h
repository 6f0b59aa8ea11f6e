/* Decides which side each document belongs to, and which documents make up one run. */
#ifndef CGD_STORE_RECORDS_SIDES_H
#define CGD_STORE_RECORDS_SIDES_H

#include "store/ledger.h"
#include "store/records/records.h"

typedef struct {
    cgd_side input;
    cgd_side current;
    uint8_t frames;     /* a bit for each side whose frame was seen in this input */
    bool is_unended;    /* all of the latest run's parts so far were interim */
    bool has_places[2]; /* by side: it names files, or objects if rows are by those */
    cgd_side run_side;
    cgd_run first; /* of that run's parts */
    cgd_run latest;
} cgd_sides;

/* `has_document` says that the current input has had one. */
void cgd_sides_frame(cgd_sides *sides, cgd_ledger *ledger, cgd_side side, bool has_document);

/* Sets `current`. Gives whether the document may be a further part of the one before, in this
 * input, and so use its ids. */
bool cgd_sides_choose(cgd_sides *sides, cgd_ledger *ledger, const cgd_document *document,
                      bool has_document);

/* After each document: puts what the namer has seen down to its side. */
void cgd_sides_take_names(cgd_sides *sides, cgd_ledger *ledger, cgd_namer *namer);

/* Fails, with the side and what it lacks in place of the message's two '%'. */
void cgd_sides_refuse_places(const cgd_ledger *ledger, cgd_side side, const char *message);

/* After the last input. The second refuses rows by a place that only one side names. */
void cgd_sides_end_run(cgd_sides *sides, cgd_ledger *ledger);
void cgd_sides_check_places(const cgd_sides *sides, const cgd_ledger *ledger);

#endif
