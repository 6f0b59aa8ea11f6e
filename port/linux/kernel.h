/* The part of Linux's interface that the port uses. What differs between CPUs is in <cpu>/. */
#ifndef CGD_LINUX_KERNEL_H
#define CGD_LINUX_KERNEL_H

#include "numbers.h"

#include <stddef.h>
#include <stdint.h>

/* In <cpu>/entry.S. A sixth argument is 0. A failure is the negated error number. */
long linux_call(long a, long b, long c, long d, long e, long number);

/* Called by <cpu>/entry.S with the stack as the kernel left it. */
void linux_start(long *stack);

enum {
    LINUX_EPERM = 1,
    LINUX_ENOENT = 2,
    LINUX_EINTR = 4,
    LINUX_EAGAIN = 11,
    LINUX_EACCES = 13,
    LINUX_EEXIST = 17,
    LINUX_ENOTDIR = 20,
    LINUX_EISDIR = 21,
    LINUX_EFBIG = 27,
    LINUX_ENOSPC = 28,
    LINUX_EROFS = 30,
    LINUX_EPIPE = 32,
    LINUX_ENOSYS = 38,
    LINUX_EDQUOT = 122,
    LINUX_LAST_ERROR = 4095
};

enum { LINUX_O_WRONLY = 01, LINUX_O_CREAT = 0100, LINUX_O_EXCL = 0200, LINUX_O_TRUNC = 01000 };
enum { LINUX_O_APPEND = 02000, LINUX_F_DUPFD = 0 };
enum { LINUX_AT_FDCWD = -100, LINUX_AT_SYMLINK_NOFOLLOW = 0x100, LINUX_AT_EMPTY_PATH = 0x1000 };
enum { LINUX_AT_REMOVEDIR = 0x200 };
enum { LINUX_S_IFMT = 0170000, LINUX_S_IFDIR = 0040000 };
enum { LINUX_S_IFREG = 0100000, LINUX_S_IFLNK = 0120000 };
enum { LINUX_STATX_TYPE = 0x1, LINUX_STATX_MODE = 0x2, LINUX_STATX_INO = 0x100 };
enum { LINUX_STATX_SIZE = 0x200 };
enum { LINUX_POLLIN = 1, LINUX_POLLOUT = 4 };
enum {
    LINUX_PROT_READ = 1,
    LINUX_PROT_WRITE = 2,
    LINUX_MAP_PRIVATE = 2,
    LINUX_MAP_ANONYMOUS = 0x20
};
enum { LINUX_MADV_HUGEPAGE = 14, LINUX_MADV_NOHUGEPAGE = 15 };
enum { LINUX_SIGKILL = 9, LINUX_SIGPIPE = 13, LINUX_SIGCHLD = 17, LINUX_SIGXFSZ = 25 };
enum { LINUX_SIG_DFL = 0, LINUX_SIG_IGN = 1, LINUX_SIGSET_SIZE = 8 };

typedef struct {
    int32_t file;
    int16_t events;
    int16_t returned_events;
} linux_pollfd;

typedef struct {
    uint16_t rows;
    uint16_t columns;
    uint16_t pixels[2];
} linux_winsize;

/* CPUs disagree on what follows the handler, but all zero means the same on each. */
typedef struct {
    long handler;
    long rest[4];
} linux_sigaction;

/* Unlike struct stat, this has one layout on every CPU. */
typedef struct {
    uint32_t before_mode[7];
    uint16_t mode;
    uint64_t inode;
    uint64_t size;
    uint64_t before_device[11];
    uint32_t device_major;
    uint32_t device_minor;
    uint64_t rest[14];
} linux_statx;

typedef struct {
    uint64_t inode;
    int64_t offset;
    uint16_t size;
    uint8_t type;
    char name[];
} linux_dirent;

#endif
