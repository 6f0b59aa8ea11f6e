/* The line that tells of one run of a block; qemu.h shows one. */
#ifndef CGD_READ_QEMU_RUN_H
#define CGD_READ_QEMU_RUN_H

#include "base/span.h"

typedef struct {
    uint32_t host;   /* stands for the translation's address */
    cgd_span fields; /* between the brackets */
    cgd_span symbol;
} cgd_qemu_run;

/* `line` is what follows "Trace ". The first is quick, and the second is sure enough to open a log.
 */
bool cgd_qemu_parse_run(cgd_span line, cgd_qemu_run *run);
bool cgd_qemu_is_run(cgd_span rest);

/* The low 32 bits of the block's address. */
uint32_t cgd_qemu_guest_address(const cgd_qemu_run *run);

bool cgd_qemu_is_single_step(const cgd_qemu_run *run);

/* The low 32 bits of the hexadecimal number that starts the text. */
uint32_t cgd_eat_hex(cgd_span *text);

#endif
