#include "base/fault.h"

#define SUBJECT_LENGTH 72U

void cgd_fail(cgd_fault *fault, cgd_status status, const char *message)
{
    if (cgd_ok(fault)) {
        fault->error.status = status;
        fault->error.line = 0;
        fault->error.message = message;
        fault->awaits_line = status != CGD_BAD_OPTION;
    }
}

void cgd_fail_with(cgd_fault *fault, cgd_status status, const char *message,
                   const cgd_span *subjects)
{
    char *const out = fault->buffer;
    size_t length = 0;

    if (!cgd_ok(fault)) {
        return;
    }
    for (; *message != '\0'; message++) {
        const cgd_span literal = {message, 1};
        const cgd_span text = *message == '%' || *message == '$' ? *subjects++ : literal;
        const bool cut = *message == '%' && text.length > SUBJECT_LENGTH;
        const size_t count = cut ? SUBJECT_LENGTH : text.length;

        for (size_t at = 0; at < count && length + 1 < fault->capacity; at++) {
            const char byte = (char)(cut && at + 3 >= count ? '.' : text.text[at]);

            out[length++] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
        }
    }
    out[length] = '\0';
    cgd_fail(fault, status, out);
}

void cgd_fail_overflow(cgd_fault *fault)
{
    cgd_fail(fault, CGD_DAMAGED, "a number or a sum overflows 64 bits; check the file");
}

void cgd_fail_memory(cgd_fault *fault)
{
    cgd_fail(fault, CGD_TOO_BIG, "too little memory for these events and options; raise --memory");
}

void cgd_fault_locate(cgd_fault *fault, uint64_t line)
{
    if (fault->awaits_line) {
        fault->error.line = line;
        fault->awaits_line = false;
    }
}

void *cgd_take(cgd_arena *arena, size_t size, cgd_fault *fault)
{
    void *const taken = cgd_arena_take(arena, size);

    if (taken == NULL) {
        cgd_fail_memory(fault);
    }
    return taken;
}
