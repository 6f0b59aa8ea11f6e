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

/* Sets of fields. */
enum { CGD_PERF_TIME = 1, CGD_PERF_PERIOD = 2, CGD_PERF_EVENT = 4, CGD_PERF_ANY = 7 };

typedef struct {
    uint32_t fields;
    uint64_t period;
    cgd_span event; /* without its colon */
    cgd_span rest;  /* after those */
    bool is_wide;   /* a time or a figure is as wide as perf prints it, as a log's seldom are */
} cgd_perf_heading;

/* Looks for the fields that are `expected`. Any line gives a heading, which may have none. */
void cgd_perf_parse_heading(cgd_span line, uint32_t expected, cgd_perf_heading *heading);

/* A quick way for the usual heading, which has all fields and this event. False for any other. */
bool cgd_perf_parse_usual(cgd_span line, cgd_span event, cgd_perf_heading *heading);

/* The frame in the rest of a heading, from its address on; empty if there is none. `width` is that
 * of the address, with the blanks before it. */
#define CGD_PERF_ADDRESS_WIDTH 17U
cgd_span cgd_perf_find_frame(cgd_span rest, size_t *width);

/* Whether the line is a frame just as perf prints one. */
bool cgd_perf_is_frame(cgd_span line);

/* Takes an address off the front of a frame, with the blanks around it. Empty if there is none. */
cgd_span cgd_perf_eat_address(cgd_span *frame);

/* Takes the object and any later fields off a frame's end. Gives the object, which may be empty. */
cgd_span cgd_perf_cut_object(cgd_span *frame);

#endif
