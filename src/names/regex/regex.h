/* Perl's regular expressions and s/// rules, on bytes, with no backtracking. */
#ifndef CGD_NAMES_REGEX_REGEX_H
#define CGD_NAMES_REGEX_REGEX_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"

/* A pattern, or a rule. */
typedef struct cgd_regex cgd_regex;

/* Why an expression was refused. */
typedef struct {
    const char *reason; /* static text: "what is wrong; what to do" */
    size_t position;    /* in the expression, from 1 */
    bool too_big;       /* valid, but past a limit or the arena's room */
} cgd_regex_fault;

/* Compiles a NUL-terminated expression, which must outlive the result, and takes all the memory
 * that matching needs from the arena. NULL means that `fault` has been filled in, and the arena has
 * not shrunk. Matching writes to that memory, so a result serves one call at a time. */
cgd_regex *cgd_regex_compile(cgd_arena *arena, const char *expression, bool is_rule,
                             cgd_regex_fault *fault);

/* Whether the pattern matches anywhere in the text. */
bool cgd_regex_search(cgd_regex *regex, const char *text, size_t length);

/* Writes the text, as a rule rewrites it, to `out`, which must not overlap it. Returns its length;
 * a length above `capacity` means that it did not fit, and `out` then holds nothing of use. A text
 * of 4 GiB or more never fits. */
size_t cgd_rule_apply(cgd_regex *rule, const char *text, size_t length, char *out, size_t capacity);

#endif
