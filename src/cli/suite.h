/* Runs the comparisons that share one report. */
#ifndef CGD_CLI_SUITE_H
#define CGD_CLI_SUITE_H

#include "cli/cli.h"

/* Compares, lists or saves the benchmarks of the operands. */
void cgd_run_suite(cgd_cli *cli);

/* Compares each operand with the one before. */
void cgd_run_series(cgd_cli *cli);

#endif
