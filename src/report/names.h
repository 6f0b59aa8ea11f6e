/* A row's names, whole or in the short form that the row has. */
#ifndef CGD_REPORT_NAMES_H
#define CGD_REPORT_NAMES_H

#include "cgdelta.h"

/* Makes rows come with the names that this style shows. */
void cgd_choose_names(cgd *d, const cgd_style *style);

/* `put_text` escapes each piece. */
typedef void (*cgd_text_writer)(const cgd_sink *sink, cgd_span text);

/* The name, which must not be NULL text, and the old name. */
void cgd_put_brief_name(const cgd_sink *sink, const cgd_row *row, cgd_text_writer put_text);
void cgd_put_brief_was(const cgd_sink *sink, const cgd_row *row, cgd_text_writer put_text);

/* For a terminal: the name or its lack, and any object. */
void cgd_put_row_name(const cgd_sink *sink, const cgd_row *row);

#endif
