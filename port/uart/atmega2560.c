/* USART 0 of an ATmega2560 at 16 MHz, polled, at 38400 baud with 8 data bits and no parity. */
#include "uart/uart.h"

#include <avr/io.h>

#define CRYSTAL_HZ 16000000UL
#define BAUD 38400UL

void uart_start(void)
{
    UBRR0 = CRYSTAL_HZ / (16U * BAUD) - 1U;
    UCSR0B = 1U << RXEN0 | 1U << TXEN0;
}

void uart_send(uint8_t byte)
{
    while ((UCSR0A & 1U << UDRE0) == 0) {
    }
    UDR0 = byte;
}

bool uart_receive(uint8_t *byte)
{
    while ((UCSR0A & 1U << RXC0) == 0) {
    }
    const bool is_sound = (UCSR0A & (1U << FE0 | 1U << DOR0)) == 0;

    *byte = UDR0;
    return is_sound;
}
