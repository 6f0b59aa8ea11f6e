/* The life of a Linux process that has no C library: arguments, environment, memory and exit. */
#include "kernel.h"
#include "port.h"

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

static void ignore_signal(long number)
{
    const linux_sigaction action = {LINUX_SIG_IGN, {0}};

    (void)linux_call(number, (long)&action, 0, LINUX_SIGSET_SIZE, 0, LINUX_RT_SIGACTION);
}

/* The stack holds the argument count, the arguments, NULL, the environment and NULL. */
void linux_start(long *stack)
{
    static uint64_t block[CGD_MEMORY / sizeof(uint64_t)];
    static uint64_t buffer[32768 / sizeof(uint64_t)];
    const cgd_port_memory memory = {block, sizeof block, buffer, sizeof buffer};
    const int argc = (int)stack[0];
    char **const argv = (char **)(stack + 1);

    environment = argv + argc + 1;
    /* A closed pipe and a file size limit are then failed writes, which leave no file half made. */
    ignore_signal(LINUX_SIGPIPE);
    ignore_signal(LINUX_SIGXFSZ);
    (void)linux_call(cgd_main(argc, argv, &memory), 0, 0, 0, 0, LINUX_EXIT_GROUP);
}
