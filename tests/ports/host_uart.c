/* Lets a board's program print on the host. */
#include "uart/uart.h"

#include <stdio.h>

void uart_start(void)
{
}

void uart_send(uint8_t byte)
{
    (void)putchar(byte);
}
