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

/* With the blank before it. */
#define CGD_PERF_ADDRESS_WIDTH 17U

/* Sets of fields. */
enum { CGD_PERF_TIME = 1, CGD_PERF_PERIOD = 2, CGD_PERF_EVENT = 4, CGD_PERF_ANY = 7 };

typedef struct {
    uint32_t fields;
    uint64_t period;
    cgd_span event; /* without its colon */
    cgd_span rest;  /* after the event or the time; with neither, all of the line */
    bool is_wide;   /* a time or a figure is as wide as perf prints it, as a log's seldom are */
} cgd_perf_heading;

/* Looks for the fields that are `expected`, and is quickest for the `usual` event, which may be
 * empty. Any line gives a heading, which may have no field. */
void cgd_perf_parse_heading(cgd_span line, uint32_t expected, cgd_span usual,
                            cgd_perf_heading *heading);

typedef struct {
    cgd_span address; /* empty if there is no frame */
    cgd_span tail;    /* all that follows it */
    cgd_span symbol;  /* these two are of use only if the line is whole */
    cgd_span object;
    size_t width;     /* of the address, with the blanks before it */
    bool is_first;    /* no word stands before it */
    bool is_in_chain; /* ... but a tab, just as perf prints it */
    bool has_path;    /* its object is one that a log's parentheses seldom hold */
} cgd_perf_frame;

/* Finds the frame in a line, or in the rest of a heading. */
void cgd_perf_parse_frame(cgd_span text, cgd_perf_frame *frame);

/* The last step of that: fills in what follows from `tail`. */
void cgd_perf_split_tail(cgd_perf_frame *frame);

#endif
