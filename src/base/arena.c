#include "base/arena.h"

cgd_arena cgd_arena_over(void *block, size_t size)
{
    const size_t skip = (size_t)(0U - (uintptr_t)block) & (CGD_ALIGNMENT - 1U);
    cgd_arena arena = {block, block};

    if (size >= skip) {
        arena.next += skip;
        arena.end = arena.next + ((size - skip) & ~(size_t)(CGD_ALIGNMENT - 1U));
    }
    return arena;
}

void *cgd_arena_take(cgd_arena *arena, size_t size)
{
    uint8_t *const taken = arena->next;

    if (size > cgd_arena_left(arena)) {
        return NULL;
    }
    arena->next += cgd_align(size);
    return taken;
}
