/* Runs `main` on a board of port/board. On an AVR, avr-libc's start-up does that. */
#include "board/board.h"

int main(void);

void board_main(void)
{
    (void)main();
    board_fault();
}

void board_fault(void)
{
    for (;;) {
    }
}
