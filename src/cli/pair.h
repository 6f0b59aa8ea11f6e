#ifndef CGD_CLI_PAIR_H
#define CGD_CLI_PAIR_H

#include "cli/cli.h"

/* Compares two files, or the two sides of one stream; or saves one file as a snapshot. */
void cgd_run_pair(cgd_cli *cli);

/* ---- The parts of that, for a series. Each that fails has already said why. ---- */

/* The longest name of a file on common systems, and its NUL. */
#define CGD_SCENARIO_SIZE (CGD_WITH_CI ? 256U : 1U)

bool cgd_check_pair_options(cgd_cli *cli);

/* Gives the operands' finished comparison, or NULL. It names its scenario in `name`, which must
 * last as long as the comparison. */
cgd *cgd_compare_pair(cgd_cli *cli, char *name);

#endif
