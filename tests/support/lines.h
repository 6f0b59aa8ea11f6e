/* Compares two profiles by line, and lists the rows. */
#ifndef TESTS_SUPPORT_LINES_H
#define TESTS_SUPPORT_LINES_H

#include "support/drive.h"

enum { ABSENT = -1, MOST_LINE_ROWS = 30000 };

/* Functions are called "f7", and files "7.c". */
typedef struct {
    int64_t function;
    int64_t file;
    int64_t line[2]; /* ABSENT on both sides if the row is a whole function */
    int64_t cost[2];
    bool has_changed;
} line_row;

static text profiles[2];
static line_row line_rows[MOST_LINE_ROWS];
static size_t line_row_count;

static inline void begin_profiles(void)
{
    text_set(&profiles[CGD_BASE], "events: Ir Dr\n");
    text_set(&profiles[CGD_CAND], "events: Ir Dr\n");
}

static inline int64_t number_in(cgd_span name, size_t from)
{
    int64_t number = 0;

    for (; name.text != NULL && from < name.length && name.text[from] >= '0' &&
           name.text[from] <= '9';
         from++) {
        number = number * 10 + (name.text[from] - '0');
    }
    return number;
}

static inline cgd *compare_lines(size_t memory)
{
    static const cgd_options options = {.by = CGD_BY_LINE, .all = true, .show = "Ir,Dr"};
    cgd *const d = compare(&options, memory, &profiles[CGD_BASE], &profiles[CGD_CAND], 0);
    cgd_row row;

    line_row_count = 0;
    while (CHECK(succeeded(d)) && cgd_row_at(d, line_row_count, &row)) {
        line_row *const listed = &line_rows[line_row_count++];
        const bool is_line = row.file.text != NULL;
        cgd_figures figures;

        cgd_row_figures(d, &row, 0, &figures);
        *listed = (line_row){number_in(row.name, 1),
                             number_in(row.file, 0),
                             {is_line && row.status != CGD_ADDED ? (int64_t)row.line[0] : ABSENT,
                              is_line && row.status != CGD_REMOVED ? (int64_t)row.line[1] : ABSENT},
                             {figures.cost[0], figures.cost[1]},
                             row.status != CGD_UNCHANGED};
    }
    return d;
}

#endif
