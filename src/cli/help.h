#ifndef CGD_CLI_HELP_H
#define CGD_CLI_HELP_H

#include "cli/cli.h"

void cgd_put_usage(const cgd_sink *sink, const cgd_cli *cli);
void cgd_put_help(const cgd_sink *sink, const cgd_cli *cli);
void cgd_put_version(const cgd_sink *sink, const cgd_cli *cli);

#endif
