/* The mem functions for CPUs on which a wide, unaligned access is cheap. A size that is not a
 * whole number of pieces ends with a piece that overlaps the one before it. */
#include "base/mem.h"

#include <stdint.h>

typedef uint8_t chunk __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t word __attribute__((aligned(1), may_alias));
typedef uint32_t half_word __attribute__((aligned(1), may_alias));

/* Less than a chunk. All is loaded before anything is stored, so the two may overlap. */
static void move_short(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size >= sizeof(word)) {
        const word last = *(const word *)(from + size - sizeof last);

        *(word *)to = *(const word *)from;
        *(word *)(to + size - sizeof last) = last;
    } else if (size >= sizeof(half_word)) {
        const half_word last = *(const half_word *)(from + size - sizeof last);

        *(half_word *)to = *(const half_word *)from;
        *(half_word *)(to + size - sizeof last) = last;
    } else if (size > 0) {
        const uint8_t middle = from[size / 2];
        const uint8_t last = from[size - 1];

        to[0] = from[0];
        to[size / 2] = middle;
        to[size - 1] = last;
    }
}

void *memmove(void *to, const void *from, size_t size)
{
    uint8_t *const target = to;
    const uint8_t *const source = from;

    if (size < sizeof(chunk)) {
        move_short(target, source, size);
        return to;
    }
    const size_t last_at = size - sizeof(chunk);
    const chunk first = *(const chunk *)source;
    const chunk last = *(const chunk *)(source + last_at);

    if ((uintptr_t)to - (uintptr_t)from >= size) {
        for (size_t at = sizeof(chunk); at < last_at; at += sizeof(chunk)) {
            *(chunk *)(target + at) = *(const chunk *)(source + at);
        }
    } else {
        for (size_t end = last_at; end > sizeof(chunk); end -= sizeof(chunk)) {
            ((chunk *)(target + end))[-1] = ((const chunk *)(source + end))[-1];
        }
    }
    *(chunk *)target = first;
    *(chunk *)(target + last_at) = last;
    return to;
}

void *memcpy(void *restrict to, const void *restrict from, size_t size)
{
    return memmove(to, from, size);
}

void *memset(void *to, int byte, size_t size)
{
    const chunk filled = (chunk){0} + (uint8_t)byte;
    uint8_t *const target = to;

    if (size < sizeof filled) {
        move_short(target, (const uint8_t *)&filled, size);
        return to;
    }
    for (size_t at = 0; at < size - sizeof filled; at += sizeof filled) {
        *(chunk *)(target + at) = filled;
    }
    *(chunk *)(target + size - sizeof filled) = filled;
    return to;
}

int memcmp(const void *left, const void *right, size_t size)
{
    const uint8_t *const one = left;
    const uint8_t *const other = right;
    size_t at = 0;

    while (size - at >= sizeof(word) && *(const word *)(one + at) == *(const word *)(other + at)) {
        at += sizeof(word);
    }
    while (at < size && one[at] == other[at]) {
        at++;
    }
    return at < size ? one[at] - other[at] : 0;
}
