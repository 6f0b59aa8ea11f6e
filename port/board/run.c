/* Shares out the free RAM: the command line, its argv, the buffer, and the block with the rest. */
#include "base/arena.h"
#include "board/board.h"
#include "config.h"
#include "port.h"

/* The lists of options that only fuller builds take are kept in the buffer too. */
#define BUFFER_SIZE (CGD_WITH_CI || CGD_WITH_CAUSES ? 2048U : 256U)
#define STATUS_BEYOND_BUILD 3

/* From sections.ld. */
extern char board_free[], board_free_end[];

char *board_line(size_t *capacity)
{
    *capacity = (uintptr_t)board_free_end - (uintptr_t)board_free;
    return board_free;
}

/* Turns the line into strings that follow one another, and counts them. */
static size_t split(char *line, size_t length)
{
    char *next = line;
    size_t count = 1;

    for (size_t at = 0; at < length; at++) {
        if (line[at] == ' ') {
            *next++ = '\0';
            count++;
        } else {
            at += line[at] == '\\' && at + 1 < length;
            *next++ = line[at];
        }
    }
    *next = '\0';
    return count;
}

static int refuse_line(void)
{
    static const char message[] = "cgdelta: the arguments do not fit in memory; give fewer\n";

    (void)cgd_port_write(CGD_PORT_STDERR, message, sizeof message - 1);
    return STATUS_BEYOND_BUILD;
}

int board_run(size_t length)
{
    size_t capacity = 0;
    char *word = board_line(&capacity);
    cgd_arena ram = cgd_arena_over(word, capacity);

    if (cgd_arena_take(&ram, length + 1) == NULL) {
        return refuse_line();
    }
    const size_t argc = split(word, length);
    char **const argv = cgd_arena_take(&ram, (argc + 1) * sizeof *argv);
    void *const buffer = cgd_arena_take(&ram, BUFFER_SIZE);
    const cgd_port_memory memory = {ram.next, cgd_arena_left(&ram), buffer, BUFFER_SIZE};

    if (argv == NULL || buffer == NULL) {
        return refuse_line();
    }
    for (size_t at = 0; at < argc; at++) {
        argv[at] = word;
        while (*word++ != '\0') {
        }
    }
    argv[argc] = NULL;
    return cgd_main((int)argc, argv, &memory);
}
