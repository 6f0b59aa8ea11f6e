/* The entry point and the system call of kernel.h, on 32-bit PowerPC. */
#include "runtime/assembly.inc"

function _start
    mr %r3, %r1
    stwu %r1, -16(%r1) /* a callee saves its return address in its caller's frame */
    .cfi_adjust_cfa_offset 16
    bl linux_start
end_function _start

function linux_call
    mr %r0, %r8
    li %r8, 0
    sc
    bnslr /* a failure sets the overflow flag, and leaves the error number positive */
    neg %r3, %r3
    blr
end_function linux_call
