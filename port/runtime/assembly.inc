/* Brackets a function in assembly, with the frame record from which its stack use is read. */
    .cfi_sections .debug_frame

    .macro function name
    .section .text.\name, "ax", %progbits
    .balign 4
    .globl \name
    .type \name, %function
\name:
    .cfi_startproc
    .endm

    .macro end_function name
    .cfi_endproc
    .size \name, . - \name
    .endm
