/* Linux's numbers on 64-bit ARM. */
#ifndef CGD_LINUX_NUMBERS_H
#define CGD_LINUX_NUMBERS_H

#include "../generic_calls.h"

#define LINUX_CPU "aarch64"

enum { LINUX_O_DIRECTORY = 040000, LINUX_O_LARGEFILE = 0, LINUX_TIOCGWINSZ = 0x5413 };
enum { LINUX_MAP_NORESERVE = 0x4000 };

#endif
