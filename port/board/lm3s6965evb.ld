/* The Stellaris LM3S6965 evaluation board, which has a Cortex-M3. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 64K
}

lm3s_gpio_a = 0x40004000;
lm3s_uart_0 = 0x4000C000;
lm3s_system = 0x400FE000;

INCLUDE port/board/sections.ld
