/* What port/recorder prints on a board. All numbers are hexadecimal.
 *
 *     cgd_recorder 1 Cycles 4a1     a version, the event, and the address of cgd_recorder_start
 *     call 1f9 165 0 a 2d0 1c98     caller, callee, recursion, count, own cost, whole cost
 *     rest 0 0 25d1                 whether it was full, the cost that then had no place, a
 * checksum
 */
#ifndef CGD_READ_RECORDER_RECORDER_H
#define CGD_READ_RECORDER_RECORDER_H

#include "read/reader.h"

bool cgd_recorder_probe(const cgd_piece *line, cgd_reader *reader);

#endif
