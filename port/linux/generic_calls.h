/* The system call numbers that all of Linux's newer CPUs share. */
#ifndef CGD_LINUX_GENERIC_CALLS_H
#define CGD_LINUX_GENERIC_CALLS_H

enum {
    LINUX_READ = 63,
    LINUX_WRITE = 64,
    LINUX_CLOSE = 57,
    LINUX_IOCTL = 29,
    LINUX_RT_SIGACTION = 134,
    LINUX_GETDENTS64 = 61,
    LINUX_EXIT_GROUP = 94,
    LINUX_OPENAT = 56,
    LINUX_MKDIRAT = 34,
    LINUX_UNLINKAT = 35,
    LINUX_FCNTL = 25,
    LINUX_FCHMODAT = 53,
    LINUX_PPOLL = 73,
    LINUX_RENAMEAT2 = 276,
    LINUX_STATX = 291
};

#endif
