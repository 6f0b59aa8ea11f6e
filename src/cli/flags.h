/* Reads the arguments into the run's settings. */
#ifndef CGD_CLI_FLAGS_H
#define CGD_CLI_FLAGS_H

#include "cli/cli.h"

typedef enum { CGD_DO_RUN, CGD_DO_HELP, CGD_DO_VERSION, CGD_DO_NOTHING } cgd_request;

/* CGD_DO_NOTHING follows an error, which has been printed. */
cgd_request cgd_read_flags(cgd_cli *cli, size_t count, char *const *arguments);

#endif
