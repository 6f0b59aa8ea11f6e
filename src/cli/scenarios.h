#ifndef CGD_CLI_SCENARIOS_H
#define CGD_CLI_SCENARIOS_H

#include "cli/cli.h"

/* Compares, or saves, a suite's scenarios one after another in the same memory. */
void cgd_run_suite(cgd_cli *cli);

#endif
