/* The entry point and the system call of kernel.h, on 32-bit ARM. */
#include "runtime/assembly.inc"

function _start
    mov r0, sp
    bl linux_start
end_function _start

function linux_call
    push {r4, r5, r7}
    .cfi_adjust_cfa_offset 12
    ldr r4, [sp, #12]
    ldr r7, [sp, #16]
    mov r5, #0
    svc #0
    pop {r4, r5, r7}
    bx lr
end_function linux_call
