#include "cli/run_name.h"

#include "base/glob.h"
#include "base/mem.h"
#include "base/span.h"

#define OUT ".out"

/* Cuts `lead` and a number from the end. Only then is `number` set. */
static bool cut_number(cgd_span *path, const char *lead, uint64_t *number)
{
    cgd_span rest = *path;

    while (rest.length > 0 && cgd_is_digit(rest.text[rest.length - 1])) {
        rest.length--;
    }
    cgd_span digits = cgd_after(*path, rest.length);

    if (digits.length == 0 || !cgd_ends(rest, lead)) {
        return false;
    }
    (void)cgd_eat_number(&digits, number);
    path->length = rest.length - cgd_span_of(lead).length;
    return true;
}

cgd_span cgd_split_numbered(cgd_span name, uint64_t *number)
{
    cgd_span stem = cgd_before(name, cgd_ends(name, OUT) ? name.length - (sizeof OUT - 1) : 0);

    *number = 0;
    return cut_number(&stem, ".", number) ? stem : name;
}

void cgd_name_run(cgd_span path, cgd_head *head, char *name)
{
    cgd_span stem = path;
    uint64_t other = 0;
    uint64_t pid = 0;

    (void)cut_number(&stem, "-", &other);
    /* Without Valgrind's usual ending before them, numbers tell benchmarks apart. */
    if (cgd_ends(stem, ".callgrind")) {
        path = stem;
    }
    (void)cut_number(&stem, ".", &pid);
    (void)cut_number(&stem, ".", &pid);
    const bool is_out = cgd_ends(stem, OUT);

    if (is_out) {
        path = cgd_before(stem, stem.length - (sizeof OUT - 1));
        stem = path;
        if (cut_number(&stem, ".p", &other) && cut_number(&stem, ".t", &other)) {
            path = stem;
        }
        /* Only the file can tell sort.100.out from process 100 of sort. An empty one cannot, and is
         * taken for a process, so that a run does not lose a killed one unseen. */
        stem = path;
        if (cut_number(&stem, ".", &other) && other != 0 &&
            (other == head->pid || head->holds == CGD_HOLDS_NOTHING)) {
            path = stem;
        }
        head->pid = head->pid != 0 ? head->pid : pid;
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

bool cgd_is_saved_run(cgd_span path)
{
    return cgd_baseline_suffix(path).length > 0 &&
           cgd_contains(cgd_after(path, cgd_past_last(path, '/')), OUT ".");
}
