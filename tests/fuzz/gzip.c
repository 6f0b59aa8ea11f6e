/* Any bytes as a gzip file, and as the data of one: the cuts change neither output nor fault. */
#include <stdlib.h>

#include "base/mem.h"
#include "check.h"
#include "input/gzip.h"

#define MOST_OUTPUT ((size_t)1 << 18)

typedef struct {
    char bytes[MOST_OUTPUT];
    size_t length;
    cgd_gzip_fault fault;
} outcome;

static void push(cgd_gzip *z, const void *bytes, size_t size, outcome *out)
{
    char *const copy = malloc(size);
    cgd_span piece = {memcpy(copy, bytes, size), size};

    for (cgd_span run; out->length < MOST_OUTPUT && (run = cgd_gzip_next(z, &piece)).length > 0;) {
        const size_t room = MOST_OUTPUT - out->length;
        const size_t kept = run.length < room ? run.length : room;

        memcpy(out->bytes + out->length, run.text, kept);
        out->length += kept;
    }
    if (piece.length > 0 && z->fault == CGD_GZIP_OK && out->length < MOST_OUTPUT) {
        abort();
    }
    free(copy);
}

/* The state starts full of `cut`, so that any use of a byte that was never written shows. */
static void unpack(const uint8_t *data, size_t size, uint8_t cut, outcome *out)
{
    static cgd_gzip z;
    uint64_t seed = size;

    memset(&z, cut, sizeof z);
    cgd_gzip_begin(&z);
    out->length = 0;
    if (size > 0 && data[0] != 0x1f) {
        push(&z, "\37\213\10\0\0\0\0\0\0\3", 10, out);
    }
    for (size_t at = 0, piece; at < size; at += piece) {
        piece = cut == 0 ? size : 1 + random_below(&seed, cut);
        piece = piece < size - at ? piece : size - at;
        push(&z, data + at, piece, out);
    }
    out->fault = out->length < MOST_OUTPUT ? cgd_gzip_end(&z) : CGD_GZIP_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static outcome whole, cut;

    unpack(data, size, 0, &whole);
    unpack(data, size, size % 2 == 0 ? 1 : 24, &cut);
    if (whole.fault != cut.fault || whole.length != cut.length ||
        memcmp(whole.bytes, cut.bytes, whole.length) != 0) {
        abort();
    }
    return 0;
}
