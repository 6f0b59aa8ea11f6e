/* The flags: their table, their help, and how they are read into the settings of a run. */
#ifndef CGD_CLI_FLAGS_H
#define CGD_CLI_FLAGS_H

#include "cli/cli.h"

/* False if there is to be no run: after an error, which has been printed, or after --help. */
bool cgd_read_flags(cgd_cli *cli, size_t count, char *const *arguments);

void cgd_put_usage(const cgd_sink *sink, const cgd_cli *cli);
void cgd_put_help(const cgd_sink *sink, const cgd_cli *cli);

#endif
