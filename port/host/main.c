/* Gives the command line its memory. */
#include "host/host.h"

#define HUGE_PAGE ((size_t)2 << 20)

/* A large profile spends a tenth of its time on having small pages mapped, most of them for its
 * names, which grow from the block's front. So huge pages start where a small job ends. Elsewhere
 * they would give each of many arrays 2 MiB. */
#define SMALL_JOB ((size_t)256 << 10)
#define HUGE_PART (2 * HUGE_PAGE)

/* Address space that a block must leave, for the stack and for a C library's own needs. */
#define SPARE ((size_t)1 << 20)

static void *reserve(size_t *size)
{
    for (; *size > 0; *size = *size / 4 * 3) {
        char *const mapped = host_map(SPARE + HUGE_PAGE + *size);

        if (mapped != NULL) {
            char *const block =
                mapped + SPARE + (0U - ((uintptr_t)mapped + SPARE + SMALL_JOB)) % HUGE_PAGE;

            host_unmap(mapped, (size_t)(block - mapped));
            host_use_huge_pages(block, *size, false);
            if (*size >= SMALL_JOB + HUGE_PART) {
                host_use_huge_pages(block + SMALL_JOB, HUGE_PART, true);
            }
            return block;
        }
    }
    return NULL;
}

int host_main(int argc, char *const *argv, size_t cap)
{
    static uint64_t buffer[32768 / sizeof(uint64_t)];
    const cgd_port_memory memory = {NULL, cap, buffer, sizeof buffer};
    const cgd_port_extras extras = {reserve, host_cores, host_share_out};

    return cgd_main_with(argc, argv, &memory, &extras);
}
