/* Reads the arguments into the run's settings. */
#ifndef CGD_CLI_FLAGS_H
#define CGD_CLI_FLAGS_H

#include "cli/cli.h"

/* False if there is to be no run: after an error, which has been printed, or after --help. */
bool cgd_read_flags(cgd_cli *cli, size_t count, char *const *arguments);

#endif
