/* Corrects the rows of --inclusive and --callers, whose sums count a call that ran under another
 * twice. Where the calls cannot tell how often that was, a row gets bounds. */
#ifndef CGD_ANALYSE_OVERLAP_H
#define CGD_ANALYSE_OVERLAP_H

#include "analyse/figures.h"
#include "store/graph/web.h"

/* Once, on a sealed graph whose cycles have been found. */
void cgd_correct_overlap(const cgd_graph *graph);

/* Widens the figures that cgd_bucket_figures gave. */
void cgd_allow_for_overlap(const cgd_graph *graph, const cgd_record *bucket, size_t event,
                           cgd_figures *figures);

#endif
