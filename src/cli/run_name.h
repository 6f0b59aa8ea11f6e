#ifndef CGD_CLI_RUN_NAME_H
#define CGD_CLI_RUN_NAME_H

#include "cgdelta.h"

/* The name that all files of one run share: "X.out" for X.out.<pid>[.<part>][-<thread>] and for
 * gungraun's X.t1.p1.out. `name` gets at most the path's length, and a NUL. */
void cgd_name_run(cgd_span path, char *name);

#endif
