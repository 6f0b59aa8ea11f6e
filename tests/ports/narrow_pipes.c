/* Runs a command between two pipes that are as awkward as they may be, and passes standard input
 * and output through them. Both are non-blocking at the command's end. The first never holds more
 * than a few bytes, so reads are short; the second holds one page, so writes are. The command must
 * read all of its input before it writes. */
#include <fcntl.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READING_END, WRITING_END };

static void require(bool succeeded)
{
    if (!succeeded) {
        perror("narrow-pipes");
        exit(125);
    }
}

static bool has_exited(pid_t child)
{
    siginfo_t info = {0};

    require(waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) == 0);
    return info.si_pid != 0;
}

static bool is_empty(int pipe_end)
{
    int count = 0;

    require(ioctl(pipe_end, FIONREAD, &count) == 0);
    return count == 0;
}

static void trickle_in(int pipe_end, pid_t child)
{
    char piece[509];
    ssize_t size = 0;

    while (!has_exited(child) && (size = read(STDIN_FILENO, piece, sizeof piece)) > 0) {
        require(write(pipe_end, piece, (size_t)size) == size);
        while (!is_empty(pipe_end) && !has_exited(child)) {
            (void)sched_yield();
        }
    }
    require(close(pipe_end) == 0);
}

static void trickle_out(int pipe_end)
{
    char piece[7];
    ssize_t size = 0;

    while ((size = read(pipe_end, piece, sizeof piece)) > 0) {
        require(fwrite(piece, (size_t)size, 1, stdout) == 1);
    }
}

int main(int argc, char **argv)
{
    int input[2];
    int output[2];
    int status = 0;

    require(argc > 1 && pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0);
    require(fcntl(input[READING_END], F_SETFL, O_NONBLOCK) == 0);
    require(fcntl(output[WRITING_END], F_SETFL, O_NONBLOCK) == 0);
    require(fcntl(output[WRITING_END], F_SETPIPE_SZ, 1) > 0);
    const pid_t child = fork();

    if (child == 0) {
        require(dup2(input[READING_END], STDIN_FILENO) >= 0);
        require(dup2(output[WRITING_END], STDOUT_FILENO) >= 0);
        require(execvp(argv[1], argv + 1) == 0);
    }
    require(child > 0 && close(output[WRITING_END]) == 0);
    trickle_in(input[WRITING_END], child);
    trickle_out(output[READING_END]);
    require(waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 125;
}
