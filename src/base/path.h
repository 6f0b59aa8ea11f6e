/* Paths of source files and objects, compared by their parts. "a/./b", "a//b" and "a/x/../b" are
 * all "a/b". */
#ifndef CGD_BASE_PATH_H
#define CGD_BASE_PATH_H

#include "cgdelta.h"

/* Takes the last part off the path, and gives it. Empty if none is left. */
cgd_span cgd_eat_last_part(cgd_span *path);

/* Takes the parts that both paths end with off them, and gives their number. */
uint32_t cgd_eat_shared_end(cgd_span *left, cgd_span *right);

bool cgd_has_parts(cgd_span path);
bool cgd_is_same_path(cgd_span left, cgd_span right);

/* `endings` has a '|' after each. */
bool cgd_path_ends_in(cgd_span path, const char *endings);

/* Whether it lies where a system, a compiler or a package manager keeps other people's code. */
bool cgd_is_system_path(cgd_span path);

#endif
