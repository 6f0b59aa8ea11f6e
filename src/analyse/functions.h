/* Where the rows are files, objects or sums of calls, functions' own costs are among the calls. */
#ifndef CGD_ANALYSE_FUNCTIONS_H
#define CGD_ANALYSE_FUNCTIONS_H

#include "store/view.h"

/* For a view that `keeps_own`: one in which the same items, under the same numbers, are functions
 * with their own costs. It has no items if no calls were kept. The room must have a copy of the
 * view, of its options, and of each item. */
const cgd_view *cgd_view_of_functions(const cgd_view *view, cgd_arena *room);

#endif
