/* A serial line: all that protocol.c needs from a chip. */
#ifndef CGD_UART_H
#define CGD_UART_H

#include <stdbool.h>
#include <stdint.h>

void uart_start(void);
void uart_send(uint8_t byte);

/* Waits for a byte. False if it is damaged, or if any before it were lost. */
bool uart_receive(uint8_t *byte);

#endif
