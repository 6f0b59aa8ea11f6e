#include "read/formats.h"

#include "read/capture.h"
#include "read/perf/perf.h"

cgd_input_kind cgd_find_reader(const cgd_piece *line, cgd_reader *reader)
{
    if (cgd_qemu_shim_probe(line, reader)) {
        return CGD_INPUT_QEMU;
    }
    if (cgd_perf_probe(line, reader)) {
        return CGD_INPUT_PERF;
    }
    return CGD_INPUT_UNKNOWN;
}
