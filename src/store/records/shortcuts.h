/* Quicker ways to give what records.h takes, for a reader that gives millions of lines. */
#ifndef CGD_STORE_RECORDS_SHORTCUTS_H
#define CGD_STORE_RECORDS_SHORTCUTS_H

#include "store/records/records.h"

/* cgd_records_name, for a callee's bare id. The needs must have `calls`, and this kind of name. */
void cgd_records_callee(cgd_records *records, cgd_name_kind kind, uint64_t id);

/* cgd_records_clear, then cgd_records_figure for each of the first `count` columns. */
void cgd_records_figures(cgd_records *records, const uint32_t *figures, size_t count);

/* The same, for the needs' lone column. */
void cgd_records_lone_figure(cgd_records *records, uint32_t figure);

#endif
