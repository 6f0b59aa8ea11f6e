/* The port for any system with a POSIX C library. */
#include "huge_pages.h"
#include "port.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef CGD_PORT_NAME
#define CGD_PORT_NAME "posix"
#endif

static cgd_paged_block block;

/* Where there are no huge pages to ask for, or the answer is no, small ones do. */
static void note_read(size_t count)
{
    char *const span = cgd_huge_span_after(&block, count);

    if (span != NULL) {
#ifdef MADV_HUGEPAGE
        (void)madvise(span, CGD_HUGE_SPAN, MADV_HUGEPAGE);
#endif
    }
}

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
    if (got > 0) {
        note_read(*count);
    }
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
    return result_of(unlink(path) == 0);
}

int main(int argc, char **argv)
{
    static uint64_t buffer[32768 / sizeof(uint64_t)];
    const cgd_port_memory memory = {cgd_block_start(&block), CGD_MEMORY, buffer, sizeof buffer};

    /* A closed pipe and a file size limit are then failed writes, which leave no file half made. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return cgd_main(argc, argv, &memory);
}
