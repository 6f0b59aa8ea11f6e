#include "base/fault.h"

#include "config.h"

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
    if (!cgd_ok(fault)) {
        return;
    }
    char *out = fault->buffer;
    const char *const last = out + fault->capacity - 1;

    for (; *message != '\0'; message++) {
        cgd_span text = {message, 1};
        size_t dots = 0;

        if (*message == '%' || *message == '$') {
            text = *subjects++;
        }
        if (*message == '%' && text.length > SUBJECT_LENGTH) {
            text.length = SUBJECT_LENGTH;
            dots = 3;
        }
        for (; text.length > 0 && out < last; text.length--) {
            const char byte = (char)(text.length > dots ? *text.text++ : '.');

            /* CI runners obey "##[" and its like, wherever they stand. */
            const bool is_doubled =
                CGD_WITH_TEXT && byte == '#' && out > fault->buffer && out[-1] == '#';

            *out++ = (char)(byte >= ' ' && byte <= '~' && !is_doubled ? byte : '?');
        }
    }
    *out = '\0';
    cgd_fail(fault, status, fault->buffer);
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
