/* Takes off what logs, mail and Markdown put around lines.
 *
 * There are too many styles of time stamp and quoting to list, so the margin is learnt: it is
 * whatever stands before the first line that opens a document. Later lines lose a prefix of the
 * same shape, in which any number stands for any other and blanks do not count. Some formats have
 * no such line, so until one comes, stamps such as "[12:00:01.5]" and ">" are taken for it. */
#ifndef CGD_INPUT_MARGIN_H
#define CGD_INPUT_MARGIN_H

#include "cgdelta.h"

#define CGD_BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    uint32_t shape;                        /* a hash */
    uint32_t length;                       /* in the units that the hash counts; 0 for no margin */
    bool is_guessed;                       /* from stamps */
    bool has_times;                        /* ... which are not mail's */
    bool is_quoted;                        /* inside a code fence or <pre> */
    bool (*opens_document)(cgd_span line); /* the owner sets this, if a margin is to be learnt */
} cgd_margin;

/* Both take a line, or its first window. */
void cgd_margin_learn(cgd_margin *margin, cgd_span line, bool may_guess);

/* Gives the line less its margin. Empty for a code fence or for a message from Valgrind itself. */
cgd_span cgd_margin_strip(cgd_margin *margin, cgd_span line);

#endif
