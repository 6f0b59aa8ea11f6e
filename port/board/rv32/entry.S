/* The entry point and the semihosting trap of a 32-bit RISC-V in machine mode. */
#include "runtime/assembly.inc"

    .section .boot, "ax"
    j _start

function _start
    la sp, board_stack_top
    la t0, trap
    csrw mtvec, t0
    call board_reset
end_function _start

/* mtvec takes only an address that is a multiple of 4, which a C function's need not be. */
function trap
    tail board_fault
end_function trap

/* The host knows the trap by the two no-ops around it, all uncompressed and in one page. */
function semihosting_call
    .option norvc
    .balign 16
    slli zero, zero, 0x1F
    ebreak
    srai zero, zero, 7
    ret
end_function semihosting_call
