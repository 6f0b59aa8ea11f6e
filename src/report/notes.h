/* The wording of the notes. */
#ifndef CGD_REPORT_NOTES_H
#define CGD_REPORT_NOTES_H

#include "report/page.h"

/* A diff need not touch every benchmark, so a suite says this once, if it touches none. */
#define CGD_DIFF_UNMATCHED                                                                         \
    "the diff touches no source file of the profiles; unless it edits only macros or settings, "   \
    "check that it is between these two builds"

/* `put_name` writes other people's text. */
void cgd_put_note(const cgd_sink *sink, const cgd *d, size_t index, cgd_text_writer put_name);

/* The warnings, which stand beside the verdict, or the other notes; each between `before` and
 * `after`. */
void cgd_put_notes(const cgd_sink *sink, const cgd_page *page, bool warnings, const char *before,
                   const char *after);

/* "--memory 64K would do". */
void cgd_put_memory_advice(const cgd_sink *sink, uint64_t size);

#endif
