/* QEMU's execution log, as the event Ir. With -d in_asm, a block is listed when it is translated:
 *
 *     IN: reset
 *     0x000000e4:  b510       push     {r4, lr}
 *
 * With -d exec,nochain, each run of it has a line, which gives the CPU, the translation's address,
 * [a base/the block's address/flags/the flags of its translation], and its symbol:
 *
 *     Trace 0: 0x7f7110000100 [00800400/000000e4/00000510/ff000200] reset
 */
#ifndef CGD_READ_QEMU_QEMU_H
#define CGD_READ_QEMU_QEMU_H

#include "read/capture.h"
#include "read/qemu/blocks.h"

/* All zero at the start of a log. */
typedef struct {
    cgd_block listed; /* the latest listing, until its block runs */
    cgd_block latest; /* the block that ran last */
    uint64_t symbol;  /* a hash of the current function's name as it is written, or 0 */
    int64_t count;    /* that function's instructions, not yet recorded */
    uint32_t waiting; /* earlier listings whose blocks have not run, as with several threads */
    bool is_in_listing;
    bool is_in_symbol;
    bool is_rewound; /* the latest block stopped where the next one starts */
} cgd_qemu_log;

typedef struct {
    cgd_qemu_log log;
    cgd_blocks blocks;
} cgd_qemu;

/* Whether a log may start with the line. */
bool cgd_qemu_probe(cgd_span line);

/* False if the line is not one that counts. */
bool cgd_qemu_push(cgd_qemu *qemu, cgd_capture *capture, const cgd_piece *window);

void cgd_qemu_close(cgd_qemu *qemu, cgd_capture *capture);

/* For an input with no run in it: fails if it had listings. */
void cgd_qemu_refuse_listings(const cgd_qemu *qemu, cgd_fault *fault);

#endif
