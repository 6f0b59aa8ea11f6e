#ifndef CGD_CLI_PAIR_H
#define CGD_CLI_PAIR_H

#include "cli/cli.h"

/* Compares two files, or the two sides of one stream; or lists or saves one file. */
void cgd_run_pair(cgd_cli *cli);

/* The longest name of a file on common systems, and its NUL. */
#define CGD_NAME_SIZE (CGD_WITH_CI ? 256U : 1U)

/* Gives the operands' finished comparison; or NULL, having said why. It puts the benchmark's name
 * in `name`, which must last as long as the comparison. */
cgd *cgd_compare_pair(cgd_cli *cli, char *name);

#endif
