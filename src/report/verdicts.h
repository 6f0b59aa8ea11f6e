/* A comparison's verdicts and totals, in words. */
#ifndef CGD_REPORT_VERDICTS_H
#define CGD_REPORT_VERDICTS_H

#include "report/page.h"

#define CGD_FAILED CGD_RED "FAILED" CGD_PLAIN ": "
#define CGD_NOT_DECIDED "UNDECIDED: "

/* Finds the verdict that decides the outcome. False if there are no limits. */
bool cgd_deciding_verdict(const cgd_page *page, cgd_verdict *verdict);

/* "FAILED: instructions grew by more than 1%"; or why the limit cannot be judged, and the remedy.
 */
void cgd_put_verdict(const cgd_sink *sink, const cgd_page *page, const cgd_verdict *verdict);

/* Why a verdict with this doubt is undecided, and what would decide it. It has no marks. */
void cgd_put_remedy(const cgd_sink *sink, const cgd_summary *summary, cgd_doubt_kind doubt);

/* How a report on one comparison starts: its verdicts and totals, on lines that start with
 * `bullet`; and if it is the whole report, the user's notes and the warnings. */
void cgd_put_head(const cgd_sink *sink, const cgd_page *page, const char *bullet);

#endif
