/* The life of a Linux process that has no C library: arguments, environment, memory and children.
 */
#include "host/host.h"
#include "kernel.h"

static char *const *environment;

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

void *host_map(size_t size)
{
    const long start =
        linux_call(0, (long)size, LINUX_PROT_READ | LINUX_PROT_WRITE,
                   LINUX_MAP_PRIVATE | LINUX_MAP_ANONYMOUS | LINUX_MAP_NORESERVE, -1, LINUX_MMAP);

    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives an address as a number */
    return start < 0 && start >= -LINUX_LAST_ERROR ? NULL : (void *)start;
}

void host_unmap(void *start, size_t size)
{
    (void)linux_call((long)start, (long)size, 0, 0, 0, LINUX_MUNMAP);
}

void host_use_huge_pages(void *start, size_t size, bool is_wanted)
{
    (void)linux_call((long)start, (long)size,
                     is_wanted ? LINUX_MADV_HUGEPAGE : LINUX_MADV_NOHUGEPAGE, 0, 0, LINUX_MADVISE);
}

size_t host_cpus(void)
{
    uint64_t masks[128] = {0};
    size_t count = 0;

    (void)linux_call(0, sizeof masks, (long)masks, 0, 0, LINUX_SCHED_GETAFFINITY);
    for (size_t at = 0; at < sizeof masks / sizeof masks[0]; at++) {
        for (uint64_t mask = masks[at]; mask != 0; mask &= mask - 1) {
            count++;
        }
    }
    return count;
}

bool host_pipe(cgd_port_file *ends) /* NOLINT(readability-non-const-parameter): the kernel writes */
{
    return linux_call((long)ends, 0, 0, 0, 0, LINUX_PIPE2) == 0;
}

long host_fork(void)
{
    return linux_call(LINUX_SIGCHLD, 0, 0, 0, 0, LINUX_CLONE);
}

void host_exit(int status)
{
    (void)linux_call(status, 0, 0, 0, 0, LINUX_EXIT_GROUP);
}

void host_kill(long child)
{
    (void)linux_call(child, LINUX_SIGKILL, 0, 0, 0, LINUX_KILL);
}

void host_wait(long child)
{
    (void)linux_call(child, 0, 0, 0, 0, LINUX_WAIT4);
}

static void handle_signal(long number, long handler)
{
    const linux_sigaction action = {handler, {0}};

    (void)linux_call(number, (long)&action, 0, LINUX_SIGSET_SIZE, 0, LINUX_RT_SIGACTION);
}

/* The stack holds the argument count, the arguments, NULL, the environment and NULL. */
void linux_start(long *stack)
{
    const int argc = (int)stack[0];
    char **const argv = (char **)(stack + 1);

    environment = argv + argc + 1;
    /* A closed pipe and a file size limit are then failed writes, which leave no file half made. */
    handle_signal(LINUX_SIGPIPE, LINUX_SIG_IGN);
    handle_signal(LINUX_SIGXFSZ, LINUX_SIG_IGN);
    /* A worker's id then stays its own until it is waited for. */
    handle_signal(LINUX_SIGCHLD, LINUX_SIG_DFL);
    host_exit(host_main(argc, argv, CGD_MEMORY));
}
