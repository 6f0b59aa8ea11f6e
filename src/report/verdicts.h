/* The limits' verdicts, in words. */
#ifndef CGD_REPORT_VERDICTS_H
#define CGD_REPORT_VERDICTS_H

#include "report/page.h"

/* Finds the verdict that decides the outcome. False if there are no limits. */
bool cgd_deciding_verdict(const cgd_page *page, cgd_verdict *verdict);

/* "instructions grew by more than 1%"; or why the limit cannot be judged, and the remedy. */
void cgd_put_verdict(const cgd_sink *sink, const cgd_page *page, const cgd_verdict *verdict);

/* "FAILED: ", "UNDECIDED: " or "OK: ". */
const char *cgd_outcome_label(cgd_outcome outcome);

/* A line for each exceeded limit, and for each kind of undecided one. Each starts with `bullet`. */
void cgd_put_verdicts(const cgd_sink *sink, const cgd_page *page, const char *bullet);

#endif
