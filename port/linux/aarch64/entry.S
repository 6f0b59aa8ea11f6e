/* The entry point and the system call of kernel.h, on 64-bit ARM. */
#include "runtime/assembly.inc"

function _start
    mov x0, sp
    bl linux_start
end_function _start

function linux_call
    mov x8, x5
    mov x5, #0
    svc #0
    ret
end_function linux_call
