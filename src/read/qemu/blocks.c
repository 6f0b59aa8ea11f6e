#include "read/qemu/blocks.h"

#include "base/mem.h"

#define FEWEST_BLOCK_SLOTS 32U

void cgd_blocks_clear(cgd_blocks *blocks)
{
    if (blocks->slots != NULL) {
        memset(blocks->slots, 0, blocks->capacity * sizeof(cgd_block));
    }
    blocks->count = 0;
}

/* The block's slot, or the free one where it would go. */
static cgd_block *block_slot(const cgd_blocks *blocks, uint32_t kind, uint32_t key)
{
    for (uint32_t at = (uint32_t)((uint64_t)(key * 0x9E3779B1U) * blocks->capacity >> 32);; at++) {
        cgd_block *const slot = &blocks->slots[at & (blocks->capacity - 1)];

        if (slot->key_kind == CGD_NO_BLOCK || (slot->key_kind == kind && slot->key == key)) {
            return slot;
        }
    }
}

cgd_block *cgd_blocks_find(const cgd_blocks *blocks, cgd_block_key kind, uint32_t key)
{
    cgd_block *const slot = blocks->count > 0 ? block_slot(blocks, kind, key) : NULL;

    return slot != NULL && slot->key_kind != CGD_NO_BLOCK ? slot : NULL;
}

static void store_block(cgd_blocks *blocks, const cgd_block *block)
{
    cgd_block *const slot = block_slot(blocks, block->key_kind, block->key);

    blocks->count += slot->key_kind == CGD_NO_BLOCK;
    *slot = *block;
}

bool cgd_blocks_put(cgd_blocks *blocks, cgd_records *records, const cgd_block *block)
{
    const cgd_blocks old = *blocks;

    if (old.count == old.capacity - old.capacity / 8) {
        const uint32_t capacity = old.capacity > 0 ? 2 * old.capacity : FEWEST_BLOCK_SLOTS;
        cgd_block *const slots = cgd_records_take(records, capacity * sizeof(cgd_block));

        if (slots == NULL) {
            return false;
        }
        blocks->slots = slots;
        blocks->capacity = capacity;
        cgd_blocks_clear(blocks);
        for (uint32_t at = 0; at < old.capacity; at++) {
            if (old.slots[at].key_kind != CGD_NO_BLOCK) {
                store_block(blocks, &old.slots[at]);
            }
        }
    }
    store_block(blocks, block);
    return true;
}
