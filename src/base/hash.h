/* A 64-bit hash that is the same on every CPU, and however its input is cut. Not for storage. */
#ifndef CGD_BASE_HASH_H
#define CGD_BASE_HASH_H

#include "cgdelta.h"

#define CGD_HASH_STRIDE 16U

typedef struct {
    uint64_t state;
    size_t length;
    char held[CGD_HASH_STRIDE];
} cgd_hasher;

/* Eight bytes, first byte lowest. Compilers make one load of it where the CPU allows. */
static inline uint64_t cgd_load_word(const char *text)
{
    const uint8_t *const at = (const uint8_t *)text;

    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

void cgd_hash_begin(cgd_hasher *hasher, uint32_t seed);
void cgd_hash_add(cgd_hasher *hasher, cgd_span text);
uint64_t cgd_hash_end(cgd_hasher *hasher);

/* The same as begin, add and end, only quicker. */
uint64_t cgd_hash_seeded(cgd_span text, uint32_t seed);

static inline uint64_t cgd_hash(cgd_span text)
{
    return cgd_hash_seeded(text, 0);
}

/* One hash from two values, whose order matters. */
uint64_t cgd_hash_pair(uint64_t first, uint64_t second);

#endif
