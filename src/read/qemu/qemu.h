/* QEMU's execution log. With -d in_asm, a block is listed when it is translated:
 *
 *     IN: reset
 *     0x000000e4:  b510       push     {r4, lr}
 *
 * With -d exec,nochain, each run of it has a line, which gives the CPU, the translation's address,
 * [more flags/the block's address/flags/the flags of its translation], and its symbol:
 *
 *     Trace 0: 0x7f7110000100 [00800400/000000e4/00000510/ff000200] reset
 */
#ifndef CGD_READ_QEMU_QEMU_H
#define CGD_READ_QEMU_QEMU_H

#include "read/reader.h"

bool cgd_qemu_probe(const cgd_piece *line, cgd_reader *reader);

#endif
