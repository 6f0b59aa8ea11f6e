#include "read/qemu/blocks.h"

#include "base/mem.h"

/* A step is an instruction in 16 bits: its size, its loads, its stores, and whether it divides. */
#define SIZE_MASK 15U
#define COUNT_MASK 31U
#define LOADS_SHIFT 4
#define STORES_SHIFT 9
#define DIVIDES_SHIFT 14

#define MOST_STEPS 0xFFFFFFU
#define LONGEST_BLOCK 512U /* that QEMU makes */

/* How many other listings, of other threads, may come between a block's listing and its run. */
#define MOST_BETWEEN 1024U

static cgd_block *block_at(const cgd_blocks *blocks, uint32_t number)
{
    return cgd_map_at(&blocks->table.map, number);
}

static cgd_block *last_block(const cgd_blocks *blocks)
{
    return block_at(blocks, blocks->table.map.count - 1);
}

static uint32_t steps_of(const cgd_block *block)
{
    return (block->flags & CGD_BLOCK_LISTED) != 0 ? block->length : 0U;
}

void cgd_blocks_begin(cgd_blocks *blocks, cgd_arena *arena, size_t size)
{
    memset(blocks, 0, sizeof *blocks);
    blocks->most_steps = (uint32_t)cgd_smaller(size / 8, MOST_STEPS);
    blocks->steps = cgd_arena_take(arena, blocks->most_steps * sizeof *blocks->steps);
    cgd_growing_take(&blocks->table, arena, size / 4 * 3, sizeof(cgd_block), MOST_STEPS);
}

void cgd_blocks_cost(const cgd_blocks *blocks, const cgd_block *block, uint32_t first,
                     int64_t costs[CGD_LOG_EVENTS])
{
    memset(costs, 0, CGD_LOG_EVENTS * sizeof *costs);
    costs[CGD_IR] = block->length - first;
    costs[CGD_TAKEN] = block->exit >= CGD_EXIT_JUMPS;
    for (uint32_t at = first; at < steps_of(block); at++) {
        const uint32_t step = blocks->steps[block->steps + at];

        costs[CGD_LOADS] += step >> LOADS_SHIFT & COUNT_MASK;
        costs[CGD_STORES] += step >> STORES_SHIFT & COUNT_MASK;
        costs[CGD_DIVS] += step >> DIVIDES_SHIFT;
    }
}

uint32_t cgd_blocks_index(const cgd_blocks *blocks, const cgd_block *block, uint32_t address)
{
    uint32_t here = (uint32_t)block->key;
    uint32_t at = 0;

    for (; at < steps_of(block) && here != address; at++) {
        here += blocks->steps[block->steps + at] & SIZE_MASK;
    }
    return here == address ? at : block->length;
}

/* ---- Making room ---- */

static void forget(cgd_blocks *blocks, const cgd_block *block)
{
    int64_t costs[CGD_LOG_EVENTS];

    cgd_blocks_cost(blocks, block, 0, costs);
    for (size_t event = 0; event < CGD_LOG_EVENTS && steps_of(block) > 0; event++) {
        if (costs[event] > blocks->forgotten[event]) {
            blocks->forgotten[event] = costs[event];
        }
    }
}

/* Halves each block's heat, and forgets those that have none left. */
static void cool(cgd_blocks *blocks)
{
    const uint32_t count = blocks->table.map.count;
    uint32_t kept = 0;

    blocks->step_count = 0;
    for (uint32_t at = 0; at < count; at++) {
        cgd_block block = *block_at(blocks, at);

        if (block.heat <= 1 && at + 1 < count && block.key != blocks->latest) {
            forget(blocks, &block);
            continue;
        }
        memmove(blocks->steps + blocks->step_count, blocks->steps + block.steps,
                steps_of(&block) * sizeof *blocks->steps);
        block.steps = blocks->step_count & MOST_STEPS;
        block.heat >>= 1;
        blocks->step_count += steps_of(&block);
        *block_at(blocks, kept++) = block;
    }
    cgd_growing_keep(&blocks->table, kept);
}

/* If there is no room for one more block and one more step, frees a quarter of the table. Eight
 * rounds leave only the two blocks that are always kept. */
static void make_room(cgd_blocks *blocks)
{
    const cgd_map *const map = &blocks->table.map;
    bool is_full = map->count == blocks->table.capacity || blocks->step_count == blocks->most_steps;

    for (int round = 0; round < 8 && is_full; round++) {
        cool(blocks);
        is_full = map->count > blocks->table.capacity / 4 * 3 ||
                  blocks->step_count > blocks->most_steps / 4 * 3;
    }
}

/* ---- Listings ---- */

static cgd_block *add_block(cgd_blocks *blocks, uint64_t key)
{
    cgd_block *const older = cgd_blocks_find(blocks, key);

    if (older != NULL) {
        *older = (cgd_block){0};
    }
    return block_at(blocks, cgd_growing_put(&blocks->table, key));
}

void cgd_blocks_unlist(cgd_blocks *blocks)
{
    if (blocks->is_fresh) {
        last_block(blocks)->flags = CGD_BLOCK_WAITING;
    }
}

/* A listing that would fill the table by itself is forgotten at once. */
static void overflow(cgd_blocks *blocks)
{
    cgd_blocks_unlist(blocks);
    for (size_t event = 0; event < CGD_LOG_EVENTS; event++) {
        blocks->forgotten[event] = (int64_t)LONGEST_BLOCK * (event == CGD_IR ? 1 : COUNT_MASK);
    }
}

void cgd_blocks_list(cgd_blocks *blocks, const cgd_instruction *instruction)
{
    make_room(blocks);
    if (!blocks->is_listing) {
        cgd_block *const added =
            add_block(blocks, cgd_block_key(2 * blocks->listings++ + 1, instruction->address));

        added->steps = blocks->step_count & MOST_STEPS;
        added->flags = CGD_BLOCK_LISTED | CGD_BLOCK_WAITING;
        blocks->is_listing = blocks->is_fresh = true;
        blocks->fresh_address = instruction->address;
    }
    cgd_block *const block = last_block(blocks);

    if (blocks->step_count == blocks->most_steps) {
        overflow(blocks);
    }
    if (block->length == UINT16_MAX || (block->flags & CGD_BLOCK_LISTED) == 0) {
        cgd_blocks_unlist(blocks);
        return;
    }
    if (block->length++ > 0) {
        /* Not every disassembler shows an instruction's bytes, so the next one's address tells. */
        blocks->steps[blocks->step_count - 1] |=
            (uint16_t)((instruction->address - blocks->listed_address) & SIZE_MASK);
    }
    blocks->listed_address = instruction->address;
    blocks->steps[blocks->step_count++] =
        (uint16_t)(cgd_smaller(instruction->loads, COUNT_MASK) << LOADS_SHIFT |
                   cgd_smaller(instruction->stores, COUNT_MASK) << STORES_SHIFT |
                   (uint32_t)instruction->divides << DIVIDES_SHIFT);
    block->size = (uint16_t)(instruction->address - blocks->fresh_address + instruction->size);
    block->exit = (uint8_t)instruction->exit;
    block->target = instruction->target;
}

/* ---- Runs ---- */

/* The latest listing of an address. One that has run will do, for two processes may both list a
 * block before either runs it; but not if the run may be of a block that was forgotten. */
static cgd_block *find_listing(const cgd_blocks *blocks, uint32_t address)
{
    const uint32_t count = blocks->listings > 0 ? blocks->table.map.count : 0;
    const unsigned wanted =
        CGD_BLOCK_WAITING | (blocks->forgotten[CGD_IR] == 0 ? (unsigned)CGD_BLOCK_LISTED : 0U);

    for (uint32_t back = 1; back <= count && back <= MOST_BETWEEN; back++) {
        cgd_block *const block = block_at(blocks, count - back);

        if ((uint32_t)block->key == address && (block->flags & wanted) != 0) {
            return block;
        }
    }
    return NULL;
}

cgd_block *cgd_blocks_claim(cgd_blocks *blocks, uint64_t key)
{
    cgd_block listed = {0};

    make_room(blocks);
    cgd_block *const listing = find_listing(blocks, (uint32_t)key);

    if (listing != NULL) {
        listed = *listing;
    }
    if ((listed.flags & CGD_BLOCK_WAITING) != 0 && listing == last_block(blocks)) {
        cgd_map_drop_last(&blocks->table.map);
        blocks->step_count = listed.steps;
    } else if ((listed.flags & CGD_BLOCK_WAITING) != 0) {
        *listing = (cgd_block){0};
    }
    if (steps_of(&listed) > blocks->most_steps - blocks->step_count) {
        forget(blocks, &listed);
        listed.flags = 0;
    }
    cgd_block *const block = add_block(blocks, key);

    blocks->is_listing = blocks->is_fresh = false;
    memmove(blocks->steps + blocks->step_count, blocks->steps + listed.steps,
            steps_of(&listed) * sizeof *blocks->steps);
    *block = steps_of(&listed) > 0 ? listed : (cgd_block){.length = 1};
    block->key = key;
    block->flags &= CGD_BLOCK_LISTED;
    block->steps = blocks->step_count & MOST_STEPS;
    blocks->step_count += steps_of(block);
    return block;
}
