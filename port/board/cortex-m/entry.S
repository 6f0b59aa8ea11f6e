/* The vector table and the semihosting trap of a Cortex-M. */
#include "runtime/assembly.inc"

    .syntax unified
    .thumb

    /* No interrupt is ever enabled, and the other faults escalate to a hard fault. */
    .section .boot, "a"
    .word board_stack_top
    .word _start
    .word board_fault /* non-maskable interrupt */
    .word board_fault /* hard fault */

function _start
    bl board_reset
end_function _start

function semihosting_call
    bkpt 0xAB
    bx lr
end_function semihosting_call
