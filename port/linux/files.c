/* Files and folders by raw system calls. Needs Linux 4.11, for statx. */
#include "kernel.h"
#include "port.h"

/* Until it has read much, a job reads in small pieces, and so touches fewer pages. */
#define SMALL_READ 8192U
#define MUCH_READ (256U << 10)

static cgd_port_result result_of(long returned)
{
    switch (-returned) {
    case LINUX_ENOENT:
    case LINUX_ENOTDIR:
        return CGD_PORT_MISSING;
    case LINUX_EACCES:
    case LINUX_EPERM:
    case LINUX_EROFS:
        return CGD_PORT_DENIED;
    case LINUX_EISDIR:
        return CGD_PORT_IS_FOLDER;
    case LINUX_EEXIST:
        return CGD_PORT_EXISTS;
    case LINUX_ENOSPC:
    case LINUX_EDQUOT:
    case LINUX_EFBIG:
        return CGD_PORT_DISK_FULL;
    case LINUX_EPIPE:
        return CGD_PORT_PIPE_CLOSED;
    case LINUX_ENOSYS:
        return CGD_PORT_UNSUPPORTED;
    default:
        return returned >= 0 ? CGD_PORT_OK : CGD_PORT_FAILED;
    }
}

/* Makes the call again for as long as a signal interrupts it. */
static long call(long number, long a, long b, long c, long d, long e)
{
    long returned = 0;

    do {
        returned = linux_call(a, b, c, d, e, number);
    } while (returned == -LINUX_EINTR);
    return returned;
}

/* One read or write. A parent may have left a pipe non-blocking, and then it is waited for. */
static long transfer(long number, cgd_port_file file, const void *bytes, size_t size)
{
    linux_pollfd waited = {file, number == LINUX_READ ? LINUX_POLLIN : LINUX_POLLOUT, 0};
    long count = 0;

    do {
        count = call(number, file, (long)bytes, (long)size, 0, 0);
    } while (count == -LINUX_EAGAIN && call(LINUX_PPOLL, (long)&waited, 1, 0, 0, 0) >= 0);
    return count;
}

static cgd_port_result open_with(const char *path, long flags, cgd_port_file *file)
{
    *file = (cgd_port_file)call(LINUX_OPENAT, LINUX_AT_FDCWD, (long)path, flags | LINUX_O_LARGEFILE,
                                0666, 0);
    if (*file >= 0 && *file <= CGD_PORT_STDERR) {
        const cgd_port_file standard = *file;

        *file =
            (cgd_port_file)call(LINUX_FCNTL, standard, LINUX_F_DUPFD, CGD_PORT_STDERR + 1, 0, 0);
        (void)cgd_port_close(standard);
    }
    return result_of(*file);
}

cgd_port_result cgd_port_open(const char *path, cgd_port_mode mode, cgd_port_file *file)
{
    const long if_there = mode == CGD_PORT_CREATE   ? LINUX_O_EXCL
                          : mode == CGD_PORT_APPEND ? LINUX_O_APPEND
                                                    : LINUX_O_TRUNC;

    return open_with(path, mode == CGD_PORT_READ ? 0 : LINUX_O_WRONLY | LINUX_O_CREAT | if_there,
                     file);
}

cgd_port_result cgd_port_read(cgd_port_file file, void *bytes, size_t size, size_t *count)
{
    static size_t bytes_read;
    const bool is_small_job = bytes_read < MUCH_READ;
    const long got =
        transfer(LINUX_READ, file, bytes, is_small_job && size > SMALL_READ ? SMALL_READ : size);

    *count = got < 0 ? 0 : (size_t)got;
    bytes_read += is_small_job ? *count : 0;
    return result_of(got);
}

cgd_port_result cgd_port_write(cgd_port_file file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const long written = transfer(LINUX_WRITE, file, (const char *)bytes + done, size - done);

        if (written <= 0) {
            return written == 0 ? CGD_PORT_FAILED : result_of(written);
        }
        done += (size_t)written;
    }
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_close(cgd_port_file file)
{
    /* An interrupted close has still closed the file, so it is not made again. */
    const long returned = linux_call(file, 0, 0, 0, 0, LINUX_CLOSE);

    return returned == -LINUX_EINTR ? CGD_PORT_OK : result_of(returned);
}

size_t cgd_port_columns(cgd_port_file file)
{
    linux_winsize size = {0, 0, {0, 0}};

    if (call(LINUX_IOCTL, file, LINUX_TIOCGWINSZ, (long)&size, 0, 0) < 0) {
        return 0;
    }
    return size.columns > 0 ? size.columns : 80;
}

static long read_status(long folder, const char *path, long flags, linux_statx *status)
{
    return call(LINUX_STATX, folder, (long)path, flags,
                LINUX_STATX_TYPE | LINUX_STATX_MODE | LINUX_STATX_INO | LINUX_STATX_SIZE,
                (long)status);
}

cgd_port_result cgd_port_inspect(const char *path, cgd_port_info *info)
{
    linux_statx status = {0};
    long returned = path == NULL
                        ? read_status(CGD_PORT_STDIN, "", LINUX_AT_EMPTY_PATH, &status)
                        : read_status(LINUX_AT_FDCWD, path, LINUX_AT_SYMLINK_NOFOLLOW, &status);

    info->is_link = (status.mode & LINUX_S_IFMT) == LINUX_S_IFLNK;
    if (info->is_link) {
        returned = read_status(LINUX_AT_FDCWD, path, 0, &status);
    }
    if (returned < 0) {
        return result_of(returned);
    }
    info->kind = (status.mode & LINUX_S_IFMT) == LINUX_S_IFREG   ? CGD_PORT_FILE
                 : (status.mode & LINUX_S_IFMT) == LINUX_S_IFDIR ? CGD_PORT_FOLDER
                                                                 : CGD_PORT_SPECIAL;
    info->device = (uint64_t)status.device_major << 32 | status.device_minor;
    info->inode = status.inode;
    info->size = status.size;
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_list(const char *folder, void (*visit)(void *context, const char *name),
                              void *context)
{
    uint64_t entries[256] = {0};
    cgd_port_file file = 0;
    long size = 0;
    const cgd_port_result opened = open_with(folder, LINUX_O_DIRECTORY, &file);

    if (opened != CGD_PORT_OK) {
        return opened;
    }
    while ((size = call(LINUX_GETDENTS64, file, (long)entries, sizeof entries, 0, 0)) > 0) {
        for (size_t at = 0; at < (size_t)size;) {
            const linux_dirent *const entry = (const void *)&entries[at / sizeof entries[0]];

            visit(context, entry->name);
            at += entry->size;
        }
    }
    (void)cgd_port_close(file);
    return result_of(size);
}

cgd_port_result cgd_port_make_folder(const char *path)
{
    return result_of(call(LINUX_MKDIRAT, LINUX_AT_FDCWD, (long)path, 0777, 0, 0));
}

cgd_port_result cgd_port_rename(const char *from, const char *to)
{
    linux_statx status = {0};

    /* Some file systems have no permissions to set. */
    if (read_status(LINUX_AT_FDCWD, to, 0, &status) >= 0) {
        (void)call(LINUX_FCHMODAT, LINUX_AT_FDCWD, (long)from, status.mode & 0777, 0, 0);
    }
    return result_of(
        call(LINUX_RENAMEAT2, LINUX_AT_FDCWD, (long)from, LINUX_AT_FDCWD, (long)to, 0));
}

cgd_port_result cgd_port_remove(const char *path)
{
    const long returned = call(LINUX_UNLINKAT, LINUX_AT_FDCWD, (long)path, 0, 0, 0);

    return result_of(returned == -LINUX_EISDIR ? call(LINUX_UNLINKAT, LINUX_AT_FDCWD, (long)path,
                                                      LINUX_AT_REMOVEDIR, 0, 0)
                                               : returned);
}
