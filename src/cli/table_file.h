/* Reads the small tables that people keep by hand or in a spreadsheet: history and lists
 * of pairs. */
#ifndef CGD_CLI_TABLE_FILE_H
#define CGD_CLI_TABLE_FILE_H

#include "cli/cli.h"

#define CGD_COLUMNS 3U
#define CGD_MOST_FIELDS (CGD_COLUMNS + 1U)

typedef struct {
    const char *separators; /* a line is split at the first of these that it holds outside quotes */
    /* For each column, a word list of what a heading may call it, in lower case and best first. A
     * line that names the first two, and has no figure, is a heading, and says where the lines
     * below have each. */
    const char *headings[CGD_COLUMNS];
    bool needs_third;
} cgd_table_form;

/* A line's fields, in the form's order, unquoted and trimmed. Empty fields at its end are not
 * counted. */
typedef struct {
    const char *path;
    uint64_t line;
    size_t count; /* CGD_MOST_FIELDS if it has more than it should */
    cgd_span fields[CGD_COLUMNS];
} cgd_table_row;

/* Calls `take` for each line that is not blank, a comment or a heading, until it returns false,
 * having said why. Any encoding and line ending will do. */
bool cgd_read_table(cgd_cli *cli, const char *path, const cgd_table_form *form,
                    bool (*take)(void *context, const cgd_table_row *row), void *context);

/* The place, from 1, of the word of a lower-case word list that a field is, in any case; or 0. */
size_t cgd_heading_place(cgd_span field, const char *words);

/* Says what is wrong with a line, and returns false. */
bool cgd_refuse_line(cgd_cli *cli, const char *path, uint64_t line, const char *message);

#endif
