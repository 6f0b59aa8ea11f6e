/* Usage: measure RUNS COMMAND...
 * Prints the command's best wall time in microseconds and its peak RSS in KiB, and discards its
 * output. Prints nothing if it fails.
 *
 * ru_maxrss counts the parent's pages from before exec, which overstates a small program. So on
 * Linux the command is stopped as it exits, to read its own VmHWM. */
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/ptrace.h>

static void ask_to_be_traced(void)
{
    (void)ptrace(PTRACE_TRACEME, 0, NULL, NULL);
}

static long high_water_mark(pid_t child)
{
    char line[256];
    long kibibytes = 0;

    (void)snprintf(line, sizeof line, "/proc/%ld/status", (long)child);
    FILE *const status = fopen(line, "r");

    if (status == NULL) {
        return 0;
    }
    while (fgets(line, sizeof line, status) != NULL) {
        if (strncmp(line, "VmHWM:", 6) == 0) {
            kibibytes = strtol(line + 6, NULL, 10);
        }
    }
    (void)fclose(status);
    return kibibytes;
}

static void resume(pid_t child, int status, long *peak)
{
    const long stopped_by = WSTOPSIG(status);

    if (status >> 16 == PTRACE_EVENT_EXIT) {
        *peak = high_water_mark(child);
    }
    (void)ptrace(PTRACE_SETOPTIONS, child, NULL, (long)(PTRACE_O_TRACEEXIT | PTRACE_O_TRACEEXEC));
    (void)ptrace(PTRACE_CONT, child, NULL, stopped_by == SIGTRAP ? 0L : stopped_by);
}
#else
static void ask_to_be_traced(void)
{
}

static void resume(pid_t child, int status, long *peak)
{
    (void)child, (void)status, (void)peak;
}
#endif

static long long microseconds(void)
{
    struct timespec now;

    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static long peak_without_tracing(void)
{
    struct rusage usage;

    (void)getrusage(RUSAGE_CHILDREN, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss / 1024;
#else
    return usage.ru_maxrss;
#endif
}

static bool run(char **command, long *peak)
{
    const pid_t child = fork();
    int status = 0;

    if (child == 0) {
        const int nowhere = open("/dev/null", O_WRONLY);

        if (nowhere >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0) {
            ask_to_be_traced();
            (void)execvp(command[0], command);
        }
        _exit(127);
    }
    while (child > 0 && waitpid(child, &status, 0) == child) {
        if (!WIFSTOPPED(status)) {
            return WIFEXITED(status) && WEXITSTATUS(status) == 0;
        }
        resume(child, status, peak);
    }
    return false;
}

int main(int argc, char **argv)
{
    const long runs = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    long long best = 0;
    long peak = 0;

    if (runs < 1) {
        (void)fputs("usage: measure RUNS COMMAND...\n", stderr);
        return 2;
    }
    for (long i = 0; i < runs; i++) {
        const long long start = microseconds();

        if (!run(argv + 2, &peak)) {
            (void)fprintf(stderr, "measure: %s failed\n", argv[2]);
            return 1;
        }
        const long long taken = microseconds() - start;

        best = i == 0 || taken < best ? taken : best;
    }
    printf("%lld %ld\n", best, peak > 0 ? peak : peak_without_tracing());
    return 0;
}
