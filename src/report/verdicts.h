/* The gate's verdicts, in words. */
#ifndef CGD_REPORT_VERDICTS_H
#define CGD_REPORT_VERDICTS_H

#include "cgdelta.h"

/* How a format dresses the lines. */
typedef struct {
    const char *failed;    /* starts the line of an exceeded limit */
    const char *undecided; /* starts the line that counts the undecided ones */
    void (*put_name)(const cgd_sink *sink, const cgd_row *row);
    size_t most; /* exceeded limits to name before the rest are counted */
} cgd_verdict_style;

/* Writes a line for each exceeded limit, and one for each option's undecided ones. */
void cgd_put_verdicts(const cgd_sink *sink, cgd *d, const cgd_verdict_style *style);

/* Whether a limit of "noise" was kept, and what that stood for. */
bool cgd_passed_as_noise(cgd *d, cgd_ratio *noise);

#endif
