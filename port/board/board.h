/* What a bare-metal port stands on: start-up, and the RAM that the image leaves free. */
#ifndef CGD_BOARD_H
#define CGD_BOARD_H

#include <stddef.h>

/* Called by <cpu>/entry.S once there is a stack. */
void board_reset(void);

/* The port supplies these two, and neither returns. */
void board_main(void);
void board_fault(void);

/* The free RAM. A port puts its command line at the start of it, and then calls board_run. */
char *board_line(size_t *capacity);

/* Runs the command line, `length` bytes long, with the rest of the free RAM as its memory, and
 * gives the exit status. Each space ends an argument, and a backslash quotes the next byte. */
int board_run(size_t length);

#endif
