/* What QEMU's listings said of its translated blocks: a hash table that doubles as it fills. Its
 * size depends on the code that ran, and not on how long it ran. */
#ifndef CGD_READ_QEMU_BLOCKS_H
#define CGD_READ_QEMU_BLOCKS_H

#include "store/records/records.h"

typedef enum {
    CGD_NO_BLOCK,
    CGD_BLOCK_AT_HOST, /* its key is the address of its translation, by which it is run */
    CGD_BLOCK_AT_GUEST /* it has not run yet, and its key is its own address */
} cgd_block_key;

/* Addresses are cut to their low bits. */
typedef struct {
    uint64_t starts; /* bit n: an instruction starts 2n bytes in. 0 if any starts at an odd place */
    uint32_t key;
    uint16_t address;
    unsigned length : 14; /* in instructions; 0 if not known */
    unsigned key_kind : 2;
} cgd_block;

/* All zero at first. */
typedef struct {
    cgd_block *slots;
    uint32_t capacity; /* 0, or a power of two */
    uint32_t count;
} cgd_blocks;

void cgd_blocks_clear(cgd_blocks *blocks);

/* NULL if there is none. */
cgd_block *cgd_blocks_find(const cgd_blocks *blocks, cgd_block_key kind, uint32_t key);

/* Replaces any block with the same key. False if there is no memory for it. */
bool cgd_blocks_put(cgd_blocks *blocks, cgd_records *records, const cgd_block *block);

#endif
