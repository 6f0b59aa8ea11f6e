#ifndef CGD_CLI_SERIES_H
#define CGD_CLI_SERIES_H

#include "cli/cli.h"

/* Compares each operand with the one before, in the same memory. */
void cgd_run_series(cgd_cli *cli);

#endif
