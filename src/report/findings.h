/* What explains a change to a reviewer, in one list: the edits of a diff, and the causes that no
 * edit explains. A library's causes count as the user's own function that calls them. Where there
 * are no causes, the rows stand in. */
#ifndef CGD_REPORT_FINDINGS_H
#define CGD_REPORT_FINDINGS_H

#include "report/page.h"

#define CGD_MOST_FINDINGS 24U

typedef enum { CGD_FROM_EDIT, CGD_FROM_UNEXPLAINED, CGD_FROM_CAUSE, CGD_FROM_ROW } cgd_source;

/* A finding's place in the list. */
typedef struct {
    uint64_t key; /* the same for the same edit or function in each benchmark */
    int64_t delta;
    int64_t slack[2];
    uint32_t index; /* in its source, of its largest part */
    cgd_source source;
} cgd_lead;

typedef struct {
    const cgd_page *page;
    size_t event;
    cgd_figures total; /* that is judged */
    size_t count;
    cgd_lead leads[CGD_MOST_FINDINGS];
} cgd_findings;

typedef struct {
    cgd_figures figures; /* its change, on the total's base */
    cgd_edit place;      /* NULL text for its file if that is unknown */
    cgd_row function;    /* the user's own, if any */
    cgd_cause cause;     /* that function, or the library's that it leads to */
    cgd_share share;     /* the cause's; all zero for a row */
    size_t depth;        /* how many calls lie between the two */
    bool is_edit;
    bool is_system;      /* none of the user's code is known to lead to it */
    bool is_whole_cause; /* it has all of that share, or nearly */
} cgd_finding;

/* Lists the largest, in the event that failed a limit, or else in the lead event. Those that go
 * against the total count half, so that a saving does not lead a rise of its size. */
void cgd_list_findings(cgd_findings *findings, const cgd_page *page);

/* False past the last, or if it is less than a `share`th of the first. */
bool cgd_finding_at(const cgd_findings *findings, size_t index, uint32_t share,
                    cgd_finding *finding);

/* "print.c:327-340, in print_number"; and "now calls sprintf 3,600 times, was 1,200". */
void cgd_put_heading(const cgd_sink *sink, const cgd_page *page, const cgd_finding *finding);
void cgd_put_story(const cgd_sink *sink, const cgd_findings *findings, const cgd_finding *finding);

/* A sentence on the edits that may be behind what no edit explains, if there are any. */
void cgd_put_suspects(const cgd_sink *sink, const cgd_page *page, const char *before,
                      const char *after);

/* The findings in full, in columns for text and as a list for Markdown. Writes nothing, not even
 * `title`, where the rows say all that is known. */
void cgd_put_why(const cgd_sink *sink, const cgd_page *page, const char *title);

/* The mean cost of a call, on a side that has calls. */
int64_t cgd_cost_of_one(const cgd_cause *cause, const cgd_share *share, cgd_side side);

static inline bool cgd_is_counted(const cgd_cause *cause)
{
    return cause->calls[CGD_BASE] <= INT64_MAX && cause->calls[CGD_CAND] <= INT64_MAX;
}

/* Whether `part` is at least a `share`th of `whole`, in size. */
bool cgd_is_part_of(int64_t part, uint32_t share, int64_t whole);

/* How wide a name may be in a sentence. */
static inline size_t cgd_name_width(const cgd_page *page)
{
    return page->style->short_names ? 60 : 160;
}

#endif
