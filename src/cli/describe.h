/* Gives a folder's files their sides and their benchmarks, from their names and their heads. */
#ifndef CGD_CLI_DESCRIBE_H
#define CGD_CLI_DESCRIBE_H

#include "cli/tree.h"

/* Each entry comes with its folder's side. */
void cgd_describe_files(cgd_file_list *tree);

#endif
