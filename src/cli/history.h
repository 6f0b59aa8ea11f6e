/* Each benchmark's threshold of noise, from --noise and from its earlier totals in --history. */
#ifndef CGD_CLI_HISTORY_H
#define CGD_CLI_HISTORY_H

#include "cli/cli.h"

/* Reads any history file into the front of the block, and sets the options' `noise`. */
bool cgd_load_history(cgd_cli *cli);

/* After the run: warns of a history that was of no use, as its lines may have been misread. */
void cgd_review_history(cgd_cli *cli);

#endif
