/* Short ways to state a small input and its right rows. */
#ifndef TESTS_SUPPORT_CASES_H
#define TESTS_SUPPORT_CASES_H

#include <assert.h>

#include "support/drive.h"

#define NOTHING "events: Ir\nsummary: 0\n"
#define DASHES "--------------------------------------------------------------------------------\n"

/* Compares two strings, or reads one stream if `cand` is NULL, whole and a byte at a time. */
static inline cgd *compare_strings(const cgd_options *options, const char *base, const char *cand)
{
    static text inputs[2], bytewise, whole;

    assert(base != NULL);
    const text *const second = cand != NULL ? text_set(&inputs[1], cand) : NULL;

    render(compare(options, 1 << 20, text_set(&inputs[0], base), second, 1), CGD_FORMAT_JSON,
           &bytewise);
    cgd *const d = compare(options, 1 << 20, &inputs[0], second, 0);

    CHECK_TEXT(render(d, CGD_FORMAT_JSON, &whole)->bytes, bytewise.bytes);
    return d;
}

#define CHECK_ROWS(options, base, cand, rows)                                                      \
    CHECK_TEXT(list_rows(compare_strings(options, base, cand)), rows)

#define CHECK_REFUSED(d, status, line, words)                                                      \
    check_refused(d, status, line, words, __FILE__, __LINE__)

static inline void check_refused(cgd *d, cgd_status status, uint64_t input_line, const char *words,
                                 const char *file, int line)
{
    const cgd_error *const error = cgd_failure(d);

    if (!check_that(error->status == status && error->line == input_line &&
                        strstr(error->message, words) != NULL,
                    words, file, line)) {
        printf("  actual: %s\n", list_rows(d));
    }
}

#endif
