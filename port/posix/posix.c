/* The port for any system with a POSIX C library. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-*): for sched_getaffinity */
#endif

#include "host/host.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif

#ifndef CGD_PORT_NAME
#define CGD_PORT_NAME "posix"
#endif

static cgd_port_result result_of(bool succeeded)
{
    if (succeeded) {
        return CGD_PORT_OK;
    }
    switch (errno) {
    case ENOENT:
    case ENOTDIR:
        return CGD_PORT_MISSING;
    case EACCES:
    case EPERM:
    case EROFS:
        return CGD_PORT_DENIED;
    case EISDIR:
        return CGD_PORT_IS_FOLDER;
    case EEXIST:
        return CGD_PORT_EXISTS;
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return CGD_PORT_DISK_FULL;
    case EPIPE:
        return CGD_PORT_PIPE_CLOSED;
    default:
        return CGD_PORT_FAILED;
    }
}

/* After a failed call. A parent may have left a pipe non-blocking, and then it is waited for. */
static bool can_retry(cgd_port_file file, short event)
{
    struct pollfd waited = {file, event, 0};

    return errno == EINTR || (errno == EAGAIN && (poll(&waited, 1, -1) >= 0 || errno == EINTR));
}

const char *cgd_port_name(void)
{
    return CGD_PORT_NAME;
}

cgd_port_result cgd_port_open(const char *path, cgd_port_mode mode, cgd_port_file *file)
{
    const int flags = mode == CGD_PORT_READ     ? O_RDONLY
                      : mode == CGD_PORT_CREATE ? O_WRONLY | O_CREAT | O_EXCL
                      : mode == CGD_PORT_APPEND ? O_WRONLY | O_APPEND
                                                : O_WRONLY | O_CREAT | O_TRUNC;

    do {
        *file = open(path, flags, 0666);
    } while (*file < 0 && errno == EINTR);
    if (*file >= 0 && *file <= STDERR_FILENO) {
        const int standard = *file;

        *file = fcntl(standard, F_DUPFD, STDERR_FILENO + 1);
        (void)close(standard);
    }
    return result_of(*file >= 0);
}

cgd_port_result cgd_port_read(cgd_port_file file, void *bytes, size_t size, size_t *count)
{
    ssize_t got = 0;

    do {
        got = read(file, bytes, size);
    } while (got < 0 && can_retry(file, POLLIN));
    *count = got < 0 ? 0 : (size_t)got;
    return result_of(got >= 0);
}

cgd_port_result cgd_port_write(cgd_port_file file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(file, (const char *)bytes + done, size - done);

        if (written == 0) {
            return CGD_PORT_FAILED;
        }
        if (written < 0 && !can_retry(file, POLLOUT)) {
            return result_of(false);
        }
        done += written < 0 ? 0 : (size_t)written;
    }
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_close(cgd_port_file file)
{
    return result_of(close(file) == 0 || errno == EINTR);
}

size_t cgd_port_columns(cgd_port_file file)
{
    struct winsize size = {0, 0, 0, 0};

    if (ioctl(file, TIOCGWINSZ, &size) != 0) {
        return 0;
    }
    return size.ws_col > 0 ? size.ws_col : 80;
}

const char *cgd_port_variable(const char *name)
{
    return getenv(name);
}

cgd_port_result cgd_port_inspect(const char *path, cgd_port_info *info)
{
    struct stat status = {0}; /* MSan does not see stat64 fill it in */

    info->is_link = path != NULL && lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    if ((path != NULL ? stat(path, &status) : fstat(STDIN_FILENO, &status)) != 0) {
        return result_of(false);
    }
    info->kind = S_ISREG(status.st_mode)   ? CGD_PORT_FILE
                 : S_ISDIR(status.st_mode) ? CGD_PORT_FOLDER
                                           : CGD_PORT_SPECIAL;
    info->device = (uint64_t)status.st_dev;
    info->inode = (uint64_t)status.st_ino;
    info->size = (uint64_t)status.st_size;
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_list(const char *folder, void (*visit)(void *context, const char *name),
                              void *context)
{
    DIR *const stream = opendir(folder);

    if (stream == NULL) {
        return result_of(false);
    }
    for (;;) {
        errno = 0;
        const struct dirent *const entry = readdir(stream);

        if (entry == NULL) {
            break;
        }
        visit(context, entry->d_name);
    }
    const cgd_port_result result = result_of(errno == 0);

    (void)closedir(stream);
    return result;
}

cgd_port_result cgd_port_make_folder(const char *path)
{
    return result_of(mkdir(path, 0777) == 0);
}

cgd_port_result cgd_port_rename(const char *from, const char *to)
{
    struct stat status = {0};

    /* Some file systems have no permissions to set. */
    if (stat(to, &status) == 0) {
        (void)chmod(from, status.st_mode & 0777);
    }
    return result_of(rename(from, to) == 0);
}

cgd_port_result cgd_port_remove(const char *path)
{
    return result_of(remove(path) == 0);
}

void *host_map(size_t size)
{
    void *const start =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);

    return start == MAP_FAILED ? NULL : start; /* NOLINT(performance-no-int-to-ptr) */
}

void host_unmap(void *start, size_t size)
{
    (void)munmap(start, size);
}

void host_use_huge_pages(void *start, size_t size, bool is_wanted)
{
#ifdef MADV_HUGEPAGE
    (void)madvise(start, size, is_wanted ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#else
    (void)start, (void)size, (void)is_wanted;
#endif
}

size_t host_cpus(void)
{
#ifdef CPU_COUNT
    cpu_set_t cpus = {0};

    if (sched_getaffinity(0, sizeof cpus, &cpus) == 0) {
        return (size_t)CPU_COUNT(&cpus);
    }
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);

    return online > 0 ? (size_t)online : 0;
}

bool host_pipe(cgd_port_file *ends)
{
    return pipe(ends) == 0;
}

long host_fork(void)
{
    return fork();
}

void host_exit(int status)
{
    exit(status);
}

void host_kill(long child)
{
    (void)kill((pid_t)child, SIGKILL);
}

void host_wait(long child)
{
    (void)waitpid((pid_t)child, NULL, 0);
}

int main(int argc, char **argv)
{
    /* A closed pipe and a file size limit are then failed writes, which leave no file half made. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    /* A worker's id then stays its own until it is waited for. */
    (void)signal(SIGCHLD, SIG_DFL);
    return host_main(argc, argv, CGD_MEMORY);
}
