/* A format's report is its opening, a part for each benchmark, and its ending. A format for people
 * has no opening: its parts are kept, for the ending to place. */
#ifndef CGD_REPORT_WRITERS_H
#define CGD_REPORT_WRITERS_H

#include "report/model.h"

/* `run` is NULL if the page is the whole report. */
typedef void cgd_part_writer(const cgd_sink *sink, cgd_page *page, const cgd_run *run);
typedef void cgd_frame_writer(const cgd_sink *sink, const cgd_report *report, size_t target);

#define CGD_DECLARE_WRITERS(format, name, is_built, audience, widest, part_is_whole, separator,    \
                            opening, part, ending)                                                 \
    cgd_frame_writer cgd_##opening;                                                                \
    cgd_part_writer cgd_##part;                                                                    \
    cgd_frame_writer cgd_##ending;
CGD_FORMATS(CGD_DECLARE_WRITERS) /* NOLINT(readability-redundant-declaration): some share one */

/* Each calls the format's own. */
void cgd_write_opening(const cgd_sink *sink, const cgd_report *report, size_t target);
void cgd_write_part(const cgd_sink *sink, cgd_page *page, const cgd_run *run);
void cgd_write_ending(const cgd_sink *sink, const cgd_report *report, size_t target);

#endif
