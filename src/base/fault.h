/* The first failure of a comparison. Later ones are ignored. */
#ifndef CGD_BASE_FAULT_H
#define CGD_BASE_FAULT_H

#include "base/arena.h"
#include "cgdelta.h"

typedef struct {
    cgd_error error;
    bool awaits_line; /* see cgd_fault_locate */
    char *buffer;     /* for a message with subjects; it may serve another end until then */
    size_t capacity;
} cgd_fault;

static inline bool cgd_ok(const cgd_fault *fault)
{
    return fault->error.status == CGD_OK;
}

/* `message` is static text: "what is wrong; what to do". */
void cgd_fail(cgd_fault *fault, cgd_status status, const char *message);

/* The same, with each '%' of the message replaced by the next of `subjects`, made printable and
 * cut to a readable length; '$' does the same without the cut. None may lie in the buffer. */
void cgd_fail_with(cgd_fault *fault, cgd_status status, const char *message,
                   const cgd_span *subjects);

void cgd_fail_overflow(cgd_fault *fault);
void cgd_fail_memory(cgd_fault *fault);

/* Only readers know lines, so a failure gets its line on the way out, from the first to say.
 * 0 blames no line. Without a failure, this does nothing. */
void cgd_fault_locate(cgd_fault *fault, uint64_t line);

/* Memory from the arena; or NULL, and a failure. */
void *cgd_take(cgd_arena *arena, size_t size, cgd_fault *fault);

#endif
