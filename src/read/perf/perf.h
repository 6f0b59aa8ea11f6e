/* What `perf script` prints. A sample is one line, or with -g, a heading and a line for each frame:
 *
 *     json 26591 [001] 1264.229800:     500250 cpu-clock:u:
 *                9782d _int_malloc+0xdad (/usr/lib/libc.so.6)
 *                    0 [unknown] ([unknown])
 */
#ifndef CGD_READ_PERF_PERF_H
#define CGD_READ_PERF_PERF_H

#include "read/reader.h"

bool cgd_perf_probe(const cgd_piece *line, cgd_reader *reader);

#endif
