/* What the readers call to record names, ids and costs. It picks the row that --by asks for. */
#ifndef CGD_TABLE_LEDGER_H
#define CGD_TABLE_LEDGER_H

#include "names/name.h"
#include "table/table.h"

#define CGD_NO_SYMBOL 0U   /* none was given, which reads as "???" */
#define CGD_LOST_SYMBOL 8U /* not known: its id was forgotten, or a report leaves it out */

/* What a joined name takes besides its two parts. */
#define CGD_JOIN_SIZE 3U

/* A count of pieces that ran out of bits. */
#define CGD_MANY_PIECES 511

typedef struct {
    cgd_symbol of[CGD_NAME_KINDS];
} cgd_place;

/* A bucket's tally is its pieces when the first input is a report, and otherwise its hint. */
typedef struct {
    cgd_place here;
    cgd_place callee;
    bool counts_pieces;
    bool negative; /* some cost was below 0 */
} cgd_ledger;

/* Whether rows depend on names of this kind. */
bool cgd_ledger_needs(const cgd *d, cgd_name_kind kind);

/* Keeps the name that has just been fed, and gives its symbol. */
cgd_symbol cgd_ledger_keep_name(cgd *d);

/* Adds each event's `value` to the place's row, on the current side. `place` is one of the two
 * above, whose names are safe from the ladder. */
void cgd_ledger_charge(cgd *d, cgd_place *place);

bool cgd_ledger_is_in_use(const cgd *d, uint64_t key);

/* `is_own_block` says that the id now gets its own costs. An unknown id gives CGD_NO_SYMBOL. */
void cgd_ledger_define_id(cgd *d, cgd_name_kind kind, uint64_t id, cgd_symbol symbol,
                          bool is_own_block);
cgd_symbol cgd_ledger_find_id(cgd *d, cgd_name_kind kind, uint64_t id, bool is_own_block);
void cgd_ledger_clear_ids(cgd *d);

/* A hint is the bit length of the cost that a name may yet turn out to have. */
void cgd_ledger_raise_hint(cgd *d, cgd_symbol symbol, uint32_t hint);
uint32_t cgd_ledger_hint(const cgd *d, const cgd_record *bucket);

/* How many more pieces the candidate's report lists than the base's. */
int32_t cgd_ledger_pieces(const cgd_record *bucket);
void cgd_ledger_add_pieces(const cgd *d, cgd_record *bucket, int32_t more);

#endif
