/* Reads the head of a regular file, for what its name cannot tell. */
#ifndef CGD_CLI_PEEK_H
#define CGD_CLI_PEEK_H

#include "cli/cli.h"

typedef struct {
    uint64_t pid; /* of its "pid:" line; 0 if it has none */
    bool is_empty;
    bool
        is_foreign; /* another of Valgrind's tools wrote it, in a form that starts like a profile */
} cgd_head;

/* A file that cannot be read gives all zero; the comparison will say what is wrong with it. */
cgd_head cgd_peek(const char *path);

#endif
