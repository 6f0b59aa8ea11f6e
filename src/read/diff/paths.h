/* The two paths in the head of a file's patch. */
#ifndef CGD_READ_DIFF_PATHS_H
#define CGD_READ_DIFF_PATHS_H

#include "cgdelta.h"

/* Copies the path that `text` starts with, less git's quoting or diff's time, to `out`, which must
 * have room for all of the text. "/dev/null" gives an empty one. */
cgd_span cgd_read_diff_path(cgd_span text, char *out);

/* Leaves of both sides' paths what lies inside the project: not "a/" and "b/", nor the two folders
 * that diff -r was given. */
void cgd_strip_diff_prefixes(cgd_span *paths);

#endif
