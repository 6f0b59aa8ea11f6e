/* Takes off what logs, mail and Markdown put around lines.
 *
 * There are too many styles of timestamp and quoting to list, so the margin is learnt: it is
 * whatever stands before the first line that opens a profile or a report. Later lines lose a
 * prefix of the same shape, in which any number stands for any other and blanks do not count. */
#ifndef CGD_INPUT_MARGIN_H
#define CGD_INPUT_MARGIN_H

#include "cgdelta.h"

typedef struct {
    uint32_t shape;  /* a hash */
    uint32_t length; /* in the units that the hash counts; 0 for no margin */
    bool is_quoted;  /* inside a code fence or <pre> */
    bool (*opens_document)(cgd_span line);
} cgd_margin;

/* The line, or its first window, less its margin. Empty for a code fence or for a message from
 * Valgrind itself. */
cgd_span cgd_margin_strip(cgd_margin *margin, cgd_span line, bool may_learn);

#endif
