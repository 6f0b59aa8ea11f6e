/* Other profilers' files, which are not read. Knowing them changes only the message. */
#ifndef CGD_READ_FOREIGN_H
#define CGD_READ_FOREIGN_H

#include "base/fault.h"

/* Which of them a line betrays, or 0. */
uint8_t cgd_foreign_line(cgd_span line);

/* Rewords a failure, if `foreign` or the input's first four bytes tell what it is. */
void cgd_foreign_explain(cgd_fault *fault, uint8_t foreign, const uint8_t *first);

#endif
