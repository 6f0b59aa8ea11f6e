/* The mem functions a byte at a time: the least code, and no unaligned access. */
#include "base/mem.h"

#include <stdint.h>

void *memcpy(void *restrict to, const void *restrict from, size_t size)
{
    return memmove(to, from, size);
}

void *memmove(void *to, const void *from, size_t size)
{
    uint8_t *const target = to;
    const uint8_t *const source = from;

    if ((uintptr_t)to < (uintptr_t)from) {
        for (size_t at = 0; at < size; at++) {
            target[at] = source[at];
        }
    } else {
        while (size-- > 0) {
            target[size] = source[size];
        }
    }
    return to;
}

void *memset(void *to, int byte, size_t size)
{
    while (size-- > 0) {
        ((uint8_t *)to)[size] = (uint8_t)byte;
    }
    return to;
}

int memcmp(const void *left, const void *right, size_t size)
{
    for (size_t at = 0; at < size; at++) {
        const int difference = ((const uint8_t *)left)[at] - ((const uint8_t *)right)[at];

        if (difference != 0) {
            return difference;
        }
    }
    return 0;
}
