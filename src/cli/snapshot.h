/* --snapshot. Each function that fails has already said why. */
#ifndef CGD_CLI_SNAPSHOT_H
#define CGD_CLI_SNAPSHOT_H

#include "cli/cli.h"

/* Keeps only the outputs that one side can give, and refuses the others. */
bool cgd_prepare_snapshot(cgd_cli *cli);

/* Writes a finished comparison of `input` alone to `path`, if it is whole. */
bool cgd_save_snapshot(cgd_cli *cli, cgd *d, const char *input, const char *path);

/* The same for one scenario, below the folder that --snapshot names. */
bool cgd_save_scenario(cgd_cli *cli, cgd *d, const char *input, const char *scenario);

#endif
