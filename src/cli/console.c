#include "cli/console.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/print.h"

#define PROGRAM "cgdelta: "

void cgd_wipe_progress(cgd_cli *cli)
{
    static const char wipe[] = "\r\x1B[K";

    if (CGD_WITH_CI && cli->shows_progress) {
        cli->shows_progress = false;
        (void)cgd_port_write(CGD_PORT_STDERR, wipe, sizeof wipe - 1);
    }
}

void cgd_console_flush(cgd_cli *cli)
{
    cgd_output *const output = cli->buffered;

    if (cli->buffered_size > 0 && output->result == CGD_PORT_OK) {
        if (output->path == NULL || output->is_borrowed) {
            cgd_wipe_progress(cli);
        }
        output->result = cgd_port_write(output->file, cli->buffer.next, cli->buffered_size);
    }
    cli->buffered = NULL;
    cli->buffered_size = 0;
}

static void write_buffered(void *context, const char *text, size_t length)
{
    cgd_output *const output = context;
    cgd_cli *const cli = output->cli;

    while (length > 0) {
        if (cli->buffered != output || cli->buffered_size == cgd_arena_left(&cli->buffer)) {
            cgd_console_flush(cli);
            cli->buffered = output;
        }
        const size_t count = cgd_smaller(length, cgd_arena_left(&cli->buffer) - cli->buffered_size);

        memcpy(cli->buffer.next + cli->buffered_size, text, count);
        cli->buffered_size += count;
        text += count;
        length -= count;
    }
}

const cgd_sink *cgd_console_attach(cgd_cli *cli, cgd_output *output, cgd_port_file file)
{
    output->cli = cli;
    output->file = file;
    output->result = CGD_PORT_OK;
    output->sink.write = write_buffered;
    output->sink.context = output;
    return &output->sink;
}

void cgd_raise_status(cgd_cli *cli, cgd_exit status)
{
    if (cli->status != CGD_EXIT_BAD && (status > cli->status || status == CGD_EXIT_BAD)) {
        cli->status = status;
    }
}

static void put_line(const cgd_sink *sink, const char *format, va_list *arguments)
{
    va_list copy;

    va_copy(copy, *arguments);
    cgd_put(sink, PROGRAM);
    cgd_print_list(sink, format, &copy);
    va_end(copy);
}

static void complain(cgd_cli *cli, cgd_exit status, const char *format, va_list *arguments)
{
    cgd_output line = {0};

    cgd_raise_status(cli, status);
    if (CGD_WITH_CI && cli->complaints != NULL) {
        cgd_put(&cli->complaints->text.sink, cli->complaints->text.length > 0 ? "\n" : "");
        cli->complaints->latest = cli->complaints->text.length + sizeof PROGRAM - 1;
        put_line(&cli->complaints->text.sink, format, arguments);
    }
    if (!cli->is_worker) {
        put_line(cgd_console_attach(cli, &line, CGD_PORT_STDERR), format, arguments);
        cgd_put(&line.sink, "\n");
        cgd_console_flush(cli);
    }
}

bool cgd_complain(cgd_cli *cli, cgd_exit status, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    complain(cli, status, format, &arguments);
    va_end(arguments);
    return false;
}

bool cgd_refuse(cgd_cli *cli, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    complain(cli, CGD_EXIT_BAD, format, &arguments);
    va_end(arguments);
    return false;
}

static const char *explain(cgd_port_result result)
{
    switch (result) {
    case CGD_PORT_MISSING:
        return "no such file or folder; check the path";
    case CGD_PORT_DENIED:
        return "permission denied; check who may read or write it";
    case CGD_PORT_IS_FOLDER:
        return "this is a folder; give a file, or a folder for each side";
    case CGD_PORT_DISK_FULL:
        return "the disk is full; free some space";
    case CGD_PORT_PIPE_CLOSED:
        return "the pipe was closed before the report ended; use --top for a shorter one";
    case CGD_PORT_UNSUPPORTED:
        return "this port cannot do that with files; use --pairs, or standard input and output";
    default:
        return "reading or writing failed; check the file and its device";
    }
}

bool cgd_complain_of_port(cgd_cli *cli, const char *file, cgd_port_result result)
{
    return cgd_refuse(cli, "%t: %s", file, explain(result));
}

bool cgd_complain_of_input(cgd_cli *cli, const char *file, const cgd_error *error)
{
    const cgd_exit status = error->status >= CGD_TOO_BIG ? CGD_EXIT_BEYOND : CGD_EXIT_BAD;

    cli->ran_short |= status == CGD_EXIT_BEYOND;
    if (file == NULL) {
        return cgd_complain(cli, status, "%s", error->message);
    }
    if (error->line == 0) {
        return cgd_complain(cli, status, "%t: %s", file, error->message);
    }
    return cgd_complain(cli, status, "%t:%d: %s", file, (int64_t)error->line, error->message);
}

bool cgd_complain_of_room(cgd_cli *cli, const char *what)
{
    return cgd_complain(
        cli, CGD_EXIT_BEYOND,
        "%s is too large for the memory at hand; raise --memory, ulimit -v or CGD_MEMORY", what);
}

void cgd_keep_complaints(cgd_cli *cli, cgd_complaints *complaints)
{
    (void)cgd_text_begin(&complaints->text, complaints->bytes, sizeof complaints->bytes);
    cli->complaints = complaints;
}

const char *cgd_latest_complaint(const cgd_complaints *complaints)
{
    return complaints->text.is_cut ? "see standard error" : complaints->bytes + complaints->latest;
}

void cgd_show_progress(cgd_cli *cli, size_t count, const char *what)
{
    cgd_output line = {0};

    if (!cli->is_worker && cgd_port_columns(CGD_PORT_STDERR) > 0) {
        cgd_print(cgd_console_attach(cli, &line, CGD_PORT_STDERR), PROGRAM "%f %s", (int64_t)count,
                  what);
        cgd_console_flush(cli);
        cli->shows_progress = true;
    }
}
