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

bool cgd_is_start_up(const cgd_row *frame)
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
        if (!cgd_is_start_up(&frame) && !(is_in_run_time && cgd_is(frame.function, "main"))) {
            length = at + 1;
        }
        is_in_run_time = cgd_starts(frame.function, "std::rt::");
    }
    return length;
}
