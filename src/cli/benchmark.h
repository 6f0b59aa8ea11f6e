/* Compares, or saves, one benchmark of a suite. */
#ifndef CGD_CLI_BENCHMARK_H
#define CGD_CLI_BENCHMARK_H

#include "cli/listing.h"

/* Whether its files may hold an earlier run's, though they are not refused for it. */
bool cgd_may_be_stale(const cgd_cli *cli, const cgd_benchmark *benchmark);

/* Raises the status, and packs the result for the report. A copy of its error lines is left in
 * `complaints`. */
void cgd_run_benchmark(cgd_cli *cli, const cgd_benchmark *benchmark, const cgd_plan *plan,
                       const cgd_sink *sink, cgd_complaints *complaints);

#endif
