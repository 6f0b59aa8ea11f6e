/* The files that help to explain profiles: --diff and --symbols. Each is read once, so it may be a
 * pipe, and serves every comparison of the run. */
#ifndef CGD_CLI_AIDS_H
#define CGD_CLI_AIDS_H

#include "cli/cli.h"

/* Reads them into the front of the block. False, having said why, if one cannot be used. */
bool cgd_load_aids(cgd_cli *cli);

/* Gives the options the symbols of the operand at `base`, and of the next. */
void cgd_choose_symbols(cgd_cli *cli, size_t base);

#endif
