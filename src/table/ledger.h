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
    bool is_simple; /* one event, rows by function, and neither calls nor pieces to count */
    bool negative;  /* some cost was below 0 */
} cgd_ledger;

static inline uint64_t cgd_key_of(cgd_symbol symbol)
{
    return symbol & ~(uint64_t)CGD_TRAITS;
}

static inline void cgd_set_tally(cgd_record *bucket, uint32_t tally)
{
    bucket->flags =
        (uint16_t)((bucket->flags & ((1U << CGD_TALLY_SHIFT) - 1U)) | tally << CGD_TALLY_SHIFT);
}

/* Whether rows depend on names of this kind. */
bool cgd_ledger_needs(const cgd *d, cgd_name_kind kind);

/* Keeps the name that has just been fed, and gives its symbol. */
cgd_symbol cgd_ledger_keep_name(cgd *d);

/* Adds each event's `value` to the place's row, on the current side. `place` is one of the two
 * above, whose names are safe from the ladder. */
void cgd_ledger_charge(cgd *d, cgd_place *place);

/* A short cut for cgd_events_count and then a charge to `here`, where one event is kept and the row
 * is that of a named function. If it does not apply, it does nothing and returns false. */
bool cgd_ledger_count_simply(cgd *d, int64_t cost);

static inline bool cgd_ledger_is_in_use(const cgd_ledger *ledger, uint64_t key)
{
    return key == cgd_key_of(ledger->here.of[CGD_FUNCTION]) ||
           key == cgd_key_of(ledger->here.of[CGD_FILE]) ||
           key == cgd_key_of(ledger->here.of[CGD_OBJECT]) ||
           key == cgd_key_of(ledger->callee.of[CGD_FUNCTION]);
}

/* A hint is the bit length of the cost that a name may yet turn out to have. */
void cgd_ledger_raise_hint(cgd *d, cgd_symbol symbol, uint32_t hint);
uint32_t cgd_ledger_hint(const cgd *d, const cgd_record *bucket);

/* How many more pieces the candidate's report lists than the base's. */
int32_t cgd_ledger_pieces(const cgd_record *bucket);
void cgd_ledger_add_pieces(const cgd *d, cgd_record *bucket, int32_t more);

#endif
