/* Walks the arguments as flags and their values. It gives them no meaning. */
#ifndef CGD_CLI_ARGUMENTS_H
#define CGD_CLI_ARGUMENTS_H

#include "cli/cli.h"

/* How a flag's value is read, and the type of the field that it goes to. */
typedef enum {
    CGD_FLAG_OPERAND, /* no flag at all */
    CGD_FLAG_REQUEST, /* bool; it has no value, and the arguments after it are not read */
    CGD_FLAG_SWITCH,  /* bool; it has no value */
    CGD_FLAG_STRING,  /* const char * */
    CGD_FLAG_LIST,    /* cgd_list; it may repeat */
    CGD_FLAG_PERCENT, /* cgd_ratio */
    CGD_FLAG_COUNT,   /* size_t */
    CGD_FLAG_MEMORY,  /* size_t, in bytes */
    CGD_FLAG_KEY,     /* cgd_by */
    CGD_FLAG_COLOR,   /* cgd_color */
    CGD_FLAG_NAMES,   /* cgd_names */
    CGD_FLAG_FORMAT,  /* of the first output */
    CGD_FLAG_OUTPUT   /* one more output */
} cgd_flag_kind;

/* A row of flag_table.h: its kind, whether this build has it, and its field's offset in cgd_cli. */
typedef uint16_t cgd_flag;

#define CGD_FLAG(kind, is_built_in, offset) ((offset) << 5U | ((is_built_in) ? 16U : 0U) | (kind))

static inline cgd_flag_kind cgd_kind_of_flag(cgd_flag flag)
{
    return (cgd_flag_kind)(flag & 15U);
}

static inline bool cgd_is_flag_built_in(cgd_flag flag)
{
    return (flag & 16U) != 0;
}

static inline void *cgd_field_of_flag(cgd_cli *cli, cgd_flag flag)
{
    return (char *)cli + (flag >> 5U);
}

/* A copy walks on from the same place. */
typedef struct {
    cgd_cli *cli;
    char *const *next;
    char *const *end;
    bool only_operands;
    cgd_flag flag;
    const char *argument; /* as typed */
    const char *value;    /* of the flag, or the operand itself */
} cgd_arguments;

/* False at the end, and after an error, which has been printed and has raised the status. */
bool cgd_next_flag(cgd_arguments *walk);

/* Whether `text` is a whole word of the word list, and then its place, from 0. */
bool cgd_pick(cgd_span text, const char *words, size_t *index);

#endif
