/* One instruction of a listing, in any of the forms that QEMU's disassemblers print:
 *
 *     0x000000e4:  f000 f8c5  bl       #0x1f8
 *     0x00011226:  a011              j                       4          # 0x1122a
 *     0x004016e9:  48 83 e4 f0              andq     $0xfffffffffffffff0, %rsp
 */
#ifndef CGD_READ_QEMU_LISTING_H
#define CGD_READ_QEMU_LISTING_H

#include "base/span.h"

/* Arm is Thumb, A32 or A64, whose mnemonics do not clash. */
typedef enum { CGD_OTHER_ISA, CGD_X86, CGD_ARM, CGD_RISC_V } cgd_isa;

/* How an instruction is left. Each of the branches may also fall through. */
typedef enum {
    CGD_EXIT_UNKNOWN,
    CGD_EXIT_FALLS,
    CGD_EXIT_JUMPS,
    CGD_EXIT_CALLS,
    CGD_EXIT_RETURNS,
    CGD_EXIT_RESUMES /* the code that a trap interrupted */
} cgd_exit;

/* Addresses are cut to 32 bits, here and in the rest of the reader. */
typedef struct {
    uint32_t address;
    uint32_t size; /* of the bytes that the line shows */
    cgd_exit exit;
    uint32_t target; /* of a jump or a call; 0 if it is in a register */
    uint32_t loads;  /* in registers moved */
    uint32_t stores;
    bool divides;
} cgd_instruction;

/* What earlier lines have shown. All zero at the start of a log. */
typedef struct {
    cgd_isa isa;
    bool has_thumb;
    uint32_t upper; /* what the line before made, if it was RISC-V's auipc */
} cgd_dialect;

/* `line` is what follows "0x". False if it has no mnemonic, as when bytes run on from the line
 * before. */
bool cgd_read_instruction(cgd_dialect *dialect, cgd_span line, cgd_instruction *instruction);

#endif
