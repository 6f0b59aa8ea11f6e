#include "cli/peek.h"

#include "base/span.h"

/* What is looked for stands in the first few lines, but one of those holds a whole command. */
#define MOST_LINES 8U
#define MOST_CHUNKS 512U

static void take_line(cgd_head *head, cgd_span line)
{
    if (cgd_eat(&line, "pid:")) {
        cgd_eat_blanks(&line);
        (void)cgd_eat_number(&line, &head->pid);
    }
    /* Massif's file, and ms_print's report of one. */
    head->is_foreign |= cgd_starts_one_of(line, "time_unit:|Massif arguments:|") != 0;
}

cgd_head cgd_peek(const char *path)
{
    cgd_head head = {0, false, false};
    cgd_port_file file = 0;
    char chunk[256];
    char start[32];
    cgd_span line = {start, 0};
    size_t lines = 0;
    size_t size = 1;

    if (cgd_port_open(path, CGD_PORT_READ, &file) != CGD_PORT_OK) {
        return head;
    }
    for (size_t chunks = 0; size > 0 && lines < MOST_LINES && chunks < MOST_CHUNKS &&
                            cgd_port_read(file, chunk, sizeof chunk, &size) == CGD_PORT_OK;
         chunks++) {
        head.is_empty = chunks == 0 && size == 0;
        for (size_t at = 0; at < size && lines < MOST_LINES; at++) {
            if (chunk[at] == '\n' || chunk[at] == '\r') {
                take_line(&head, line);
                lines += line.length > 0;
                line.length = 0;
            } else if (chunk[at] != '\0' && line.length < sizeof start) { /* UTF-16 has NULs */
                start[line.length++] = chunk[at];
            }
        }
    }
    (void)cgd_port_close(file);
    return head;
}
