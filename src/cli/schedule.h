/* Runs a suite's benchmarks: in workers if the port has them and the suite is worth it, and else
 * one after another. The report gets the same bytes either way. */
#ifndef CGD_CLI_SCHEDULE_H
#define CGD_CLI_SCHEDULE_H

#include "cli/listing.h"

void cgd_run_benchmarks(const cgd_listing *listing, const cgd_plan *plan, cgd_report *report);

#endif
