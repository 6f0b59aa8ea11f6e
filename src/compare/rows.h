/* The buckets as rows: which are shown, in what order, and under what name and status.
 *
 * Nothing is looked up once the input has ended, so the list of rows takes the index's place, and
 * the low bits of a key take on new meanings. */
#ifndef CGD_COMPARE_ROWS_H
#define CGD_COMPARE_ROWS_H

#include "base/sort.h"
#include "regex/regex.h"
#include "table/table.h"

enum {
    CGD_ROW_RENAMED = 1, /* the rest of the key is the handle of the old name */
    CGD_ROW_MERGED = 2,  /* this is the old name */
    CGD_ROW_SHOWN = 4,
    CGD_ROW_SHIFT = 3
};

typedef struct {
    cgd_heap heap;  /* the rows not yet in order; those that are follow it, first one last */
    size_t count;   /* the shown rows, then those that only a limit or the books need */
    size_t changed; /* of all those */
    cgd_regex *match;
    bool has_untried_pairs; /* memory was too short to seek renames among the cheap rows */
} cgd_rows;

void cgd_rows_build(cgd *d);

/* Like cgd_row_at, for any index below `count`. */
void cgd_rows_get(cgd *d, size_t index, cgd_row *row);

/* Fills in a row's name, object, file and shortened. */
void cgd_bucket_names(const cgd *d, const cgd_record *bucket, cgd_row *row);

#endif
