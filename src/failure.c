#include "failure.h"

#include "state.h"

#define SUBJECT_LENGTH 72U

void cgd_fail(cgd *d, cgd_status status, const char *message)
{
    if (cgd_ok(d)) {
        d->error.status = status;
        d->error.line = status == CGD_BAD_OPTION ? 0 : d->lines.number;
        d->error.message = message;
    }
}

void cgd_fail_with(cgd *d, cgd_status status, const char *message, const cgd_span *subjects)
{
    char *const out = d->namer.buffer;
    size_t length = 0;

    if (!cgd_ok(d)) {
        return;
    }
    for (; *message != '\0'; message++) {
        const cgd_span literal = {message, 1};
        const cgd_span text = *message == '%' || *message == '$' ? *subjects++ : literal;
        const bool cut = *message == '%' && text.length > SUBJECT_LENGTH;
        const size_t count = cut ? SUBJECT_LENGTH : text.length;

        for (size_t at = 0; at < count && length + 1 < d->namer.capacity; at++) {
            const char byte = (char)(cut && at + 3 >= count ? '.' : text.text[at]);

            out[length++] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
        }
    }
    out[length] = '\0';
    cgd_fail(d, status, out);
}

void cgd_fail_overflow(cgd *d)
{
    cgd_fail(d, CGD_DAMAGED, "a number or a sum overflows 64 bits; check the file");
}

void cgd_fail_memory(cgd *d)
{
    cgd_fail(d, CGD_TOO_BIG, "too little memory for these events and options; raise --memory");
}

void *cgd_take(cgd *d, size_t size)
{
    void *const taken = cgd_arena_take(&d->arena, size);

    if (taken == NULL) {
        cgd_fail_memory(d);
    }
    return taken;
}
