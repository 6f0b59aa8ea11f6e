#include "cli/files.h"

#include "cli/console.h"
#include "cli/places.h"

/* Progress is shown past 256 MB, and again every 64. */
#define QUIET_BYTES (256U << 20)
#define PROGRESS_SHIFT 26U

const char *cgd_input_name(const char *path)
{
    return cgd_is_standard_file(path) ? "(standard input)" : path;
}

static void count_bytes(cgd_cli *cli, size_t count)
{
    const uint64_t earlier = cli->bytes_read;

    cli->bytes_read += count;
    if (cli->bytes_read >= QUIET_BYTES &&
        cli->bytes_read >> PROGRESS_SHIFT != earlier >> PROGRESS_SHIFT) {
        cgd_show_progress(cli, (size_t)(cli->bytes_read >> 20), "MB read");
    }
}

cgd_port_result cgd_stream_file(cgd_cli *cli, const char *path, cgd_chunk_taker *take,
                                void *context)
{
    cgd_port_file file = CGD_PORT_STDIN;
    cgd_port_result result =
        cgd_is_standard_file(path) ? CGD_PORT_OK : cgd_port_open(path, CGD_PORT_READ, &file);
    const bool was_opened = result == CGD_PORT_OK && file != CGD_PORT_STDIN;
    cgd_span chunk = {(const char *)cli->buffer.next, 0};

    cgd_console_flush(cli);
    while (result == CGD_PORT_OK) {
        result = cgd_port_read(file, cli->buffer.next, cgd_arena_left(&cli->buffer), &chunk.length);
        if (result != CGD_PORT_OK || !take(context, chunk) || chunk.length == 0) {
            break;
        }
        if (CGD_WITH_CI) {
            count_bytes(cli, chunk.length);
        }
    }
    if (was_opened) {
        (void)cgd_port_close(file);
    }
    return result;
}

bool cgd_read_file(cgd_cli *cli, const char *path, cgd_chunk_taker *take, void *context)
{
    if (cgd_is_standard_file(path)) {
        if (cli->has_read_stdin) {
            return cgd_refuse(cli, "standard input is named twice; for both sides in one stream, "
                                   "give one operand");
        }
        cli->has_read_stdin = true;
    }
    if (CGD_WITH_CI && !cgd_check_outputs_apart(cli, path)) {
        return false;
    }
    const cgd_port_result result = cgd_stream_file(cli, path, take, context);

    return result == CGD_PORT_OK || cgd_complain_of_port(cli, cgd_input_name(path), result);
}

void cgd_line_reader_begin(cgd_line_reader *reader, char *buffer, size_t size)
{
    reader->fault.buffer = reader->message;
    reader->fault.capacity = sizeof reader->message;
    cgd_lines_begin(&reader->lines, buffer, size, &reader->fault);
}

bool cgd_take_lines(void *context, cgd_span chunk)
{
    cgd_line_reader *const reader = context;
    cgd_piece window;

    if (chunk.length > 0) {
        cgd_lines_give(&reader->lines, chunk);
    } else {
        cgd_lines_close(&reader->lines);
    }
    while (!reader->has_stopped && cgd_lines_next(&reader->lines, &window)) {
        reader->has_stopped = !reader->take(reader->context, &window);
        cgd_lines_advance(&reader->lines, &window, 0);
    }
    return !reader->has_stopped && cgd_ok(&reader->fault);
}
