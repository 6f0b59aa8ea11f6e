/* Recording the first failure, at the current line. Later ones are ignored. */
#ifndef CGD_FAILURE_H
#define CGD_FAILURE_H

#include "cgdelta.h"

/* `message` is static text: "what is wrong; what to do". */
void cgd_fail(cgd *d, cgd_status status, const char *message);

/* The same, with each '%' of the message replaced by the next of `subjects`, made printable and
 * cut to a readable length; '$' does the same without the cut. None may lie in the name buffer,
 * where the result is built. */
void cgd_fail_with(cgd *d, cgd_status status, const char *message, const cgd_span *subjects);

void cgd_fail_overflow(cgd *d);

/* Memory from the arena; or NULL, and a failure. */
void *cgd_take(cgd *d, size_t size);
void cgd_fail_memory(cgd *d);

#endif
