#include "report/frames.h"

#include "base/span.h"
#include "config.h"
#include "names/short/parts.h"

#define START_UP_NAMES                                                                             \
    "(below main)|_start|_dl_start_user|start_thread|clone3|clone|__clone3|__clone|__rust_try|"    \
    "_reset|Reset_Handler|"
#define START_UP_PREFIXES                                                                          \
    "__libc_start_|std::rt::lang_start|std::sys::backtrace::__rust_begin|"                         \
    "std::sys_common::backtrace::__rust_begin|std::panicking::try|std::panicking::catch_unwind|"   \
    "std::panic::catch_unwind|core::ops::function::|"
#define LIBRARY_PREFIXES "std::|core::|alloc::|hashbrown::|__|_dl_|_int_|_IO_|operator |msort_|"
#define LIBRARY_NAMES "qsort_r|qsort|bsearch|"

static bool has_no_name(const cgd_row *frame)
{
    return frame->name.text == NULL || frame->object.text != NULL ||
           cgd_starts_one_of(frame->function, "0x|???|") != 0;
}

static bool is_listed(cgd_span name, const char *prefixes, const char *names)
{
    return cgd_starts_one_of(name, prefixes) != 0 ||
           (cgd_eat_one_of(&name, names) != 0 && name.length == 0);
}

/* A run-time's frame, above the program's own entry point. */
static bool is_start_up(const cgd_row *frame)
{
    return has_no_name(frame) || is_listed(frame->function, START_UP_PREFIXES, START_UP_NAMES);
}

bool cgd_is_library(const cgd_row *frame)
{
    cgd_span name = frame->function;
    cgd_name_parts parts;

    if (CGD_WITH_NAMES && name.length > 0 && cgd_parse_name(name, &parts)) {
        name = cgd_after(name, parts.start);
    }
    while (cgd_eat_one_of(&name, "<|&mut |&|") != 0) {
    }
    return has_no_name(frame) || is_listed(name, LIBRARY_PREFIXES, LIBRARY_NAMES);
}

size_t cgd_path_length(cgd *d, const cgd_cause *cause)
{
    size_t length = 0;
    bool is_in_run_time = false; /* Rust's is called by a "main" that is not the user's */
    cgd_row frame;

    for (size_t at = 0; at < CGD_LONGEST_PATH && cgd_path_at(d, cause, at, &frame); at++) {
        if (!is_start_up(&frame) && !(is_in_run_time && cgd_is(frame.function, "main"))) {
            length = at + 1;
        }
        is_in_run_time = cgd_starts(frame.function, "std::rt::");
    }
    return length;
}

/* Only the first rows are folded, which bounds the search for a row's equals. */
#define MOST_FOLDED_ROWS 256U

/* A row's change, and whether it is a start-up frame. False past the last row that may fold. */
static bool frame_at(cgd *d, size_t index, int64_t *delta, bool *is_outer)
{
    cgd_row row;
    cgd_figures figures;
    cgd_figures total;

    if (index >= MOST_FOLDED_ROWS || !cgd_row_at(d, index, &row)) {
        return false;
    }
    cgd_row_figures(d, &row, cgd_result(d)->lead_event, &figures);
    cgd_total(d, cgd_result(d)->lead_event, &total);
    *delta = figures.delta;
    *is_outer = row.status == CGD_CHANGED && figures.cost[CGD_CAND] > total.cost[CGD_CAND] / 2 &&
                row.name.text != NULL && is_start_up(&row);
    return true;
}

size_t cgd_fold_start_up(const cgd_line *line)
{
    const cgd_options *const options = line->page->summary->options;
    const size_t index = line->passed - 1;
    size_t start = index;
    size_t frames = 0;
    size_t frames_before = 0;
    size_t others = 0;
    int64_t own = 0;
    int64_t delta = 0;
    bool is_outer = false;

    if (!options->inclusive || options->all || line->kind != CGD_LINE_ROW ||
        !frame_at(line->page->d, index, &own, &is_outer) || !is_outer) {
        return 0;
    }
    while (start > 0 && frame_at(line->page->d, start - 1, &delta, &is_outer) &&
           (delta == own || delta == -own)) {
        start--;
    }
    for (size_t at = start;
         frame_at(line->page->d, at, &delta, &is_outer) && (delta == own || delta == -own); at++) {
        frames += delta == own && is_outer;
        frames_before += delta == own && is_outer && at < index;
        others += delta == own && !is_outer;
    }
    /* In a program without symbols, the culprit has no name either. */
    if (frames < 2 || others == 0) {
        return 0;
    }
    return frames_before > 0 ? CGD_FOLDED_ALREADY : frames;
}
