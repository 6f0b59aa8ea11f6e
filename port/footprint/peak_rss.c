/* Runs a command, with its output discarded, and prints its peak resident memory in KiB.
 *
 * ru_maxrss would count this program's own pages, which the child holds until its exec. So the
 * child is stopped as it exits, and the high-water mark of its own address space is read. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

static void run_traced(char **command)
{
    if (dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO) >= 0 &&
        ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0) {
        execvp(command[0], command);
    }
    perror(command[0]);
    _exit(127);
}

static long read_peak(pid_t child)
{
    static const char label[] = "VmHWM:";
    char line[256];
    long peak = -1;

    (void)snprintf(line, sizeof line, "/proc/%ld/status", (long)child);
    FILE *const status = fopen(line, "r");

    if (status == NULL) {
        return -1;
    }
    while (fgets(line, sizeof line, status) != NULL) {
        if (strncmp(line, label, strlen(label)) == 0) {
            peak = strtol(line + strlen(label), NULL, 10);
        }
    }
    (void)fclose(status);
    return peak;
}

int main(int argc, char **argv)
{
    int status = 0;
    long peak = -1;
    const pid_t child = argc > 1 ? fork() : -1;

    if (child == 0) {
        run_traced(argv + 1);
    }
    while (child > 0 && waitpid(child, &status, 0) == child && WIFSTOPPED(status)) {
        const long passed_on = WSTOPSIG(status) == SIGTRAP ? 0 : WSTOPSIG(status);

        if (status >> 16 == PTRACE_EVENT_EXIT) {
            peak = read_peak(child);
        }
        (void)ptrace(PTRACE_SETOPTIONS, child, NULL, (long)PTRACE_O_TRACEEXIT);
        (void)ptrace(PTRACE_CONT, child, NULL, passed_on);
    }
    if (peak < 0 || status != 0) {
        (void)fputs("peak-rss: give a command that succeeds and can be traced\n", stderr);
        return 1;
    }
    return printf("%ld\n", peak) < 0;
}
