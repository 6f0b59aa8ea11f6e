/* Reads the small tables that people keep by hand or in a spreadsheet: history and lists
 * of pairs. */
#ifndef CGD_CLI_TABLE_FILE_H
#define CGD_CLI_TABLE_FILE_H

#include "cli/cli.h"

#define CGD_MOST_FIELDS 4U

/* A line's fields, unquoted and trimmed. Empty fields at its end are not counted. */
typedef struct {
    const char *path;
    uint64_t line;
    size_t count; /* CGD_MOST_FIELDS stands for that many or more */
    cgd_span fields[CGD_MOST_FIELDS];
} cgd_table_row;

/* Calls `take` for each line that is neither blank nor a comment, until it returns false, having
 * said why. Any encoding and line ending will do. A line is split at the first of `separators`
 * that it holds outside quotes. */
bool cgd_read_table(cgd_cli *cli, const char *path, const char *separators,
                    bool (*take)(void *context, const cgd_table_row *row), void *context);

/* Whether a field is the heading `word`, which is in lower case, in any case. */
bool cgd_is_heading(cgd_span field, const char *word);

bool cgd_complain_of_row(cgd_cli *cli, cgd_exit status, const cgd_table_row *row,
                         const char *message);

#endif
