/* QEMU's generic RISC-V machine. It has RAM alone, so the image takes the start of that. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x80000000, LENGTH = 256K
    RAM (rw) : ORIGIN = 0x80040000, LENGTH = 4M
}

INCLUDE port/board/sections.ld
