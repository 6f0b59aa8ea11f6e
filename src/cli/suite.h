/* Runs a suite. Each function that fails has already said why. */
#ifndef CGD_CLI_SUITE_H
#define CGD_CLI_SUITE_H

#include "cli/listing.h"

/* Compares, lists or saves the benchmarks of the operands. */
void cgd_run_suite(cgd_cli *cli);

/* ---- The parts of that, for a series ---- */

/* Lists the operands' benchmarks. False if there is none. */
bool cgd_find_benchmarks(cgd_cli *cli, cgd_listing *listing);

/* A report in room from the block, or NULL. It fills in the plan's targets. */
cgd_report *cgd_open_report(cgd_cli *cli, cgd_plan *plan, size_t most);

/* Adds every benchmark to the report, and the suite's notes. */
void cgd_fill_report(const cgd_listing *listing, const cgd_plan *plan, cgd_report *report);

#endif
