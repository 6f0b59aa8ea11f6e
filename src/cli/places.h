/* Tells when two paths are one file, so that no output replaces an input or another output. Each
 * check that fails has already said why. */
#ifndef CGD_CLI_PLACES_H
#define CGD_CLI_PLACES_H

#include "cli/cli.h"

/* Whether the path is "-": standard input, or for an output, standard output. */
bool cgd_is_standard_file(const char *path);

typedef struct {
    cgd_port_info is; /* CGD_PORT_SPECIAL for "-", and after a failure */
    cgd_port_result result;
} cgd_path_info;

/* For NULL, what standard input is redirected from. */
cgd_path_info cgd_inspect(const char *path);
bool cgd_exists(const char *path);

/* Devices and pipes can be shared, so they do not count. */
bool cgd_is_one_file(const char *left, const char *right);

/* The standard file that a path leads to, such as /dev/stderr; CGD_PORT_STDIN if it is neither of
 * the two for output. Opening such a path anew would empty the file that it is redirected to. */
cgd_port_file cgd_standard_output_at(const char *path);

/* Refuses an output that is the same file as `input`, which may be "-". */
bool cgd_check_outputs_apart(cgd_cli *cli, const char *input);

/* Refuses more than `most` of the run's outputs at one path; NULL or "-" is standard output. */
bool cgd_check_unshared(cgd_cli *cli, const char *path, size_t most);

#endif
