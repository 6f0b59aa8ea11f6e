/* Has the library tell what a file holds, where its head does not. */
#ifndef CGD_CLI_PROBE_H
#define CGD_CLI_PROBE_H

#include "cli/peek.h"

/* Reads no more than it must, in what is left of the block. CGD_HOLDS_TEXT is text that holds
 * nothing to compare. */
cgd_holding cgd_probe(cgd_cli *cli, const char *path);

#endif
