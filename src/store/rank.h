/* What each item and id is worth to the answer. These are guesses: no bound depends on them. */
#ifndef CGD_STORE_RANK_H
#define CGD_STORE_RANK_H

#include "store/state.h"

/* A rank is the bit length of a cost. Those past 2^46 share one, since a squeeze counts by rank on
 * a small stack. The top one is for names that are in use. */
#define CGD_TOP_RANK 47U

/* What a squeeze takes from an item, in the order of room.h. */
typedef enum { CGD_WHOLE_NAMES, CGD_ANY_NAMES, CGD_FIGURES } cgd_rung;

/* On this rung, where giving it up frees `size` bytes; below CGD_TOP_RANK. */
uint32_t cgd_rank_of_item(const cgd_store *store, const cgd_item *item, cgd_rung rung, size_t size);

uint32_t cgd_rank_of_id(const cgd_store *store, const cgd_id *id);

/* The rank of all that the costlier side has been charged so far. */
uint32_t cgd_rank_of_profile(const cgd_store *store);

/* Whether the item has a cost on one side only, which may well equal what was folded on the other.
 * Its row would show all of that cost as a change, and stand above true ones. */
bool cgd_is_half_a_row(const cgd_store *store, const cgd_item *item);

#endif
