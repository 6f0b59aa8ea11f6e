/* Gives the command line its memory. */
#include "host/host.h"

/* Address space that a block must leave, for the stack and for a C library's own needs. */
#define SPARE ((size_t)1 << 20)

#define HUGE_PAGE ((size_t)2 << 20)

static void *reserve(size_t *size)
{
    for (; *size > 0; *size = *size / 4 * 3) {
        char *const spare = host_map(SPARE + *size);

        if (spare != NULL) {
            host_unmap(spare, SPARE);
            /* Where they are the default, each array of a small job would take 2 MiB. */
            host_use_huge_pages(spare + SPARE, *size, false);
            return spare + SPARE;
        }
    }
    return NULL;
}

/* A large profile spends a tenth of its time or more on having small pages mapped. */
static void expect_use(void *start, size_t size)
{
    const size_t before = (0U - (uintptr_t)start) % HUGE_PAGE;

    if (size >= before + HUGE_PAGE) {
        host_use_huge_pages((char *)start + before, (size - before) / HUGE_PAGE * HUGE_PAGE, true);
    }
}

int host_main(int argc, char *const *argv, size_t cap)
{
    static uint64_t buffer[32768 / sizeof(uint64_t)];
    const cgd_port_memory memory = {NULL, cap, buffer, sizeof buffer};
    const cgd_port_extras extras = {reserve, expect_use, host_cores, host_share_out};

    return cgd_main_with(argc, argv, &memory, &extras);
}
