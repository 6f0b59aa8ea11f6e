/* Reads the head of a regular file, for what its name cannot tell. */
#ifndef CGD_CLI_PEEK_H
#define CGD_CLI_PEEK_H

#include "cli/cli.h"

#define CGD_GZ ".gz"

/* A snapshot starts with this and a count, if it sums more processes than commands. */
#define CGD_REPEATS_LINE "# repeated processes: "

typedef enum {
    CGD_HOLDS_UNKNOWN, /* the comparison will read it, or say what is wrong with it */
    CGD_HOLDS_NOTHING, /* it is empty, even if packed */
    CGD_HOLDS_OTHER,   /* a log, or what another of Valgrind's tools wrote */
    CGD_HOLDS_PROFILE,
    CGD_HOLDS_SNAPSHOT,
    CGD_HOLDS_CAPTURE
} cgd_holding;

typedef struct {
    uint64_t pid;     /* of its "pid:" line; 0 if it has none */
    uint64_t command; /* a hash of its "cmd:" line */
    uint64_t repeats; /* of a snapshot */
    cgd_holding holds;
    bool is_packed;
    bool is_named_by_command; /* the last number in its name is in its "cmd:" line too */
} cgd_head;

/* Both borrow what is left of the block, and say nothing of a failure. The first reads a few lines.
 * Where those leave `holds` unknown, the second has the library read on until it can tell. */
void cgd_peek(cgd_cli *cli, const char *path, cgd_head *head);
cgd_holding cgd_probe(cgd_cli *cli, const char *path);

#endif
