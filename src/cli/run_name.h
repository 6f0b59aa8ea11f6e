/* What the names of Valgrind's, gungraun's and iai-callgrind's files say. */
#ifndef CGD_CLI_RUN_NAME_H
#define CGD_CLI_RUN_NAME_H

#include "cli/tree.h"

/* The name that all files of one run share: "X.out" for X.out.<pid>[.<part>][-<thread>] and for
 * gungraun's X[.<pid>][.t1.p1].out. `name` gets at most the path's length, and a NUL. A head with
 * no pid gets the one in the path, if that surely is one. */
void cgd_name_run(cgd_span path, cgd_head *head, char *name);

/* Whether `path` is `process` with the number of a thread put in. */
bool cgd_is_thread_of(cgd_span path, cgd_span process);

/* The ".old" or ".base@NAME" that marks a file as a saved baseline; empty if it has none. */
cgd_span cgd_baseline_suffix(cgd_span path);

/* Whether it is surely one, as X.out.old is and model.old is not. */
bool cgd_is_saved_run(cgd_span path);

/* Gives a folder's files their sides and their benchmarks, from their names and their heads. Each
 * comes with its folder's side. */
void cgd_describe_files(cgd_file_list *tree);

#endif
