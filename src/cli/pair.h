#ifndef CGD_CLI_PAIR_H
#define CGD_CLI_PAIR_H

#include "cli/cli.h"

/* Compares two files, or the two sides of one stream; or saves one file as a snapshot. */
void cgd_run_pair(cgd_cli *cli);

#endif
