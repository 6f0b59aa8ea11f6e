#include "cli/peek.h"

#include "base/span.h"
#include "input/gzip/gzip.h"

/* What is looked for stands in the first few lines, but one of those holds a whole command. */
#define MOST_LINES 8U
#define MOST_CHUNKS 512U

typedef struct {
    cgd_head head;
    size_t lines;
    size_t length;
    char start[32]; /* of the line at hand */
} peeker;

static void take_line(cgd_head *head, cgd_span line)
{
    if (cgd_starts_one_of(line, "time_unit:|Massif arguments:|") != 0) { /* or ms_print's report */
        head->holds = CGD_HOLDS_FOREIGN;
    } else if (cgd_starts(line, "creator: cgdelta snapshot")) {
        head->holds = CGD_HOLDS_SNAPSHOT;
    } else if (head->holds == CGD_HOLDS_TEXT) {
        if (cgd_starts_one_of(line, "events: Ir|creator: callgrind|") != 0) {
            head->holds = CGD_HOLDS_PROFILE;
        } else if (cgd_starts(line, "# cgdelta begin")) {
            head->holds = CGD_HOLDS_CAPTURE;
        }
    }
    if (cgd_eat(&line, "pid:")) {
        cgd_eat_blanks(&line);
        (void)cgd_eat_number(&line, &head->pid);
    }
}

static void take_text(peeker *peek, cgd_span text)
{
    for (size_t at = 0; at < text.length && peek->lines < MOST_LINES; at++) {
        const char byte = text.text[at];
        const cgd_span line = {peek->start, peek->length};

        if (peek->head.holds == CGD_HOLDS_UNKNOWN) {
            peek->head.holds = CGD_HOLDS_TEXT;
        }
        if (byte == '\n' || byte == '\r') {
            take_line(&peek->head, line);
            peek->lines += line.length > 0;
            peek->length = 0;
        } else if (byte != '\0' && line.length < sizeof peek->start) { /* UTF-16 has NULs */
            peek->start[peek->length++] = byte;
        }
    }
}

bool cgd_peek_inside(const char *path, cgd_arena room, cgd_head *head)
{
    peeker peek = {0};
    cgd_gzip *gzip = NULL;
    cgd_port_file file = 0;
    char bytes[256];
    size_t size = 1;

    *head = peek.head;
    if (cgd_port_open(path, CGD_PORT_READ, &file) != CGD_PORT_OK) {
        return false;
    }
    for (size_t chunks = 0; size > 0 && peek.lines < MOST_LINES && chunks < MOST_CHUNKS &&
                            cgd_port_read(file, bytes, sizeof bytes, &size) == CGD_PORT_OK;
         chunks++) {
        cgd_span chunk = {bytes, size};

        if (CGD_WITH_CAPTURES && chunks == 0 && cgd_starts(chunk, "\x1F\x8B")) {
            gzip = cgd_arena_take(&room, sizeof *gzip);
            if (gzip != NULL) {
                cgd_gzip_begin(gzip);
            }
        }
        for (cgd_span run;
             CGD_WITH_CAPTURES && gzip != NULL && (run = cgd_gzip_next(gzip, &chunk)).length > 0;) {
            take_text(&peek, run);
        }
        if (gzip == NULL) {
            take_text(&peek, chunk);
        }
    }
    (void)cgd_port_close(file);
    *head = peek.head;
    head->is_empty = size == 0 && head->holds == CGD_HOLDS_UNKNOWN &&
                     (gzip == NULL || cgd_gzip_end(gzip) == CGD_GZIP_OK);
    return gzip != NULL;
}
