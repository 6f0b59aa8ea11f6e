/* Output files. One is written under a temporary name and renamed once it is whole, so a reader
 * finds the old file or the new one. Each function that fails has already said why. */
#ifndef CGD_CLI_OUTPUT_H
#define CGD_CLI_OUTPUT_H

#include "cli/cli.h"

bool cgd_output_open(cgd_cli *cli, cgd_output *output);

/* Without `keep`, or after a failed write, the file that was there stays. */
bool cgd_output_close(cgd_cli *cli, cgd_output *output, bool keep);

/* The same for all of the run's outputs. None is kept unless all could be written. */
bool cgd_open_outputs(cgd_cli *cli);
void cgd_close_outputs(cgd_cli *cli, bool keep);

/* Whether a file has a temporary name: it is being written, or its run was killed. */
bool cgd_is_draft(cgd_span path);

#endif
