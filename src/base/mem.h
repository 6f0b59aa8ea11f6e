/* The four functions that a compiler may call even in freestanding code. The port supplies them. */
#ifndef CGD_BASE_MEM_H
#define CGD_BASE_MEM_H

#include <stddef.h>

void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);

#define CGD_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
