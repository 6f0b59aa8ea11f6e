#include "read/formats.h"

cgd_input_kind cgd_find_reader(const cgd_piece *line, cgd_span lead_in, cgd_reader *reader)
{
    if (cgd_qemu_probe(line, reader)) {
        return CGD_INPUT_QEMU;
    }
    if (cgd_recorder_probe(line, reader)) {
        return CGD_INPUT_RECORDER;
    }
    if (cgd_perf_probe(line, lead_in, reader)) {
        return CGD_INPUT_PERF;
    }
    return CGD_INPUT_UNKNOWN;
}

/* ---- Other profilers' files ---- */

typedef enum { NOT_FOREIGN, PERF_DATA, PERF_REPORT, GPROF_TEXT, DHAT, GMON, PPROF } foreign_kind;

/* Two for each of the first kinds. */
#define FOREIGN_LINES                                                                              \
    "PERFILE2|2ELIFREP|# Samples:|# Overhead|Flat profile:|index % time|"                          \
    "{\"dhatFileVersion|\"dhatFileVersion|"

/* A pprof file is a protocol buffer, and starts with a type of sample or with a time. */
#define FOREIGN_MAGICS "gmon|\x0A\x04\x08|\x0A\x06\x08|\x5A\x04\x08|"

uint8_t cgd_foreign_line(cgd_span line)
{
    return (uint8_t)((cgd_starts_one_of(line, FOREIGN_LINES) + 1) / 2);
}

static foreign_kind sniff_foreign(const uint8_t *first)
{
    const cgd_span start = {(const char *)first, 4};
    const uint32_t magic = cgd_starts_one_of(start, FOREIGN_MAGICS);
    const bool starts_with_time = first[0] == 0x48 && (first[1] & first[2] & first[3]) >= 0x80;

    return magic == 1 ? GMON : magic > 1 || starts_with_time ? PPROF : NOT_FOREIGN;
}

void cgd_foreign_explain(cgd_fault *fault, uint8_t foreign, const uint8_t *first)
{
    const char *message = "this is perf's raw data; convert it with: perf script -i FILE\0"
                          "this is perf report's text; give that of: perf script -i perf.data\0"
                          "this is gprof's text; give lines of a name and a whole count\0"
                          "this is DHAT's file; for the heap, give callgrind's with --show Allocs, "
                          "or that of: valgrind --xtree-memory=full\0"
                          "this is gprof's gmon.out; give lines of a name and a whole count\0"
                          "this is a pprof profile; convert it with: go tool pprof -raw FILE | "
                          "stackcollapse-go.pl";
    size_t kind = foreign != NOT_FOREIGN ? foreign : (size_t)sniff_foreign(first);

    if (kind != NOT_FOREIGN) {
        while (--kind > 0) {
            message += cgd_span_of(message).length + 1;
        }
        fault->error.message = message;
        fault->error.line = 0;
    }
}
