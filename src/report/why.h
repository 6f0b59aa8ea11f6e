/* The causes, in words. */
#ifndef CGD_REPORT_WHY_H
#define CGD_REPORT_WHY_H

#include "cgdelta.h"

/* How a format dresses the lines. */
typedef struct {
    const char *title;
    const char *bullets[2]; /* before a cause, and before a line under one */
    const char *ending;
    void (*put_name)(const cgd_sink *sink, const cgd_row *row);
    bool aligns; /* figures stand in a column */
} cgd_why_style;

/* Writes nothing when the causes only repeat the rows. Stops after about `budget` bytes. */
void cgd_put_why(const cgd_sink *sink, cgd *d, const cgd_style *style, const cgd_why_style *dress,
                 size_t budget);

#endif
