/* Hands out the front of a block, for things that live as long as the block does. */
#ifndef CGD_BASE_ARENA_H
#define CGD_BASE_ARENA_H

#include <stddef.h>
#include <stdint.h>

#define CGD_ALIGNMENT 8U

/* Both ends are multiples of CGD_ALIGNMENT. */
typedef struct {
    uint8_t *next;
    uint8_t *end;
} cgd_arena;

static inline size_t cgd_align(size_t size)
{
    return (size + (CGD_ALIGNMENT - 1U)) & ~(size_t)(CGD_ALIGNMENT - 1U);
}

static inline size_t cgd_arena_left(const cgd_arena *arena)
{
    return (size_t)(arena->end - arena->next);
}

/* An arena over the aligned part of any block. */
cgd_arena cgd_arena_over(void *block, size_t size);

/* Aligned, untouched memory, or NULL when there is too little left. */
void *cgd_arena_take(cgd_arena *arena, size_t size);

#endif
