/* For the ports that run on Linux. A large job spends a fifth of its time having 4 KiB pages mapped
 * under its rows, which fill the block from the front. So the block is placed like this,
 *
 *     | small pages | huge | huge | small pages                   |
 *
 * and the huge ones are asked for only once much has been read. Even then, each is mapped only when
 * the rows reach it. The rest of the block is used too sparsely to gain. */
#ifndef CGD_HUGE_PAGES_H
#define CGD_HUGE_PAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CGD_HUGE_PAGE ((size_t)2 << 20)
#define CGD_SMALL_FRONT ((size_t)1 << 20)
#define CGD_HUGE_SPAN (2 * CGD_HUGE_PAGE)
#define CGD_MUCH_READ ((size_t)256 << 10)

#define CGD_HAS_HUGE_SPAN (CGD_MEMORY >= CGD_SMALL_FRONT + CGD_HUGE_SPAN)

/* The slack for placing the block is never touched, so it takes no memory. */
typedef struct {
    size_t bytes_read;
    uint64_t words[(CGD_MEMORY + (CGD_HAS_HUGE_SPAN ? CGD_HUGE_PAGE : 0)) / sizeof(uint64_t)];
} cgd_paged_block;

static inline char *cgd_block_start(cgd_paged_block *block)
{
    const uintptr_t front_end = (uintptr_t)block->words + CGD_SMALL_FRONT;

    return (char *)block->words + (CGD_HAS_HUGE_SPAN ? (0U - front_end) % CGD_HUGE_PAGE : 0);
}

/* Counts a read. Gives the start of the span if it is now time to ask, and otherwise NULL. */
static inline char *cgd_huge_span_after(cgd_paged_block *block, size_t count)
{
    if (!CGD_HAS_HUGE_SPAN || block->bytes_read >= CGD_MUCH_READ) {
        return NULL;
    }
    block->bytes_read += count;
    return block->bytes_read >= CGD_MUCH_READ ? cgd_block_start(block) + CGD_SMALL_FRONT : NULL;
}

#endif
