/* The entry point and the system call of kernel.h, on x86-64. */
#include "runtime/assembly.inc"

function _start
    mov %rsp, %rdi
    call linux_start
end_function _start

function linux_call
    mov %r9, %rax
    mov %rcx, %r10
    xor %r9d, %r9d
    syscall
    ret
end_function linux_call
