/* Every flag, in the order of --help. A new one needs a row in flag_table.c, and nothing else. */
#ifndef CGD_CLI_FLAG_TABLE_H
#define CGD_CLI_FLAG_TABLE_H

#include "cli/cli.h"

/* How a flag's value is read, and the type of the field that it goes to. */
typedef enum {
    CGD_FLAG_END,
    CGD_FLAG_HEADING,  /* no flag, but a line of --help */
    CGD_FLAG_LEFT_OUT, /* of this build */
    CGD_FLAG_SWITCH,   /* bool; it has no value */
    CGD_FLAG_STRING,   /* const char * */
    CGD_FLAG_LIST,     /* cgd_list; it may repeat */
    CGD_FLAG_CHOICE,   /* uint8_t: the value's place among the words that its help starts with */
    CGD_FLAG_PERCENT,  /* cgd_ratio */
    CGD_FLAG_COUNT,    /* size_t */
    CGD_FLAG_MEMORY    /* size_t, in bytes */
} cgd_flag_kind;

typedef struct {
    const char *text; /* as in "--top N\trows to show" */
    uint16_t field;   /* its offset in cgd_cli */
    uint8_t kind;     /* a cgd_flag_kind */
} cgd_flag;

/* The first row. The last is a CGD_FLAG_END. */
const cgd_flag *cgd_flag_table(void);

void cgd_put_usage(const cgd_sink *sink, const cgd_cli *cli);
void cgd_put_help(const cgd_sink *sink, const cgd_cli *cli);

#endif
