#include "read/formats.h"

#include "read/perf/perf.h"
#include "read/qemu/qemu.h"
#include "read/recorder/recorder.h"

cgd_input_kind cgd_find_reader(const cgd_piece *line, cgd_reader *reader)
{
    if (cgd_qemu_probe(line, reader)) {
        return CGD_INPUT_QEMU;
    }
    if (cgd_recorder_probe(line, reader)) {
        return CGD_INPUT_RECORDER;
    }
    if (cgd_perf_probe(line, reader)) {
        return CGD_INPUT_PERF;
    }
    return CGD_INPUT_UNKNOWN;
}
