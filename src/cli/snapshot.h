/* --snapshot. Each function that fails has already said why. */
#ifndef CGD_CLI_SNAPSHOT_H
#define CGD_CLI_SNAPSHOT_H

#include "cli/cli.h"

/* Keeps only the outputs that one side can give, and refuses the others. */
bool cgd_prepare_snapshot(cgd_cli *cli);

/* Saves one file's finished comparison, if it is whole. */
bool cgd_save_snapshot(cgd_cli *cli, cgd *d);

/* A folder's benchmarks are saved between a beginning and an end. Whenever the run stops, the
 * folder reads as it did before, or as just those benchmarks; the latter only if there was no
 * error. */
bool cgd_begin_snapshots(cgd_cli *cli);
bool cgd_save_benchmark(cgd_cli *cli, cgd *d, uint64_t repeats);
void cgd_end_snapshots(cgd_cli *cli);

#endif
