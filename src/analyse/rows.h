/* The store's items, seen through their pairing.
 *
 * Row n is the candidate's side of item n, and the base's side of the item that n was. So a renamed
 * function is one row, and whatever is kept by row number follows it. Not every number is a row:
 * some are on neither side. A cgd_row's handle is its number plus one. */
#ifndef CGD_ANALYSE_ROWS_H
#define CGD_ANALYSE_ROWS_H

#include "analyse/figures.h"
#include "analyse/pairing/pairing.h"
#include "config.h"

/* How much a sum of calls counts twice, because one call ran under another. */
typedef struct {
    int64_t certain;
    int64_t doubtful; /* it may be that much more */
} cgd_nesting;

typedef struct {
    const cgd_view *view;
    const cgd_nesting *nesting; /* by row, event and side; NULL if it is not known */
    bool overlap;               /* their costs are sums of calls, as with --inclusive */
    bool is_exact;              /* all cost is in rows */
    cgd_pairing pairing;
} cgd_rows;

/* A report's slack covers the pieces that the other report shows a function to have. A limit must
 * have proof, so it allows for all that the report omits. */
typedef enum { CGD_KNOWN_PIECES, CGD_ALL_OMITTED } cgd_allowance;

static inline uint32_t cgd_row_count(const cgd_rows *rows)
{
    return cgd_item_count(rows->view);
}

static inline uint32_t cgd_item_of_row(const cgd_rows *rows, uint32_t row, size_t side)
{
    return CGD_WITH_NAMES && side == CGD_BASE && rows->pairing.was != NULL ? rows->pairing.was[row]
                                                                           : row;
}

static inline uint32_t cgd_row_of_item(const cgd_rows *rows, uint32_t item, size_t side)
{
    return CGD_WITH_NAMES && side == CGD_BASE && rows->pairing.now != NULL ? rows->pairing.now[item]
                                                                           : item;
}

const cgd_item *cgd_row_item(const cgd_rows *rows, uint32_t row, size_t side);

/* Whether it has had a cost on that side, if only 0; and on either. */
bool cgd_row_is_on(const cgd_rows *rows, uint32_t row, size_t side);
bool cgd_is_row(const cgd_rows *rows, uint32_t row);
bool cgd_row_is_renamed(const cgd_rows *rows, uint32_t row);

/* The item whose name it goes by: the candidate's, unless it is in the base alone. */
uint32_t cgd_named_item(const cgd_rows *rows, uint32_t row);
bool cgd_row_has_whole_name(const cgd_rows *rows, uint32_t row);

/* As cgd_has_true_levels. */
bool cgd_row_has_true_levels(const cgd_rows *rows, uint32_t row, size_t side);

int64_t cgd_row_cost(const cgd_rows *rows, uint32_t row, size_t event, size_t side);
int64_t cgd_row_delta(const cgd_rows *rows, uint32_t row, size_t event);
void cgd_rows_figures(const cgd_rows *rows, uint32_t row, size_t event, cgd_allowance allowance,
                      cgd_figures *figures);

/* In any event. */
bool cgd_row_has_changed(const cgd_rows *rows, uint32_t row);
bool cgd_row_has_slack(const cgd_rows *rows, uint32_t row);

/* Two orders that do not depend on the order of the input: by name, and a quicker one by hash. */
bool cgd_name_precedes(const cgd_rows *rows, uint32_t left, uint32_t right);
bool cgd_key_precedes(const cgd_rows *rows, uint32_t left, uint32_t right);

/* Gives its names, status and handle. CGD_NONE is a function whose name is not known. */
void cgd_rows_describe(const cgd_rows *rows, uint32_t row, cgd_row *described);

/* Where the rows are files, objects or sums of calls, the view `keeps_own` costs among its calls.
 * This gives one in which the same items, under the same numbers, are functions with those costs;
 * it has no items if no calls were kept. The room must have a copy of the view, of its options, and
 * of each item. */
const cgd_view *cgd_view_of_functions(const cgd_view *view, cgd_arena *room);

#endif
