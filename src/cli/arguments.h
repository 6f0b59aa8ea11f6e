/* Walks the arguments as flags and their values. It gives them no meaning. */
#ifndef CGD_CLI_ARGUMENTS_H
#define CGD_CLI_ARGUMENTS_H

#include "cli/cli.h"

/* In the order of the names in arguments.c. */
typedef enum {
    CGD_FLAG_OPERAND,
    CGD_FLAG_HELP,
    CGD_FLAG_VERSION,
    CGD_FLAG_ALLOW_MISSING,
    CGD_FLAG_ALL,
    CGD_FLAG_NO_NORMALIZE,
    CGD_FLAG_NO_RENAMES,
    CGD_FLAG_INCLUSIVE,
    CGD_FLAG_EXACT,
    CGD_FLAG_FORMAT,
    CGD_FLAG_BY,
    CGD_FLAG_SHOW,
    CGD_FLAG_SORT,
    CGD_FLAG_TOP,
    CGD_FLAG_THRESHOLD,
    CGD_FLAG_MATCH,
    CGD_FLAG_CALLERS,
    CGD_FLAG_MEMORY,
    CGD_FLAG_COLOR,
    CGD_FLAG_NOISE,
    CGD_FLAG_HISTORY,
    CGD_FLAG_BASE_SUFFIX,
    CGD_FLAG_PAIRS,
    CGD_FLAG_SNAPSHOT,
    CGD_FLAG_WRITE,
    CGD_FLAG_MOD_FUNCNAME,
    CGD_FLAG_MOD_FILENAME,
    CGD_FLAG_DEFINE,
    CGD_FLAG_LIMIT_DROP,
    CGD_FLAG_LIMIT_FUNCTION,
    CGD_FLAG_LIMIT,
    CGD_FLAG_INCLUDE,
    CGD_FLAG_EXCLUDE,
    CGD_FLAG_END,
    CGD_FLAG_FAULT
} cgd_flag;

/* A copy walks on from the same place. */
typedef struct {
    cgd_cli *cli;
    char *const *next;
    char *const *end;
    bool only_operands;
    const char *argument; /* as typed */
    const char *value;    /* of the flag, or the operand itself */
} cgd_arguments;

/* CGD_FLAG_FAULT follows an error, which has been printed. */
cgd_flag cgd_next_flag(cgd_arguments *walk);

#endif
