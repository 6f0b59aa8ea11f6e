/* Gives static variables their first values, as C promises. */
#include "base/mem.h"
#include "board/board.h"

#include <stdint.h>

/* From sections.ld. */
extern char board_data_image[], board_data[], board_data_end[], board_bss[], board_bss_end[];

void board_reset(void)
{
    memcpy(board_data, board_data_image, (uintptr_t)board_data_end - (uintptr_t)board_data);
    memset(board_bss, 0, (uintptr_t)board_bss_end - (uintptr_t)board_bss);
    board_main();
}
