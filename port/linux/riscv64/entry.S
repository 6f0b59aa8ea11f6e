/* The entry point and the system call of kernel.h, on 64-bit RISC-V. */
#include "runtime/assembly.inc"

function _start
    mv a0, sp
    call linux_start
end_function _start

function linux_call
    mv a7, a5
    li a5, 0
    ecall
    ret
end_function linux_call
