/* What a writer is given, and how it shows the names of functions, files and events. */
#ifndef CGD_REPORT_PAGE_H
#define CGD_REPORT_PAGE_H

#include "base/map.h"
#include "base/print.h"
#include "report/formats.h"

#define CGD_STATUS_NAMES "changed|added|removed|renamed|uncertain|unchanged|"

typedef enum { CGD_COMPARED, CGD_UNREADABLE, CGD_ONLY_BASE, CGD_ONLY_CAND } cgd_presence;

/* How one benchmark's comparison ended. */
typedef struct {
    const char *name;
    cgd_presence presence;
    cgd *d;            /* finished; NULL if it is unreadable or only in the base */
    const char *error; /* if unreadable: one line, not yet escaped */
    bool lacks_a_side; /* and fails for that */
} cgd_run;

typedef struct {
    const cgd_style *style;
    cgd *d; /* the comparison at hand; NULL if there is none */
    const cgd_summary *summary;
    const cgd_run *run; /* NULL if the page is the whole report, and no part of one */
    bool is_in_suite;
    bool has_rows; /* of a run: both sides were read, or the one that was asked for */
    size_t top;    /* rows to show; SIZE_MAX for all */
    cgd_map names; /* those that have a short form chosen for them */
    const uint64_t *forms;
} cgd_page;

/* The rows that a style asks for, or SIZE_MAX for all. `usual_top` stands for CGD_DEFAULT_TOP. */
static inline size_t cgd_top_of(const cgd_style *style, size_t usual_top)
{
    return style->top == CGD_DEFAULT_TOP ? usual_top : style->top == 0 ? SIZE_MAX : style->top;
}

/* Sets the page's `top`, and chooses short forms in which no two of the names down to there read
 * alike. Any other name, or all if the block has no room to spare, gets its shortest form. */
void cgd_choose_names(cgd_page *page, size_t usual_top);

/* A row's name, which must not be NULL text, in its short form; `put_text` escapes each piece. */
typedef void (*cgd_text_writer)(const cgd_sink *sink, cgd_span text);
void cgd_put_short(const cgd_sink *sink, const cgd_page *page, const cgd_row *row,
                   cgd_text_writer put_text);

/* For people: a row's name in quotes, cut to `width`; and the name that it had. */
void cgd_put_name(const cgd_sink *sink, const cgd_page *page, const cgd_row *row, size_t width);
void cgd_put_old_name(const cgd_sink *sink, const cgd_page *page, const cgd_row *row, size_t width);

/* A source file's path from the repository's root; NULL text if it is not known to lie there. */
cgd_span cgd_path_in_repository(const cgd_page *page, cgd_span file);

/* That, or else as much of the path as people need. */
cgd_span cgd_path_for_people(const cgd_page *page, cgd_span file);

/* "a.c:12-14" in quotes. A line of 0 is left out. */
void cgd_put_place(const cgd_sink *sink, cgd_span file, size_t first, size_t last);

/* "instructions" for Ir. An event that has no such word is quoted. */
void cgd_put_event(const cgd_sink *sink, const cgd_page *page, size_t event);

/* "1,200 -> 1,500  +300 (+25.00%)", or as much of that as the input has. */
void cgd_put_total(const cgd_sink *sink, const cgd_page *page, size_t event, bool is_gated);

/* A run-time's frame, above the program's own entry point. */
bool cgd_is_start_up(const cgd_row *frame);

/* How many frames of a cause's path, from its caller outward, come before the start-up frames and
 * those without a name. */
size_t cgd_path_length(cgd *d, const cgd_cause *cause);

#endif
