/* What is given up when the block is full, least valuable first, and why the answer stays true.
 *
 * 1. Lines that were kept for a diff or a snapshot; then sites; then calls, cheapest first.
 * 2. Names: first all but their short forms, then those too. No figure changes.
 * 3. Figures, which are rows and ids, ranked together.
 *    - A row's costs are added to the spill counters that its key picks. An item made afterwards is
 *      flagged late on each side whose counters are then above 0, and a late item's slack is its
 *      counter's final value.
 *    - Cost under a forgotten id is summed as lost, and added to every slack.
 *
 * Each unit of a function's cost is thus in its item, in its own spill counter, or lost. Costs are
 * never negative here (that is refused), so the figure is a lower bound and counters only grow,
 * which makes figure + counter + lost an upper bound. An item that is not late has never been
 * folded, since folding always leaves a counter above 0. Totals are kept apart, and stay exact.
 *
 * Each squeeze frees a fixed share of the block in a few passes, so time is linear. */
#ifndef CGD_STORE_ROOM_H
#define CGD_STORE_ROOM_H

#include "store/state.h"

/* Kept free for the rounding of regions and indexes, and for a new entry's share of its index. */
#define CGD_ROOM_MARGIN 48U

/* Gives up lines, sites or some calls. False if there are none. Items may get new numbers. */
bool cgd_give_up_extras(cgd_store *store);

/* Lets the regions grow by `size`, which must leave them CGD_ROOM_MARGIN. Any item may move, lose
 * its name or go. */
void cgd_make_room(cgd_store *store, size_t size);

/* Lets the side's list of calls grow. False if all calls had to go. No function does. */
bool cgd_make_room_for_call(cgd_store *store, cgd_side side);

/* Takes memory from the regions for good; NULL if they cannot spare that much. */
void *cgd_take_room(cgd_store *store, size_t size);

/* Called when an item has been given a cost and the block has been full. Gives it up if it is half
 * a row, or if it is the latest and the next squeeze would, which costs far less. */
void cgd_review_item(cgd_store *store, uint32_t number);

#endif
