/* UART 0 of the LM3S6965, polled, at 115200 baud with 8 data bits, no parity and 1 stop bit. */
#include "uart/uart.h"

/* Registers, as indexes of words. The linker script gives the addresses. */
extern volatile uint32_t lm3s_system[], lm3s_gpio_a[], lm3s_uart_0[];

enum { SYSTEM_CLOCK = 0x060 / 4, SYSTEM_UART_GATES = 0x104 / 4, SYSTEM_GPIO_GATES = 0x108 / 4 };
enum { GPIO_ALTERNATE = 0x420 / 4, GPIO_DIGITAL = 0x51C / 4 };
enum {
    UART_DATA = 0x00 / 4,
    UART_FLAGS = 0x18 / 4,
    UART_DIVISOR = 0x24 / 4,
    UART_DIVISOR_64THS = 0x28 / 4,
    UART_LINE = 0x2C / 4,
    UART_CONTROL = 0x30 / 4
};

#define CLOCK_CRYSTAL_OFF 0x01U
#define CLOCK_SOURCE 0x30U /* 0 is the crystal */
#define FIRST_GATE 0x01U
#define UART_PINS 0x03U
#define DATA_ERRORS 0xF00U
#define FLAG_NONE_RECEIVED 0x10U
#define FLAG_SENDER_FULL 0x20U
#define LINE_8_BITS_WITH_FIFO 0x70U
#define CONTROL_SEND_AND_RECEIVE 0x301U

#define CRYSTAL_HZ 8000000U
#define CRYSTAL_SETTLING_LOOPS 100000U
#define BAUD 115200U
#define DIVISOR_IN_64THS ((4U * CRYSTAL_HZ + BAUD / 2U) / BAUD)

/* The chip wakes on an internal oscillator that is too loose for a serial line. */
static void switch_to_crystal(void)
{
    lm3s_system[SYSTEM_CLOCK] &= ~CLOCK_CRYSTAL_OFF;
    for (volatile uint32_t loops = 0; loops < CRYSTAL_SETTLING_LOOPS; loops++) {
    }
    lm3s_system[SYSTEM_CLOCK] &= ~CLOCK_SOURCE;
}

void uart_start(void)
{
    lm3s_system[SYSTEM_UART_GATES] |= FIRST_GATE;
    lm3s_system[SYSTEM_GPIO_GATES] |= FIRST_GATE;
    switch_to_crystal();
    lm3s_gpio_a[GPIO_ALTERNATE] |= UART_PINS;
    lm3s_gpio_a[GPIO_DIGITAL] |= UART_PINS;
    lm3s_uart_0[UART_DIVISOR] = DIVISOR_IN_64THS / 64U;
    lm3s_uart_0[UART_DIVISOR_64THS] = DIVISOR_IN_64THS % 64U;
    lm3s_uart_0[UART_LINE] = LINE_8_BITS_WITH_FIFO;
    lm3s_uart_0[UART_CONTROL] = CONTROL_SEND_AND_RECEIVE;
}

void uart_send(uint8_t byte)
{
    while ((lm3s_uart_0[UART_FLAGS] & FLAG_SENDER_FULL) != 0) {
    }
    lm3s_uart_0[UART_DATA] = byte;
}

bool uart_receive(uint8_t *byte)
{
    while ((lm3s_uart_0[UART_FLAGS] & FLAG_NONE_RECEIVED) != 0) {
    }
    const uint32_t data = lm3s_uart_0[UART_DATA];

    *byte = (uint8_t)data;
    return (data & DATA_ERRORS) == 0;
}
