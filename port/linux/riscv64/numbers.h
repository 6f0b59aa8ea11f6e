/* Linux's numbers on 64-bit RISC-V. */
#ifndef CGD_LINUX_NUMBERS_H
#define CGD_LINUX_NUMBERS_H

#include "../generic_calls.h"

#define LINUX_CPU "riscv64"

enum { LINUX_O_DIRECTORY = 0200000, LINUX_O_LARGEFILE = 0, LINUX_TIOCGWINSZ = 0x5413 };
enum { LINUX_MAP_NORESERVE = 0x4000 };

#endif
