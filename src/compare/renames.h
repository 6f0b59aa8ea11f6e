/* Pairs functions that vanished with functions that appeared. docs/renames.md has the rules.
 *
 * The candidates are sorted three ways, by cost, by name and by reversed name, and each is tried
 * against its next few neighbours only, so the work is n log n and the input's order plays no part.
 * Each likely pair is a link. Links with the same edit pool their points, and two functions are
 * paired when each is the other's one best link. */
#ifndef CGD_COMPARE_RENAMES_H
#define CGD_COMPARE_RENAMES_H

#include "cgdelta.h"

/* Merges each pair into one row of the list. Works in the table's free space; with too little, it
 * pairs nothing and says that memory was full. */
void cgd_pair_renames(cgd *d);

#endif
