/* Perl's regular expressions and s/// rules, on bytes, with no backtracking: a search or a rule
 * takes time linear in the text. Letters, digits and spaces are those of ASCII.
 *
 * Patterns have  .  [a-f_] [^<>] [[:alpha:]]  \d \s \w \D \S \W  \t \n \r \f \a \e \x41 \.
 *                ^ $ \A \z \Z \b \B  ( ) (?: ) |  * + ? {n} {n,} {n,m}, each lazy with a ? after it
 * A brace that holds no count is itself, so {lambda needs no escape.
 *
 * A rule is s/pattern/replacement/flags, with the flags g and i. The delimiter is any punctuation
 * but \ and _; brackets come in pairs and nest, as in s{old}{new}. Escaped, it keeps any meaning
 * that it has in a pattern, but a bracket is literal. The replacement has $1, ${1}, \1, $& and the
 * escapes of a byte; with ' as the delimiter, it is plain text.
 *
 * Refused, with the position and a remedy:
 * - back-references, look-around, possessive quantifiers, other (? forms, escapes and flags;
 * - what Perl would read as a variable: $LT, and in a rule @plt, [a$] or $1[0];
 * - an empty pattern in a rule, a repeated anchor, and a group that the pattern does not have;
 * - {,m} and counts with blanks, whose meaning depends on the version of Perl;
 * - more than 255 groups, 30 levels of them, a count of 1,000 or 10,000 instructions (source.h).
 *
 * tests/corpus/perl_rules.sh compares results with Perl's. The known differences from 5.36:
 * - A group that a loop skips keeps what it last caught on the path that matched. Perl may forget
 *   that, as for (?:(a)?b)+ on "abb", or keep what a failed path caught.
 * - Perl rejects a literal brace after \\ and a letter. */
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
