/* The semihosting port against a host that has no extensions. Its argument is the status that the
 * program ends with, and it prints the reason that the host is then given. */
#include "board/board.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SYS_OPEN = 0x01, SYS_EXIT = 0x18, SYS_EXIT_EXTENDED = 0x20 };

intptr_t semihosting_call(uintptr_t operation, uintptr_t parameter);

static int status;

intptr_t semihosting_call(uintptr_t operation, uintptr_t parameter)
{
    if (operation == SYS_EXIT_EXTENDED) {
        abort();
    }
    if (operation == SYS_EXIT) {
        exit(printf("%lx\n", (unsigned long)parameter) < 0);
    }
    return -1;
}

char *board_line(size_t *capacity)
{
    static char line[1];

    *capacity = sizeof line;
    return line;
}

int board_run(size_t length)
{
    (void)length;
    return status;
}

int main(int argc, char **argv)
{
    status = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
    board_main();
    return 1;
}
