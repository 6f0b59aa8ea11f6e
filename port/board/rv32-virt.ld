/* QEMU's generic RISC-V machine. It has RAM alone, so the image takes the start of that. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x80000000, LENGTH = 1M
    RAM (rw) : ORIGIN = 0x80100000, LENGTH = 4M
}

INCLUDE port/board/sections.ld
