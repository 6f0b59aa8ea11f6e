#include "cli/run_name.h"

#include "base/mem.h"
#include "base/span.h"

#define OUT ".out"

/* Cuts `lead` and a number from the end. */
static bool cut_number(cgd_span *path, const char *lead)
{
    cgd_span rest = *path;

    while (rest.length > 0 && cgd_is_digit(rest.text[rest.length - 1])) {
        rest.length--;
    }
    if (rest.length == path->length || !cgd_ends(rest, lead)) {
        return false;
    }
    path->length = rest.length - cgd_span_of(lead).length;
    return true;
}

void cgd_name_run(cgd_span path, char *name)
{
    cgd_span stem = path;

    (void)cut_number(&stem, "-");
    /* Without Valgrind's usual ending before them, numbers tell benchmarks apart. */
    if (cgd_ends(stem, ".callgrind")) {
        path = stem;
    }
    (void)cut_number(&stem, ".");
    (void)cut_number(&stem, ".");
    const bool is_out = cgd_ends(stem, OUT);

    if (is_out) {
        path = cgd_before(stem, stem.length - (sizeof OUT - 1));
        stem = path;
        if (cut_number(&stem, ".p") && cut_number(&stem, ".t")) {
            path = stem;
        }
    }
    memcpy(name, path.text, path.length);
    memcpy(name + path.length, is_out ? OUT : "", is_out ? sizeof OUT : 1);
}
