/* Runs one comparison through the library. Each function that fails has already said why. */
#ifndef CGD_CLI_COMPARE_H
#define CGD_CLI_COMPARE_H

#include "cli/cli.h"

/* Splits "@GLOB:REGEX", and gives the REGEX. A plain pattern has an empty glob. */
const char *cgd_split_pattern(const char *pattern, cgd_span *glob);

/* A fresh comparison, or NULL. `options` are the run's or a copy, and get the patterns of their
 * scenario. */
cgd *cgd_start(cgd_cli *cli, cgd_options *options);

bool cgd_feed_file(cgd_cli *cli, cgd *d, cgd_side side, const char *path);

/* `path` is what a failure is blamed on, or NULL. */
bool cgd_conclude(cgd_cli *cli, cgd *d, const char *path);

/* Raises the status by the verdicts, and says what would decide those that must be decided. */
void cgd_judge_run(cgd_cli *cli, const cgd *d);

#endif
