/* What `perf script` prints. A sample is a heading with one frame, or with a line for each frame:
 *
 *     json 26591 [001] 1264.229800: 500250 cpu-clock:u:
 *             9782d _int_malloc+0xdad (/usr/lib/libc.so.6)
 *                 0 [unknown] ([unknown])
 */
#ifndef CGD_READ_PERF_PERF_H
#define CGD_READ_PERF_PERF_H

#include "read/capture.h"
#include "store/records/samples.h"

typedef enum {
    CGD_PERF_BETWEEN,
    CGD_PERF_DOUBTFUL, /* after a heading that has no time, which only a frame can bear out */
    CGD_PERF_IN_UNUSED_SAMPLE,
    CGD_PERF_IN_SAMPLE
} cgd_perf_stage;

typedef struct {
    cgd_perf_stage stage;
    bool follows_blank; /* set by whoever passes over blank lines */
    bool has_times;
    bool has_objects;
    bool names_frame; /* the rest of this line is a frame that is wanted */
    cgd_samples samples;
    uint64_t first_period;
    size_t first_event_length;
    char first_event[96];
} cgd_perf;

/* Whether the line could be a heading. */
bool cgd_perf_probe(cgd_span line);

/* False if the line is no part of a sample. */
bool cgd_perf_push(cgd_perf *perf, cgd_capture *capture, const cgd_piece *window);

void cgd_perf_close(cgd_perf *perf, cgd_capture *capture);

#endif
