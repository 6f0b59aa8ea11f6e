/* The layout of every board. The build defines board_stack_size from the call graph. */
ENTRY(_start)

SECTIONS
{
    .text : {
        KEEP(*(.boot))
        *(.text .text.*)
    } > ROM

    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > ROM

    /* Lowest in RAM, so that an overflow runs off its edge and not into data. */
    .stack (NOLOAD) : {
        . += board_stack_size;
        . = ALIGN(16);
        board_stack_top = .;
    } > RAM

    .data : {
        board_data = .;
        *(.data .data.* .sdata .sdata.*)
        board_data_end = .;
    } > RAM AT > ROM
    board_data_image = LOADADDR(.data);

    .bss (NOLOAD) : {
        board_bss = .;
        *(.bss .bss.* .sbss .sbss.* COMMON)
        . = ALIGN(8);
        board_bss_end = .;
    } > RAM

    board_free = board_bss_end;
    board_free_end = ORIGIN(RAM) + LENGTH(RAM);

    /DISCARD/ : { *(.ARM.exidx*) *(.eh_frame) *(.comment) }
}
