/* The life of a Linux process that has no C library: arguments, environment, memory and exit. */
#include "huge_pages.h"
#include "kernel.h"
#include "port.h"

#define SMALL_READ 8192U

static char *const *environment;
static cgd_paged_block block;

const char *cgd_port_name(void)
{
    return "linux-" LINUX_CPU;
}

const char *cgd_port_variable(const char *name)
{
    for (char *const *entry = environment; *entry != NULL; entry++) {
        size_t at = 0;

        while (name[at] != '\0' && name[at] == (*entry)[at]) {
            at++;
        }
        if (name[at] == '\0' && (*entry)[at] == '=') {
            return *entry + at + 1;
        }
    }
    return NULL;
}

size_t linux_read_size(size_t size)
{
    const bool is_small_job = CGD_HAS_HUGE_SPAN && block.bytes_read < CGD_MUCH_READ;

    return is_small_job && size > SMALL_READ ? SMALL_READ : size;
}

/* If the answer is no, small pages do. */
void linux_note_read(size_t count)
{
    const char *const span = cgd_huge_span_after(&block, count);

    if (span != NULL) {
        (void)linux_call((long)span, (long)CGD_HUGE_SPAN, LINUX_MADV_HUGEPAGE, 0, 0, LINUX_MADVISE);
    }
}

static void ignore_signal(long number)
{
    const linux_sigaction action = {LINUX_SIG_IGN, {0}};

    (void)linux_call(number, (long)&action, 0, LINUX_SIGSET_SIZE, 0, LINUX_RT_SIGACTION);
}

/* The stack holds the argument count, the arguments, NULL, the environment and NULL. */
void linux_start(long *stack)
{
    static uint64_t buffer[32768 / sizeof(uint64_t)];
    const cgd_port_memory memory = {cgd_block_start(&block), CGD_MEMORY, buffer, sizeof buffer};
    const int argc = (int)stack[0];
    char **const argv = (char **)(stack + 1);

    environment = argv + argc + 1;
    /* A closed pipe and a file size limit are then failed writes, which leave no file half made. */
    ignore_signal(LINUX_SIGPIPE);
    ignore_signal(LINUX_SIGXFSZ);
    (void)linux_call(cgd_main(argc, argv, &memory), 0, 0, 0, 0, LINUX_EXIT_GROUP);
}
