/* Takes a line of `perf script` apart. perf prints these fields in this order, and -F may leave out
 * any of them. A frame of a call chain is a tab and the last four.
 *
 *     thread  pid/tid  [cpu]  time:  period  event:  others  ip  symbol+offset  (object)  others
 *     %16s    %7d/%-7d [%03d] %12s:  %10lu   %*s:            %16lx
 *
 * A thread's name may be any 15 bytes, so words near the start count only if no later ones do.
 * Where the words leave a doubt, the widths settle it. */
#ifndef CGD_READ_PERF_FIELDS_H
#define CGD_READ_PERF_FIELDS_H

#include "base/span.h"

/* What a number is that stands where the period would. */
typedef enum {
    CGD_NO_PERIOD,
    CGD_PERIOD_OR_THREAD, /* it is too narrow for perf's period, but follows another figure */
    CGD_PERIOD
} cgd_period_sign;

typedef struct {
    cgd_span time;  /* empty if there is none */
    cgd_span event; /* likewise; without its colon */
    cgd_span rest;  /* after those and the period */
    uint64_t period;
    cgd_period_sign period_sign;
    bool has_thread; /* a figure as wide as perf prints a thread's stands before the event */
} cgd_perf_heading;

/* Any line gives a heading, which may have no field. */
void cgd_perf_parse_heading(cgd_span line, cgd_perf_heading *heading);

/* The frame in the rest of a heading, from its address on; empty if there is none. */
cgd_span cgd_perf_find_frame(cgd_span rest);

/* Whether the line is a frame just as perf prints one. */
bool cgd_perf_is_frame(cgd_span line);

/* Takes an address off the front of a frame, with the blanks around it. Empty if there is none. */
cgd_span cgd_perf_eat_address(cgd_span *frame);

/* Takes the object and any later fields off a frame's end. Gives the object, which may be empty. */
cgd_span cgd_perf_cut_object(cgd_span *frame);

#endif
