/* What QEMU's listings said of its translated blocks. The table grows with the code that ran, and
 * not with how long it ran. When it is full, it forgets the blocks that have run least of late. */
#ifndef CGD_READ_QEMU_BLOCKS_H
#define CGD_READ_QEMU_BLOCKS_H

#include "read/qemu/listing.h"
#include "read/qemu/table.h"

/* The columns of a log's costs. */
typedef enum { CGD_IR, CGD_LOADS, CGD_STORES, CGD_TAKEN, CGD_DIVS, CGD_LOG_EVENTS } cgd_log_event;
#define CGD_LOG_EVENT_NAMES "Ir Loads Stores Taken Divs"

enum {
    CGD_BLOCK_LISTED = 1,     /* it has a step for each instruction; if not, its length is 1 */
    CGD_BLOCK_FORGOTTEN = 2,  /* and that is only the least that it can be */
    CGD_BLOCK_WAITING = 4,    /* it has not run, so its key is made up */
    CGD_BLOCK_NAMED = 8,      /* `function` and the flags below are set */
    CGD_BLOCK_ENTRY = 16,     /* it starts its function */
    CGD_BLOCK_STUB = 32,      /* it only passes a call on, as in a PLT */
    CGD_BLOCK_IN_HANDLER = 64 /* of a Cortex-M */
};

typedef struct {
    uint64_t key;
    uint32_t target;     /* of its last instruction; if it is not listed, a check on its symbol */
    unsigned steps : 24; /* where they start */
    unsigned heat : 8;   /* how often it has run of late */
    uint16_t size;       /* in bytes */
    uint16_t length;     /* in instructions */
    uint16_t function;
    uint8_t exit;
    uint8_t flags;
} cgd_block;

typedef struct {
    cgd_growing_map table;
    uint16_t *steps; /* the blocks' instructions, in the same order */
    uint32_t step_count;
    uint32_t most_steps;
    uint32_t listings;
    bool is_listing;                   /* the last block is taking instructions */
    bool is_fresh;                     /* it has not run */
    uint32_t fresh_address;            /* its address */
    uint32_t listed_address;           /* that of its latest instruction */
    uint64_t latest;                   /* the key of the block that ran last, which is kept */
    int64_t forgotten[CGD_LOG_EVENTS]; /* the most that a forgotten block costs */
} cgd_blocks;

/* `host` is the address of the translation. That alone will not do: the two processes of a fork
 * put different blocks at one place. */
static inline uint64_t cgd_block_key(uint32_t host, uint32_t address)
{
    return (uint64_t)(host * 0x9E3779B1U) << 32 | address;
}

static inline cgd_block *cgd_blocks_find(const cgd_blocks *blocks, uint64_t key)
{
    const uint32_t number = cgd_map_find(&blocks->table.map, key);

    return number != CGD_NONE ? cgd_map_at(&blocks->table.map, number) : NULL;
}

/* An empty table in `size` bytes of the arena. */
void cgd_blocks_begin(cgd_blocks *blocks, cgd_arena *arena, size_t size);

/* Adds to the listing, or starts one unless `is_listing`. */
void cgd_blocks_list(cgd_blocks *blocks, const cgd_instruction *instruction);

/* The latest listing is wrong, and is not to be used. */
void cgd_blocks_unlist(cgd_blocks *blocks);

/* The block of a run that is the first with its key, or that follows a listing of its address. It
 * lasts until the table next changes. */
cgd_block *cgd_blocks_claim(cgd_blocks *blocks, uint64_t key);

/* What the block's instructions cost from the one at index `first` on. */
void cgd_blocks_cost(const cgd_blocks *blocks, const cgd_block *block, uint32_t first,
                     int64_t costs[CGD_LOG_EVENTS]);

/* The index of the block's instruction at this address; its length if there is none. */
uint32_t cgd_blocks_index(const cgd_blocks *blocks, const cgd_block *block, uint32_t address);

#endif
