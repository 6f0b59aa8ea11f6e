/* Runs files through the library. Each function that fails has already said why. */
#ifndef CGD_CLI_FEED_H
#define CGD_CLI_FEED_H

#include "cli/cli.h"

/* Whether the path is "-": standard input, or for an output, standard output. */
bool cgd_is_standard_file(const char *path);

/* Gives each chunk of a file ("-" for standard input) to `take`, until that returns false. */
bool cgd_read_file(cgd_cli *cli, const char *path, bool (*take)(void *context, cgd_span chunk),
                   void *context);

/* A fresh comparison in what is left of the block, or NULL. */
cgd *cgd_start(cgd_cli *cli, const cgd_options *options);

typedef enum { CGD_FED, CGD_PASSED_OVER, CGD_NOT_FED } cgd_feeding;

/* With `may_pass_over`, a file that holds no profile is no error. */
cgd_feeding cgd_feed(cgd_cli *cli, cgd *d, cgd_side side, const char *path, bool may_pass_over);

/* What messages call a path. */
const char *cgd_input_name(const char *path);

#endif
