/* Reads the head of a regular file, for what its name cannot tell. */
#ifndef CGD_CLI_PEEK_H
#define CGD_CLI_PEEK_H

#include "cli/cli.h"

typedef enum {
    CGD_HOLDS_UNKNOWN, /* it is empty, or the comparison will say what is wrong with it */
    CGD_HOLDS_TEXT,    /* only a reader can tell more */
    CGD_HOLDS_PROFILE,
    CGD_HOLDS_SNAPSHOT,
    CGD_HOLDS_CAPTURE,
    CGD_HOLDS_FOREIGN /* another of Valgrind's tools wrote it, in a form that starts like a profile
                       */
} cgd_holding;

typedef struct {
    uint64_t pid; /* of its "pid:" line; 0 if it has none */
    bool is_empty;
    uint8_t holds; /* a cgd_holding */
} cgd_head;

/* A file that cannot be read gives a head of all zero. gzip is unpacked if `room`, which is only
 * borrowed, suffices. True if it was. */
bool cgd_peek_inside(const char *path, cgd_arena room, cgd_head *head);

#endif
