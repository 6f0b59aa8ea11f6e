#include "report/frames.h"

#include "base/span.h"

#define START_UP_NAMES                                                                             \
    "(below main)|_start|_dl_start_user|start_thread|clone3|clone|__clone3|__clone|__rust_try|"    \
    "_reset|Reset_Handler|"
#define START_UP_PREFIXES                                                                          \
    "__libc_start_|std::rt::lang_start|std::sys::backtrace::__rust_begin|"                         \
    "std::sys_common::backtrace::__rust_begin|std::panicking::try|std::panicking::catch_unwind|"   \
    "std::panic::catch_unwind|core::ops::function::|"

#define LONGEST_PATH 64U

bool cgd_is_start_up(const cgd_row *frame)
{
    cgd_span name = frame->function;

    return cgd_starts_one_of(name, START_UP_PREFIXES) != 0 ||
           (cgd_eat_one_of(&name, START_UP_NAMES) != 0 && name.length == 0);
}

size_t cgd_path_length(cgd *d, const cgd_cause *cause)
{
    size_t length = 0;
    bool is_in_run_time = false; /* Rust's is called by a "main" that is not the user's */
    cgd_row frame;

    for (size_t at = 0; at < LONGEST_PATH && cgd_path_at(d, cause, at, &frame); at++) {
        const bool has_name = frame.name.text != NULL && frame.object.text == NULL &&
                              cgd_starts_one_of(frame.function, "0x|???|") == 0;

        if (has_name && !cgd_is_start_up(&frame) &&
            !(is_in_run_time && cgd_is(frame.function, "main"))) {
            length = at + 1;
        }
        is_in_run_time = cgd_is_start_up(&frame);
    }
    return length;
}
