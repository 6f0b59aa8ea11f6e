/* Settles which events are kept, from the options and the first input, and lays out the table. */
#ifndef CGD_TABLE_PLAN_H
#define CGD_TABLE_PLAN_H

#include "cgdelta.h"

/* Refuses a --define that is not NAME=SUM, before any input is read. */
void cgd_check_defines(cgd *d);

void cgd_plan_events(cgd *d, cgd_span recorded);

#endif
