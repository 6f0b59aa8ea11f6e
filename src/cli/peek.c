#include "cli/peek.h"

#include "base/hash.h"
#include "cli/files.h"

/* What is looked for stands in the first few lines, but one of those holds a whole command. */
#define MOST_LINES 10U
#define MOST_WINDOWS 256U
#define WINDOW_SIZE 512U

typedef struct {
    cgd_line_reader reader;
    cgd_head *head;
    cgd_span number; /* the last in the file's name */
    size_t windows;
    bool is_in_command;
} peeker;

/* Takes the last run of digits off the end of the text, and gives it. */
static cgd_span cut_last_number(cgd_span *text)
{
    while (text->length > 0 && !cgd_is_digit(text->text[text->length - 1])) {
        text->length--;
    }
    const cgd_span whole = *text;

    while (text->length > 0 && cgd_is_digit(text->text[text->length - 1])) {
        text->length--;
    }
    return cgd_after(whole, text->length);
}

static void take_line(cgd_head *head, cgd_span line)
{
    const bool may_be_profile =
        head->holds == CGD_HOLDS_UNKNOWN || head->holds == CGD_HOLDS_CAPTURE;

    if (cgd_starts_one_of(line, "time_unit:|Massif arguments:|{\"dhatFileVersion\"|") != 0) {
        head->holds = CGD_HOLDS_OTHER;
    } else if (cgd_starts(line, "creator: cgdelta snapshot")) {
        head->holds = CGD_HOLDS_SNAPSHOT;
    } else if (may_be_profile && cgd_starts(line, "# cgdelta begin")) {
        head->holds = CGD_HOLDS_CAPTURE;
    } else if (may_be_profile && cgd_starts_one_of(line, "events: Ir|creator: callgrind|") != 0) {
        head->holds = CGD_HOLDS_PROFILE;
    } else if (cgd_eat(&line, CGD_REPEATS_LINE)) {
        (void)cgd_eat_number(&line, &head->repeats);
    } else if (cgd_eat(&line, "pid:")) {
        cgd_eat_blanks(&line);
        (void)cgd_eat_number(&line, &head->pid);
    }
}

static bool take_head_window(void *context, const cgd_piece *window)
{
    peeker *const peek = context;
    cgd_span text = window->text;

    if (!peek->reader.lines.continues) {
        peek->is_in_command = cgd_starts(text, "cmd:");
        take_line(peek->head, text);
    }
    if (peek->is_in_command) {
        peek->head->command = cgd_hash_pair(peek->head->command, cgd_hash(text));
        while (text.length > 0) {
            peek->head->is_named_by_command |= cgd_equal(cut_last_number(&text), peek->number);
        }
    }
    return ++peek->windows < MOST_WINDOWS && peek->reader.lines.number < MOST_LINES;
}

void cgd_peek(cgd_cli *cli, const char *path, cgd_head *head)
{
    char window[WINDOW_SIZE];
    cgd_arena room = cli->block;
    cgd_span name = cgd_span_of(path);
    peeker peek = {.reader = {.take = take_head_window, .context = &peek}, .head = head};

    *head = (cgd_head){0};
    name = cgd_before(name, cgd_find(name, ".base@"));
    peek.number = cut_last_number(&name);
    cgd_line_reader_begin(&peek.reader, window, sizeof window);
    peek.reader.lines.source.gzip = cgd_arena_take(&room, sizeof(cgd_gzip));
    if (cgd_stream_file(cli, path, cgd_take_lines, &peek.reader) == CGD_PORT_OK &&
        cgd_ok(&peek.reader.fault) && peek.windows == 0) {
        head->holds = CGD_HOLDS_NOTHING;
    }
    head->is_packed = peek.reader.lines.source.is_packed;
}

static bool push_probe(void *d, cgd_span chunk)
{
    if (chunk.length == 0) {
        (void)cgd_end(d);
    }
    return cgd_push(d, chunk.text, chunk.length) == CGD_OK &&
           cgd_input_content(d) == CGD_NOTHING_YET;
}

cgd_holding cgd_probe(cgd_cli *cli, const char *path)
{
    cgd *const d = cgd_init(cli->block.next, cgd_block_size(cli), NULL);

    if (d == NULL || cgd_begin(d, CGD_BOTH) != CGD_OK ||
        cgd_stream_file(cli, path, push_probe, d) != CGD_PORT_OK) {
        return CGD_HOLDS_UNKNOWN;
    }
    if (cgd_failure(d)->status == CGD_NOT_PROFILE) {
        return CGD_HOLDS_OTHER;
    }
    const cgd_content content = cgd_input_content(d);

    return content == CGD_A_PROFILE   ? CGD_HOLDS_PROFILE
           : content == CGD_A_CAPTURE ? CGD_HOLDS_CAPTURE
                                      : CGD_HOLDS_UNKNOWN;
}
