#include "cli/run_name.h"

#include "base/glob.h"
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

/* Only the file can tell sort.100.out from process 100 of sort. An empty one cannot, and is taken
 * for a process, so that a run does not lose a killed one unseen. */
static cgd_span without_pid(cgd_span path, const cgd_head *head)
{
    cgd_span stem = path;
    uint64_t pid = 0;

    if (!cut_number(&stem, ".")) {
        return path;
    }
    cgd_span digits = cgd_after(path, stem.length + 1);

    (void)cgd_eat_number(&digits, &pid);
    return pid != 0 && (pid == head->pid || head->is_empty) ? stem : path;
}

void cgd_name_run(cgd_span path, const cgd_head *head, char *name)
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
        path = without_pid(path, head);
    }
    memcpy(name, path.text, path.length);
    memcpy(name + path.length, is_out ? OUT : "", is_out ? sizeof OUT : 1);
}

bool cgd_is_thread_of(cgd_span path, cgd_span process)
{
    size_t same = 0;

    while (same < process.length && cgd_at(path, same) == process.text[same]) {
        same++;
    }
    if (path.length <= process.length) {
        return false;
    }
    const cgd_span added = {path.text + same, path.length - process.length};

    return cgd_equal(cgd_after(path, same + added.length), cgd_after(process, same)) &&
           (cgd_glob_matches(cgd_span_of("-[0-9]*"), added) ||
            cgd_glob_matches(cgd_span_of("t[0-9]*.p[0-9]*."), added));
}

cgd_span cgd_baseline_suffix(cgd_span path)
{
    const cgd_span file = cgd_after(path, cgd_past_last(path, '/'));
    const size_t named = cgd_find(file, ".base@");

    return cgd_after(file, named == file.length && cgd_ends(file, ".old")
                               ? file.length - (sizeof ".old" - 1)
                               : named);
}
